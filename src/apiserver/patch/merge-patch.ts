// JSON merge patch, RFC 7386. As on the real server, a null is also dropped from the objects inside a list.
import { equal, isObject, type Json, type JsonObject, own, setOwn, shallowCopy } from '../../json/json.ts';

/** Changes neither argument; the result shares parts with both. */
export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (Array.isArray(patch) && !isObject(target)) return patch.map((item) => mergePatch(undefined, item));
  if (!isObject(patch)) return patch;
  const merged: JsonObject = isObject(target) ? shallowCopy(target) : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else if (value !== undefined) setOwn(merged, key, mergePatch(own(merged, key), value));
  }
  return merged;
}

/** The smallest merge patch that turns one object into another. */
export function createMergePatch(before: JsonObject, after: JsonObject): JsonObject {
  const patch: JsonObject = {};
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, value] = [own(before, key), own(after, key)];
    if (equal(old, value)) continue;
    setOwn(patch, key, isObject(old) && isObject(value) ? createMergePatch(old, value) : (value ?? null));
  }
  return patch;
}
