// Values as expressions hold them: an int is a bigint, a double is a number, and an object is a Map.
import { UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { printJson } from '../json/text.ts';

export { UnsignedInt };

/** What an expression evaluates to when it goes wrong. The message is in the real server's words. */
export class Failure extends Error {
  /** The same in plainer words, where the server's say too little. */
  readonly explanation: string;

  constructor(message: string, explanation = message) {
    super(message);
    this.explanation = explanation;
  }
}

export const NO_OVERLOAD = 'no such overload';

/** A value that may be absent. */
export class Optional {
  readonly value: unknown;

  constructor(value?: unknown) {
    this.value = value;
  }
}

/** A type, or a value of one of Kubernetes's own types, such as a quantity. Two are equal if their identities are. */
export class Opaque<T = unknown> {
  readonly type: string;
  readonly value: T;
  readonly identity: string;

  constructor(type: string, value: T, identity: string) {
    this.type = type;
    this.value = value;
    this.identity = identity;
  }

  toString(): string {
    return this.identity;
  }
}

export class Duration {
  readonly nanos: bigint;

  constructor(nanos: bigint) {
    this.nanos = nanos;
  }

  valueOf(): bigint {
    return this.nanos;
  }

  /** In seconds, with no more decimals than it needs. */
  toString(): string {
    const digits = String(this.nanos).replace('-', '').padStart(10, '0');
    const seconds = `${digits.slice(0, -9)}.${digits.slice(-9)}`.replace(/\.?0*$/, '');
    return `${this.nanos < 0n ? '-' : ''}${seconds}s`;
  }
}

export const durationOf = (nanos: number) => new Duration(BigInt(Math.round(nanos)));

/** A map finds an unsigned key by its amount. */
export const asKey = (key: unknown) => (key instanceof UnsignedInt ? key.value : key);

export const typeValue = (name: string) => new Opaque('type', name, name);

/** Sets and keyed lists, whose order does not count, with the latter's keys. */
export const unordered = new WeakMap<readonly unknown[], readonly string[] | undefined>();

/** Each object that was read through a schema, with its keys that are not declared, and those left out for being null. */
export const hiddenKeys = new WeakMap<ReadonlyMap<unknown, unknown>, { undeclared: unknown[]; nulls: unknown[] }>();

export function typeNameOf(value: unknown): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'double';
  if (value instanceof Map) return 'map';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Opaque) return value.type;
  if (value instanceof Optional) return 'optional_type';
  if (value instanceof UnsignedInt) return 'uint';
  if (value instanceof Uint8Array) return 'bytes';
  if (value instanceof Date) return 'timestamp';
  return value instanceof Duration ? 'duration' : 'null';
}

export function lengthOf(value: unknown): number {
  if (value instanceof Map) return value.size;
  return typeof value === 'string' || Array.isArray(value) || value instanceof Uint8Array ? value.length : 1;
}

/** Equal values, and only those, have the same fingerprint. */
export function fingerprint(value: unknown): string {
  if (typeof value === 'string') return printJson(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => fingerprint(item));
    return `[${(unordered.has(value) ? items.sort() : items).join()}]`;
  }
  if (value instanceof Map) {
    const entries = [...value].map((entry) => fingerprint(entry));
    return `{${entries.sort().join()}}`;
  }
  if (value instanceof Opaque) return `${value.type}(${value.identity})`;
  if (value instanceof Optional) return `?(${value.value === undefined ? '' : fingerprint(value.value)})`;
  if (value instanceof Date) return `@${value.getTime()}`;
  if (value instanceof Uint8Array) return `b(${value.join()})`;
  return String(Number.isInteger(value) ? BigInt(value as number) : value);
}

/** RFC 3339, with no more decimals than it needs. */
export const printTime = (time: Date) => time.toJSON()?.replace(/\.?0{0,3}Z$/, 'Z') ?? '';
