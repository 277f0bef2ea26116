// Objects that pass from a test to the server in one process, without being written as JSON and read again.
import { MAX_BODY_BYTES, MAX_DEPTH } from '../../apiserver/index.ts';
import { type Json, type JsonObject, setOwn } from '../../json/json.ts';

/** JSON spells a character with up to six bytes, and a number with up to six times what is counted for it. */
const MAX_LENGTH = MAX_BODY_BYTES / 6;
const PUNCTUATION = 5;

const isModest = (value: unknown) => typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;

export class Snapshot {
  /** About the length of the object's JSON. */
  length = 0;
  /** A copy. There is none if the object may be past a limit, or if JSON would change it, as it does a Date. */
  readonly value: JsonObject | undefined;

  constructor(object: object) {
    const copy = this.#copy(object, MAX_DEPTH);
    this.value = this.length < MAX_LENGTH ? (copy as JsonObject) : undefined;
  }

  #copy(value: unknown, depth: number): Json {
    this.length += typeof value === 'string' ? value.length + PUNCTUATION : PUNCTUATION;
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value !== 'object') return isModest(value) ? (value as number) : this.#giveUp();
    if (depth === 0 || this.length >= MAX_LENGTH) return this.#giveUp();
    if (value.constructor === Object) return this.#entries(value as JsonObject, depth - 1);
    if (value.constructor !== Array) return this.#giveUp();
    const items: Json[] = [];
    for (const item of value as unknown[]) items.push(this.#copy(item, depth - 1));
    return items;
  }

  #entries(object: JsonObject, depth: number): JsonObject {
    const copy: JsonObject = {};
    for (const key in object) {
      // Unlike `Object.hasOwn`, this costs nothing in a loop over the same object.
      if (!Object.prototype.hasOwnProperty.call(object, key) || object[key] === undefined) continue;
      this.length += key.length;
      setOwn(copy, key, this.#copy(object[key], depth));
    }
    return copy;
  }

  #giveUp(): null {
    this.length = MAX_LENGTH;
    return null;
  }
}
