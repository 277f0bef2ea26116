import { randomSequence } from '../../src/apiserver/random.ts';

export type Dice = ReturnType<typeof diceFor>;

export function diceFor(seed: number) {
  const below = randomSequence(seed, seed, 'differential');
  const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
  return {
    below,
    pick,
    chance: (percent: number) => below(100) < percent,
    weighted: <T>(choices: readonly (readonly [weight: number, choice: T])[]) =>
      pick(choices.flatMap(([weight, choice]) => Array.from({ length: weight }, () => choice))),
  };
}
