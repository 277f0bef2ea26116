import type { FieldPath } from '../../json/field-path.ts';
import { equal, isObject, type Json, own } from '../../json/json.ts';

/** Without a value, the field is removed. */
export interface Edit<Value = Json> {
  readonly path: FieldPath;
  readonly value: Value | undefined;
}

/** A key that every notation for paths can hold. A map with any other is replaced whole. */
const PLAIN_KEY = /^[a-z\d][\w./-]*$/i;

/** The fewest assignments that turn one value into another. A null counts as absent, as it does to the server. */
export function editsBetween(before: Json | undefined, after: Json | undefined, path: FieldPath = []): Edit[] {
  if (equal(before ?? null, after ?? null)) return [];
  if (isObject(before) && isObject(after)) {
    const changed = Object.keys({ ...before, ...after }).filter((key) => !equal(own(before, key), own(after, key)));
    if (changed.every((key) => PLAIN_KEY.test(key)))
      return changed.flatMap((key) => editsBetween(own(before, key), own(after, key), [...path, key]));
  }
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length && after.every(isObject))
    return after.flatMap((item, index) => editsBetween(before[index], item, [...path, index]));
  return [{ path, value: after ?? undefined }];
}
