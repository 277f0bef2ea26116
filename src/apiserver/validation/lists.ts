// Shorthands for the rules that repeat over lists, maps and optional fields.
import { duplicate, type FieldError, invalidIf, required } from './errors.ts';
import type { NameRule } from './names.ts';

/** Runs a check on each item, with its path. */
export function eachItem<T, R = FieldError>(
  items: readonly T[] | null | undefined,
  field: string,
  check: (item: T, field: string, index: number) => R[],
): R[] {
  return (items ?? []).flatMap((item, index) => check(item, `${field}[${index}]`, index));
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
  const seen = new Set<string>();
  return (field, value, key = value) => {
    const size = seen.size;
    return seen.add(JSON.stringify(key)).size === size ? [duplicate(field, value)] : [];
  };
}
