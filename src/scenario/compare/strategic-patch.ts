import { childSchema, DEDUCED, type Field, type Schema } from '../../apiserver/schema/schema.ts';
import { equal, isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';

/** What a patch says about one list that the server merges: its items, and the directives that go beside them. */
function listEntries({ name, schema, patchMergeKey: key }: Field, before: Json[], after: Json[]): JsonObject {
  const idOf = (item: Json) => (key && isObject(item) ? { [key]: own(item, key) } : item);
  const twinIn = (list: Json[], item: Json) => list.find((other) => equal(idOf(other), idOf(item)));
  const removed = before.filter((item) => twinIn(after, item) === undefined);
  const changed = after.flatMap((item) => {
    const old = twinIn(before, item);
    if (equal(old, item)) return [];
    if (!key || !isObject(old) || !isObject(item) || schema.type !== 'list') return [item];
    return [{ [key]: own(item, key), ...createStrategicPatch(old, item, schema.items) }];
  });
  const deletions = key ? removed.filter(isObject).map((item) => ({ [key]: own(item, key), $patch: 'delete' })) : [];
  const kept = before.filter((item) => !removed.includes(item));
  return {
    [name]: changed.length + deletions.length > 0 ? [...changed, ...deletions] : undefined,
    [`$deleteFromPrimitiveList/${name}`]: !key && removed.length > 0 ? removed : undefined,
    [`$setElementOrder/${name}`]: equal(kept.map(idOf), after.map(idOf)) ? undefined : after.map(idOf),
  };
}

/** A strategic merge patch that turns one object into another, with no more directives than it needs. */
export function createStrategicPatch(before: JsonObject, after: JsonObject, schema: Schema): JsonObject {
  const patch: JsonObject = {};
  for (const key of Object.keys({ ...before, ...after })) {
    const [old, value] = [own(before, key), own(after, key)];
    if (equal(old, value)) continue;
    const field = schema.type === 'struct' ? schema.fields.get(key) : undefined;
    if (Array.isArray(old) && Array.isArray(value) && field?.patchStrategy?.includes('merge')) {
      Object.assign(patch, listEntries(field, old, value));
    } else if (isObject(old) && isObject(value) && field?.patchStrategy !== 'replace') {
      setOwn(patch, key, createStrategicPatch(old, value, childSchema(schema, key) ?? DEDUCED));
    } else setOwn(patch, key, value ?? null);
  }
  return patch;
}
