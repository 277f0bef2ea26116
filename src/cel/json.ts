// Between JSON that has no schema and CEL's values. Maps are `Map`s, so that keys such as `constructor` are ordinary data.
import { type Json, type JsonObject, setOwn } from '../json/json.ts';
import { rememberingObjects } from '../json/remember.ts';
import { exactInteger, readNumber } from '../json/text.ts';
import { toInt } from './library/operators.ts';
import { Duration, Failure, UnsignedInt } from './values.ts';

const converted = rememberingObjects((value: object): unknown =>
  Array.isArray(value)
    ? value.map(toCel)
    : new Map(Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, toCel(item)]]))),
);

/** A whole number becomes an int. The value must not change afterwards: its conversion is remembered. */
export function toCel(value: unknown): unknown {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  return typeof value === 'object' && value !== null ? converted(value) : value;
}

/** Six decimals are the one form that the server takes for both `Time` and `MicroTime`. */
const formatTime = (time: Date) => time.toISOString().replace('Z', '000Z');

export function fromCel(value: unknown): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return readNumber(String(value));
  if (typeof value === 'bigint') return exactInteger(value);
  if (value instanceof UnsignedInt) return fromCel(toInt(value.value));
  if (value instanceof Duration) return String(value);
  if (value instanceof Date) return formatTime(value);
  if (Array.isArray(value)) return value.map(fromCel);
  if (!(value instanceof Map))
    throw new Failure(
      'its result cannot be written as JSON: finish it with a conversion such as orValue() or string()',
    );
  const object: JsonObject = {};
  for (const [key, item] of value) setOwn(object, String(key), fromCel(item));
  return object;
}
