// `==` as the real server has it. What the left side was read through decides, so it is not symmetric.
import { Failure, fingerprint, hiddenKeys, lengthOf, NO_OVERLOAD, unordered } from './values.ts';

type Entries = ReadonlyMap<unknown, unknown>;

/** A null property is absent, but counts towards the size. Undeclared fields can be compared only if both have a schema. */
function equalEntries(a: Entries, b: Entries): boolean {
  const [inA, inB] = [hiddenKeys.get(a), hiddenKeys.get(b)];
  if (!inA && !inB)
    return a.size === b.size && [...a].every(([key, value]) => b.has(key) && areEqual(value, b.get(key)));
  if (a.size + (inA?.nulls.length ?? 0) !== b.size + (inB?.nulls.length ?? 0)) return false;
  if (inA?.nulls.some((key) => b.has(key))) return false;
  return [...a].every(([key, value]) => {
    if (!inB && inA?.undeclared.includes(key)) throw new Failure(NO_OVERLOAD);
    if (!inA && inB?.undeclared.includes(key)) return false;
    return b.has(key) && areEqual(value, b.get(key));
  });
}

/** Go puts a set's items into a map, and panics at one that is not a scalar. */
function refuseUnhashable([first]: unknown[]): void {
  const type = first instanceof Map ? 'map[string]interface {}' : Array.isArray(first) && '[]interface {}';
  if (type) throw new Failure(`internal error: runtime error: hash of unhashable type ${type}`);
}

/** What tells the items of a set or a keyed list apart. */
export function identityIn(list: unknown[]): (item: unknown) => string {
  const keys = unordered.get(list);
  if (!keys) refuseUnhashable(list);
  return (item) => fingerprint(keys && item instanceof Map ? keys.map((key) => item.get(key)) : item);
}

function equalInAnyOrder(a: unknown[], b: unknown[]): boolean {
  const identity = identityIn(a);
  const items = new Map(a.map((item) => [identity(item), item]));
  return b.every((item) => items.has(identity(item)) && areEqual(items.get(identity(item)), item));
}

export function areEqual(a: unknown, b: unknown): boolean {
  if (typeof a === typeof b && typeof a !== 'object') return a === b;
  if (a instanceof Map && b instanceof Map) return equalEntries(a, b);
  if (a === null || b === null) return a === b;
  if (lengthOf(a) !== lengthOf(b) || a instanceof Map || b instanceof Map) return false;
  if (!Array.isArray(a) || !Array.isArray(b)) return fingerprint(a) === fingerprint(b);
  return unordered.has(a) ? equalInAnyOrder(a, b) : a.every((item, index) => areEqual(item, b[index]));
}
