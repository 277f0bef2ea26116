// Objects that pass between a test and the server in one process, without being written as JSON and read again.
import { type ApiRequest, clone, type JsonObject, MAX_BODY_BYTES, MAX_DEPTH } from '../../apiserver/index.ts';

/** JSON spells a character with up to six bytes, and a number with up to six times what is counted for it. */
const MOST_BYTES_EACH = 6;
const SCALAR_LENGTH = 5;

/** About the length of a value's JSON. `Infinity` if it is too deep, or if JSON would change it, as it does a Date. */
export function roughLength(value: unknown, depth = MAX_DEPTH): number {
  if (typeof value === 'string') return value.length + 3;
  if (value === null || typeof value === 'boolean' || Number.isFinite(value)) return SCALAR_LENGTH;
  if (typeof value !== 'object' || depth === 0) return Infinity;
  let length = 2;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && length < Infinity; at++) length += roughLength(value[at], depth - 1);
    return length;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return Infinity;
  for (const key in value) {
    const part = (value as JsonObject)[key];
    if (part !== undefined && length < Infinity) length += key.length + 3 + roughLength(part, depth - 1);
  }
  return length;
}

/** A copy of the object for the server to read, or its JSON where that could make a difference. */
export function asSent(object: object): Pick<ApiRequest, 'body' | 'value'> {
  const isPlain = roughLength(object) * MOST_BYTES_EACH < MAX_BODY_BYTES;
  return isPlain ? { value: clone(object as JsonObject) } : { body: JSON.stringify(object) };
}
