/** A bigint is an int64 that a number cannot hold exactly, and never a smaller one: see `text.ts`. */
export type Json = null | boolean | number | bigint | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

export const isNumeric = (value: unknown): value is number | bigint =>
  typeof value === 'number' || typeof value === 'bigint';

/** Whether it is an int64. A larger number is a float, even if it is whole. */
export const isInteger = (value: unknown) => typeof value === 'bigint' || Number.isSafeInteger(value);

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads an own property, so that keys such as `constructor` are ordinary data. */
export function own<T>(object: Readonly<Record<string, T>> | null | undefined, key: string): T | undefined {
  const value = object?.[key];
  const mayBeInherited = typeof value === 'function' || key === '__proto__';
  return mayBeInherited && !(object && Object.hasOwn(object, key)) ? undefined : value;
}

/** Writes an own property, so that `__proto__` is ordinary data. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * `{ ...object }`, for code that every write runs. Node 20 is slow to spread a frozen object, and gives the copy a hidden
 * class of its own once it gains a key or is frozen, which slows everything that reads it afterwards.
 */
export function shallowCopy<T extends object>(object: T): T {
  const copy: Record<string, unknown> = {};
  for (const key in object) setOwn(copy, key, object[key]);
  return copy as T;
}

export function withKey<T extends object, Key extends keyof T & string>(object: T, key: Key, value: T[Key]): T {
  const copy = shallowCopy(object);
  setOwn(copy as Record<string, unknown>, key, value);
  return copy;
}

export function hasKeys(object: object): boolean {
  for (const _ in object) return true;
  return false;
}

export function isDeeperThan(limit: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (limit === 0) return true;
  for (const key in value) if (isDeeperThan(limit - 1, (value as JsonObject)[key])) return true;
  return false;
}

const FEW_KEYS = 16;

/** Most objects have a few keys, nearly in order, and `sort` takes longer to set up than they take to move. */
export function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > FEW_KEYS) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next]!;
    let at = next;
    for (; at > 0 && keys[at - 1]! > key; at--) keys[at] = keys[at - 1]!;
    keys[at] = key;
  }
  return keys;
}

function equalItems(a: unknown[], b: unknown[]): boolean {
  for (let index = 0; index < a.length; index++) if (!equal(a[index], b[index])) return false;
  return a.length === b.length;
}

function equalEntries(a: JsonObject, b: JsonObject): boolean {
  let unmatched = 0;
  for (const key in a) {
    if (a[key] === undefined) continue;
    if (!equal(a[key], own(b, key))) return false;
    unmatched--;
  }
  for (const key in b) if (b[key] !== undefined) unmatched++;
  return unmatched === 0;
}

/** Deep equality. Key order does not matter, and a key that holds `undefined` is absent. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && equalItems(a, b);
  return isObject(a) && isObject(b) && equalEntries(a, b);
}

/** A deep, changeable copy. Several times faster than `structuredClone` on API objects. */
export function clone<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(clone) as T;
  const copy: Record<string, unknown> = {};
  for (const key in value) if (value[key] !== undefined) setOwn(copy, key, clone(value[key]));
  return copy as T;
}

/** Freezes a value and everything in it, so that it can be shared. */
export function freeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) value.forEach(freeze);
  else for (const key in value) freeze(value[key]);
  return Object.freeze(value);
}

function shareItems(items: unknown[], olds: readonly unknown[]): boolean {
  let isSame = items.length === olds.length;
  for (let index = 0; index < items.length; index++) {
    const old = index < olds.length ? olds[index] : undefined;
    if ((items[index] = freezeSharing(items[index], old)) !== old) isSame = false;
  }
  return isSame;
}

function shareEntries(parts: JsonObject, olds: JsonObject): boolean {
  let unchanged = 0;
  let isSame = true;
  for (const key in parts) {
    const given = parts[key];
    const old = own(olds, key);
    const part = typeof given === 'object' ? freezeSharing(given, old) : given;
    if (part !== given) setOwn(parts, key, part);
    if (part !== old) isSame = false;
    else if (part !== undefined) unchanged++;
  }
  if (isSame) for (const key in olds) if (olds[key] !== undefined) unchanged--;
  return isSame && unchanged === 0;
}

/**
 * Freezes a value, after swapping each of its parts for the same part of a frozen `earlier` where the two are equal.
 * Many versions of an object then take little more memory than one.
 */
export function freezeSharing<T>(value: T, earlier: unknown): T {
  if (typeof value !== 'object' || value === null || value === earlier || Object.isFrozen(value)) return value;
  if (Array.isArray(value) && Array.isArray(earlier))
    return shareItems(value, earlier) ? (earlier as T) : Object.freeze(value);
  if (isObject(value) && isObject(earlier)) return shareEntries(value, earlier) ? (earlier as T) : Object.freeze(value);
  return freeze(value);
}
