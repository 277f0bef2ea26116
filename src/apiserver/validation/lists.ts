// Shorthands for the rules that repeat over lists, maps and optional fields.
import type { NameRule } from '../../go/names.ts';
import { printJson } from '../../json/text.ts';
import { duplicate, type FieldError, invalidIf, required } from './errors.ts';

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
  rule: (item: Item, field: string, index: number) => Found<T>,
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

export function eachEntry<T>(
  map: Readonly<Record<string, T>> | undefined,
  field: string,
  check: (key: string, value: T, field: string) => FieldError[],
): FieldError[] {
  return Object.entries(map ?? {}).flatMap(([key, value]) => check(key, value, `${field}[${key}]`));
}

/** The errors, if the condition holds. */
export const when = <T>(condition: unknown, ...errors: T[]): T[] => (condition ? errors : []);

export const optionalName = (field: string, name: string | null | undefined, rule: NameRule) =>
  name == null ? [] : invalidIf(field, name, rule(name));

export const requiredName = (field: string, name: string | undefined, rule: NameRule) =>
  name ? invalidIf(field, name, rule(name)) : [required(field)];

/** A check that complains from the second time that it is given a value. */
export function noRepeats(): (field: string, value: unknown, key?: unknown) => FieldError[] {
  const isRepeat = repeats();
  return (field, value, key = value) => when(isRepeat(printJson(key)), duplicate(field, value));
}
