// Small rules and combinators that the workload kinds share.
import { type FieldError, invalid, required, unsupported } from '../../validation/errors.ts';

/** A finding, a list of them, or the falsy value of a guard that did not hold. */
type Found<T> = T | readonly T[] | false | undefined | null | '' | 0;

function add<T>(all: T[], found: Found<T>): void {
  if (!found) return;
  if (!Array.isArray(found)) all.push(found as T);
  else for (let index = 0; index < found.length; index++) all.push(found[index] as T);
}

/** Flattens findings in order, so that a rule reads as `condition && error`. */
export function collect<T = FieldError>(...findings: Found<NoInfer<T>>[]): T[] {
  const all: T[] = [];
  for (let index = 0; index < findings.length; index++) add(all, findings[index]);
  return all;
}

/** Runs a rule on each item of a list, with the item's own field. */
export function each<Item, T = FieldError>(
  items: readonly Item[] | null | undefined,
  field: string,
  rule: (item: Item, field: string, index: number) => Found<NoInfer<T>>,
): T[] {
  const all: T[] = [];
  items?.forEach((item, index) => add(all, rule(item, `${field}[${index}]`, index)));
  return all;
}

/** A test that says whether it has been given this value before. */
export function repeats<T = string>(known?: Iterable<T>): (value: T) => boolean {
  const seen = new Set(known);
  return (value) => seen.size === seen.add(value).size;
}

/** An Invalid error that shows no value. */
export const invalidField = (field: string, detail: string): FieldError => ({
  type: 'FieldValueInvalid',
  field,
  detail,
});

export const MAX_INT32 = 2 ** 31 - 1;

export const between = (field: string, value: number | undefined, low: number, high: number) =>
  value !== undefined &&
  (value < low || value > high) &&
  invalid(field, value, `must be between ${low} and ${high}, inclusive`);

export const optionalChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value !== undefined && !supported.includes(value) && unsupported(field, value, supported);

export const requiredChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value ? optionalChoice(field, value, supported) : required(field);

export const requiredFields = <T>(object: T, field: string, ...keys: (keyof T & string)[]) =>
  keys.filter((key) => !object[key]).map((key) => required(`${field}.${key}`));

/** The keys that are set, of a struct that should have one. */
export const present = <T, Key extends keyof T>(object: T, keys: readonly Key[]) =>
  keys.filter((key) => object[key] !== undefined);
