// How the functions that rules may call are declared.
import type { CelType } from '../types.ts';

/** What is known of an argument: before a run its bounds, and during one its true size. */
export interface Extent {
  readonly most: number;
  readonly least: number;
  /** The most that one of a list's strings holds. */
  readonly item: number;
  /** Where the argument is a literal. */
  readonly literal?: unknown;
}

export type Estimate = (...args: [Extent, Extent, Extent]) => { cost: number; size?: number };

/**
 * A signature such as `(string) indexOf(string, int): int`, where a method's receiver comes first. With no
 * estimate, a call costs 1.
 */
export type Declaration = readonly [signature: string, run: (...args: never[]) => unknown, estimate?: Estimate];

export interface Overload {
  readonly isMethod: boolean;
  /** With the receiver. */
  readonly params: readonly CelType[];
  /** The type that each argument's value must have, where not any will do. */
  readonly takes: readonly (string | undefined)[];
  readonly result: CelType;
  readonly run: Declaration[1];
  readonly estimate: Estimate | undefined;
}

/** Reading text costs a tenth for each byte. */
export const reading = (bytes: number) => Math.ceil(bytes * 0.1);

export const readsFirst: Estimate = (text) => ({ cost: reading(text.most) });
export const rewritesFirst: Estimate = (text) => ({ cost: reading(text.most), size: text.most });

export const compare = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

/** The three comparisons that quantities and versions have in place of operators. */
export function comparisons<T>(type: string, order: (a: T, b: T) => number): Declaration[] {
  return [
    [`(${type}) isLessThan(${type}): bool`, (a: T, b: T) => order(a, b) < 0],
    [`(${type}) isGreaterThan(${type}): bool`, (a: T, b: T) => order(a, b) > 0],
    [`(${type}) compareTo(${type}): int`, (a: T, b: T) => BigInt(order(a, b))],
  ];
}
