// The other orders in which a list's items can come, numbered from 1. The first is the reverse.
import { LIMITS } from '../../text/limits.ts';

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

/** A short list has every order. A long one has those that put each item first, and the reverse. */
export const shuffleCount = (items: number) => (items > LIMITS.shuffledItems ? items : factorial(items) - 1);

export function shuffled<T>(items: readonly T[], variant: number): T[] {
  if (items.length > LIMITS.shuffledItems)
    return variant === 1 ? items.toReversed() : [...items.slice(variant - 1), ...items.slice(0, variant - 1)];
  // The variant is a number in the factorial base, whose digits say which of the remaining items comes next.
  const remaining = items.toReversed();
  const result: T[] = [];
  for (let rest = variant - 1; remaining.length > 0;) {
    const unit = factorial(remaining.length - 1);
    result.push(...remaining.splice(Math.floor(rest / unit), 1));
    rest %= unit;
  }
  return result;
}
