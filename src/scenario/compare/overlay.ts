// Bodies that name only the fields that they mean, as a server-side apply does.
import { childSchema, DEDUCED, type Schema } from '../../apiserver/schema/schema.ts';
import { equal, isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';

const itemSchemaOf = (schema: Schema) => (schema.type === 'list' ? schema.items : DEDUCED);

const declaredKeys = (schema: Schema) => (schema.type === 'list' && schema.listType === 'map' ? schema.keys : []);

/** The index of the item of `list` that `item` stands for, or -1. A list that declares no keys goes by `name`. */
export function indexOfTwin(list: readonly Json[], item: Json, schema: Schema = DEDUCED): number {
  if (!isObject(item)) return -1;
  const keys = declaredKeys(schema).length > 0 ? declaredKeys(schema) : ['name'];
  const stated = keys.filter((key) => own(item, key) !== undefined);
  if (stated.length === 0) return -1;
  return list.findIndex((other) => isObject(other) && stated.every((key) => equal(own(other, key), own(item, key))));
}

type MergesList = (items: readonly Json[], schema: Schema) => boolean;

/** Makes the function that sets each field of a body in a value. What the body leaves out stays; `null` removes. */
function overlaying(mergesList: MergesList) {
  function overlayItems(before: Json[], body: Json[], schema: Schema): Json[] {
    const items = [...before];
    for (const item of body) {
      const index = indexOfTwin(items, item, schema);
      const isDeleted = isObject(item) && item.$patch === 'delete';
      const replacement = isDeleted ? [] : [overlayValue(items[index], item, itemSchemaOf(schema))];
      if (index < 0) items.push(...replacement);
      else items.splice(index, 1, ...replacement);
    }
    return items;
  }

  function overlayValue(before: Json | undefined, body: Json, schema: Schema): Json {
    if (Array.isArray(body))
      return Array.isArray(before) && mergesList(body, schema) ? overlayItems(before, body, schema) : body;
    if (!isObject(body)) return body;
    const result: JsonObject = isObject(before) ? { ...before } : {};
    for (const [key, value] of Object.entries(body)) {
      if (value === null) delete result[key];
      else if (value !== undefined && !DIRECTIVE.test(key))
        setOwn(result, key, overlayValue(own(result, key), value, childSchema(schema, key) ?? DEDUCED));
    }
    return result;
  }
  return overlayValue;
}

const DIRECTIVE = /^\$(patch|retainKeys|setElementOrder|deleteFromPrimitiveList)/;

/** As an apply by a new manager does it: a list that declares no keys is replaced whole. */
export const overlayAsApply = overlaying((_, schema) => declaredKeys(schema).length > 0);

/** As a person means it: an item that has a key or a name changes its twin, and the other items stay. */
export const overlay = overlaying(
  (items, schema) =>
    items.length > 0 && (declaredKeys(schema).length > 0 || items.every((item) => isObject(item) && 'name' in item)),
);

/** What an apply must state to add and change what `after` does. It has no way to say that a field is removed. */
export function createApplyBody(before: Json | undefined, after: Json | undefined, schema: Schema): Json | undefined {
  if (after === undefined || equal(before, after)) return undefined;
  const keys = declaredKeys(schema);
  if (Array.isArray(before) && Array.isArray(after) && keys.length > 0) {
    const items = after.filter(isObject).flatMap((item) => {
      const stated = createApplyBody(before[indexOfTwin(before, item, schema)], item, itemSchemaOf(schema));
      return isObject(stated) ? [{ ...Object.fromEntries(keys.map((key) => [key, own(item, key)])), ...stated }] : [];
    });
    return items.length > 0 ? items : undefined;
  }
  if (!isObject(before) || !isObject(after) || ('atomic' in schema && schema.atomic)) return after;
  const fields = Object.keys(after)
    .map(
      (key) => [key, createApplyBody(own(before, key), own(after, key), childSchema(schema, key) ?? DEDUCED)] as const,
    )
    .filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
