// Values as expressions hold them: an int is a bigint, and an object is a Map.
import { Optional } from '@marcbachmann/cel-js';
import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';

/** What an expression evaluates to when it goes wrong, in the real server's words. */
export class Failure extends Error {}

export const NO_OVERLOAD = 'no such overload';

/** A value of one of Kubernetes's own types, such as a quantity. Two are equal if their identities are. */
export class Opaque<T = unknown> {
  readonly type: string;
  readonly value: T;
  readonly identity: string;

  constructor(type: string, value: T, identity: string) {
    this.type = type;
    this.value = value;
    this.identity = identity;
  }
}

/** Sets and keyed lists, whose order does not count, with the latter's keys. */
export const unordered = new WeakMap<readonly unknown[], readonly string[] | undefined>();

/** Each object that was read through a schema, with its keys that are not declared, and those left out for being null. */
export const hiddenKeys = new WeakMap<ReadonlyMap<unknown, unknown>, { undeclared: unknown[]; nulls: unknown[] }>();

const PRIMITIVES: Record<string, string> = { bigint: 'int', number: 'double', boolean: 'bool', string: 'string' };

export function typeNameOf(value: unknown): string {
  if (typeof value !== 'object') return PRIMITIVES[typeof value] ?? 'null';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Map) return 'map';
  if (value instanceof Opaque) return value.type;
  if (value instanceof Optional) return 'optional_type';
  if (value instanceof UnsignedInt) return 'uint';
  if (value instanceof Uint8Array) return 'bytes';
  if (value instanceof Date) return 'timestamp';
  if (value instanceof Duration) return 'duration';
  return value === null ? 'null' : 'type';
}

export function lengthOf(value: unknown): number {
  if (value instanceof Map) return value.size;
  return typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array ? value.length : 1;
}

/** Equal values, and only those, have the same fingerprint. */
export function fingerprint(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => fingerprint(item));
    return `[${(unordered.has(value) ? items.sort() : items).join()}]`;
  }
  if (value instanceof Map)
    return `{${[...value]
      .map((entry) => fingerprint(entry))
      .sort()
      .join()}}`;
  if (value instanceof Opaque) return `${value.type}(${value.identity})`;
  if (value instanceof Optional) return `?(${value.hasValue() ? fingerprint(value.value()) : ''})`;
  if (value instanceof Date) return `@${value.getTime()}`;
  return value instanceof Uint8Array ? `b(${value.join()})` : String(value);
}

export const durationOf = (nanos: number) => new Duration(Math.trunc(nanos / 1e9), Math.round(nanos % 1e9));

/** RFC 3339, with no more decimals than it needs. */
export const printTime = (time: Date) => time.toJSON()?.replace(/\.?0{0,3}Z$/, 'Z') ?? '';
