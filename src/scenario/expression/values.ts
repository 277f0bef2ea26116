// Between JSON and CEL's values. Maps are `Map`s, so that keys such as `constructor` are ordinary data.
import { Duration, UnsignedInt } from '@marcbachmann/cel-js/evaluator';
import { rememberingObjects } from '../../apiserver/index.ts';
import { isObject, type Json, type JsonObject, setOwn } from '../../json/json.ts';
import { StepError } from '../../text/error.ts';
import { costOfText } from '../../text/limits.ts';

/** A value of one of Kubernetes' own types, such as a quantity. Two are equal if their identities are. */
export class Boxed {
  readonly content: unknown;
  readonly identity: string;

  constructor(content: unknown, identity: string) {
    this.content = content;
    this.identity = identity;
  }
}

const converted = rememberingObjects((value: object): unknown =>
  Array.isArray(value)
    ? value.map(toCel)
    : new Map(Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, toCel(item)]]))),
);

export function toCel(value: unknown): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : value;
  return typeof value === 'object' && value !== null ? converted(value) : value;
}

function entriesOf(value: unknown): [unknown, unknown][] | undefined {
  if (value instanceof Map) return [...value];
  const isPlain = isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
  return isPlain ? Object.entries(value) : undefined;
}

/** Six decimals are the one form that the server takes for both `Time` and `MicroTime`. */
const formatTime = (time: Date) => time.toISOString().replace('Z', '000Z');

export function fromCel(value: unknown): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'bigint' || Number.isFinite(value)) return Number(value);
  if (value instanceof UnsignedInt) return Number(value.value);
  if (value instanceof Duration) return String(value);
  if (value instanceof Date) return formatTime(value);
  if (Array.isArray(value)) return value.map(fromCel);
  const entries = entriesOf(value);
  if (!entries)
    throw new StepError(
      'its result cannot be written as JSON: finish it with a conversion such as orValue() or string()',
    );
  const object: JsonObject = {};
  for (const [key, item] of entries) setOwn(object, String(key), fromCel(item));
  return object;
}

const weightOfParts = rememberingObjects((value: object): number => {
  const parts: unknown[] = Array.isArray(value) ? value : (entriesOf(value)?.flat() ?? []);
  return parts.reduce<number>((sum, part) => sum + weightOf(part), 1);
});

/** What it costs to compare, copy or walk a value. A part that appears twice counts twice. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return 1 + costOfText(value);
  return typeof value === 'object' && value !== null ? weightOfParts(value) : 1;
}
