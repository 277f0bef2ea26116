// Strategic merge patch: a merge patch that merges some lists by key, and obeys `$` directives.
import { isObject, type Json, type JsonObject, own, setOwn, shallowCopy } from '../../json/json.ts';
import { print, quote } from '../../go/print.ts';
import { childSchema, DEDUCED, type Field, type Schema } from '../schema/schema.ts';
import { badRequest, patchRejected, unclassified } from '../status.ts';

const ORDER = '$setElementOrder';
const DELETE_FROM = '$deleteFromPrimitiveList';

const noMergeKey = (item: Json, key: string) =>
  unclassified(`map: ${print(item)} does not contain declared merge key: ${key}`);

const unknownDirective = (item: JsonObject) =>
  unclassified(`unknown patch type: ${print(item.$patch)} in map: ${print(item)}`);

const isDirective = (item: Json) => isObject(item) && '$patch' in item;
const isDeletion = (item: Json) => isObject(item) && item.$patch === 'delete';

/** A value that has nothing to merge with. Nulls are dropped, and so is any object that carries `$patch`. */
function fresh(value: Json): Json | undefined {
  if (Array.isArray(value)) return value.map(fresh).filter((item) => item !== undefined);
  if (!isObject(value)) return value;
  if ('$patch' in value) return undefined;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, child == null ? undefined : fresh(child)]),
  );
}

function identifier(mergeKey: string | undefined): (item: Json) => Json | undefined {
  return (item) => {
    if (mergeKey === undefined || !isObject(item)) return item;
    if (!(mergeKey in item)) throw noMergeKey(item, mergeKey);
    return item[mergeKey];
  };
}

function positions(items: readonly Json[], idOf: (item: Json) => Json | undefined): Map<Json | undefined, number> {
  const firstAt = new Map<Json | undefined, number>();
  for (let index = 0; index < items.length; index++) {
    const id = idOf(items[index]!);
    if (!firstAt.has(id)) firstAt.set(id, index);
  }
  return firstAt;
}

/**
 * Items that `wanted` names come in its order. Each of the others goes before the first of those that it preceded on
 * the server, so a new item, which precedes nothing, lands in front of them.
 */
function arrange(
  items: Json[],
  wanted: readonly Json[],
  stored: readonly Json[],
  mergeKey: string | undefined,
): Json[] {
  const idOf = (item: Json) => (mergeKey !== undefined && isObject(item) ? item[mergeKey] : item);
  const requiredIdOf = identifier(mergeKey);
  const [wantedAt, storedAt] = [positions(wanted, requiredIdOf), positions(stored, idOf)];
  const by = (order: typeof wantedAt) => (a: Json, b: Json) =>
    (order.get(idOf(a)) ?? NaN) - (order.get(idOf(b)) ?? NaN);
  const others = items.filter((item) => !wantedAt.has(requiredIdOf(item))).sort(by(storedAt));
  const arranged: Json[] = [];
  let next = 0;
  for (const item of items.filter((each) => wantedAt.has(idOf(each))).sort(by(wantedAt))) {
    const precedes = (other: Json | undefined) => other !== undefined && by(storedAt)(other, item) < 0;
    for (; precedes(others[next]); next++) arranged.push(others[next] ?? null);
    arranged.push(item);
  }
  return [...arranged, ...others.slice(next)];
}

function checkItemTypes(stored: Json[], patch: Json[]): void {
  const types = [...stored, ...patch].map((item) =>
    Array.isArray(item) ? 'list' : item === null ? 'null' : typeof item,
  );
  if (types[0] === 'list') throw patchRejected();
  if (types.some((type) => type !== types[0]))
    throw unclassified(`list element types are not identical: ${print([stored, patch])}`);
}

function mergeList(stored: Json[], patch: Json[], field: Field | undefined): Json[] {
  if (!field?.patchStrategy?.includes('merge') || field.schema.type !== 'list') return patch;
  checkItemTypes(stored, patch);
  const { patchMergeKey: mergeKey, schema } = field;
  if (mergeKey === undefined || !patch.every(isObject)) {
    return arrange([...new Set([...stored, ...patch])], patch, stored, undefined);
  }
  const idOf = identifier(mergeKey);
  const plain = patch.filter((item) => !isDirective(item));
  const deleted = new Set<Json | undefined>();
  for (const item of patch) {
    if (isDeletion(item)) deleted.add(idOf(item));
    else if (item.$patch === 'merge') throw unclassified('merging lists cannot yet be specified in the patch');
    else if (isDirective(item) && item.$patch !== 'replace') throw unknownDirective(item);
  }
  if (patch.some((item) => item.$patch === 'replace')) return arrange(plain, [], plain, mergeKey);
  const kept = stored.filter(isObject).filter((item) => !deleted.has(item[mergeKey]));
  const merged = [...kept];
  const at = positions(kept, (item) => (isObject(item) ? item[mergeKey] : undefined));
  for (const item of plain) {
    const index = at.get(idOf(item)) ?? merged.length;
    const existing = merged[index];
    merged[index] = existing ? strategicPatch(existing, item, schema.items) : item;
    at.set(idOf(item), index);
  }
  return arrange(merged, plain, kept, mergeKey);
}

function retainKeys(target: JsonObject, patch: JsonObject): JsonObject {
  const retained = patch.$retainKeys;
  if (retained === undefined) return shallowCopy(target);
  const isSet = (key: string) => patch[key] !== null && !key.startsWith('$');
  if (!Array.isArray(retained) || Object.keys(patch).some((key) => isSet(key) && !retained.includes(key))) {
    throw badRequest('invalid patch format of retainKeys');
  }
  return Object.fromEntries(Object.entries(target).filter(([key]) => retained.includes(key)));
}

/** The patch's items must be in the order, and nothing but a deletion may follow the order's last one. */
function checkOrder(patch: Json[], order: Json[], mergeKey: string | undefined): void {
  const idOf = identifier(mergeKey);
  const ids = order.map(idOf);
  let next = 0;
  function fits(item: Json): boolean {
    if (isDirective(item)) return next < ids.length;
    next = ids.indexOf(idOf(item), next) + 1;
    return next > 0;
  }
  if (patch.every((item) => isDeletion(item) || fits(item))) return;
  throw unclassified(`The order in patch list:\n${print(patch)}\n doesn't match ${ORDER} list:\n${print(order)}\n`);
}

/** The real server merges in place, so it takes new items that fill the room of deleted ones to have been stored last. */
function refilled(stored: Json[], patch: Json[], mergeKey: string | undefined): Json[] {
  if (mergeKey === undefined || !patch.some(isDeletion)) return stored;
  const idOf = identifier(mergeKey);
  const deleted = positions(patch.filter(isDeletion), idOf);
  const kept = stored.filter((item) => !isObject(item) || !deleted.has(item[mergeKey]));
  const known = positions(kept, (item) => (isObject(item) ? item[mergeKey] : item));
  return [...kept, ...patch.filter((item) => !isDirective(item) && !known.has(idOf(item)))].slice(0, stored.length);
}

function mergeInOrder(stored: Json | undefined, patch: Json | undefined, order: Json, field: Field | undefined) {
  const isList = (value: Json | undefined) => value === undefined || Array.isArray(value);
  if (!Array.isArray(order) || !isList(patch) || !isList(stored)) {
    throw badRequest('invalid patch format of setElementOrder list');
  }
  const mergeKey = field?.patchMergeKey;
  if (patch && order.length > 0) checkOrder(patch, order, mergeKey);
  if (patch?.length === 0 && !stored?.length) throw unclassified('no elements in any of the given slices');
  const merged = stored && patch ? mergeList(stored, patch, field) : (stored ?? (patch && (fresh(patch) as Json[])));
  return merged && arrange(merged, order, refilled(stored ?? [], patch ?? [], mergeKey), mergeKey);
}

function mergeValue(stored: Json | undefined, patch: Json, schema: Schema, field: Field | undefined): Json | undefined {
  if (Array.isArray(stored) && Array.isArray(patch)) return mergeList(stored, patch, field);
  if (!isObject(stored) || !isObject(patch)) return patch === null ? undefined : fresh(patch);
  return field?.patchStrategy === 'replace' ? patch : strategicPatch(stored, patch, schema);
}

/** To merge, Go looks up the field's strategy, and raw JSON has no fields. */
function refuseToMergeRaw(key: string, stored: Json | undefined, patch: Json): void {
  if (Array.isArray(stored) ? Array.isArray(patch) : isObject(stored) && isObject(patch))
    throw unclassified(`unable to find api field in struct RawExtension for the json field ${quote(key)}`);
}

function directiveTarget(key: string, directive: string, list: string): string {
  if (key[directive.length] !== '/') throw badRequest(`invalid patch format of ${list}`);
  return key.slice(directive.length + 1);
}

/** Changes neither argument; the result shares parts with both. */
export function strategicPatch(target: JsonObject, patch: JsonObject, schema: Schema): JsonObject {
  if ('$patch' in patch) {
    if (patch.$patch === 'replace') return { ...patch, $patch: undefined };
    if (patch.$patch === 'delete') return {};
    throw unknownDirective(patch);
  }
  const merged = retainKeys(target, patch);
  const fieldOf = (name: string) => (schema.type === 'struct' ? schema.fields.get(name) : undefined);
  const keys = Object.keys(patch);
  for (const key of keys) {
    const value = patch[key] ?? null;
    if (key.startsWith(ORDER)) {
      const name = directiveTarget(key, ORDER, 'setElementOrder list');
      setOwn(merged, name, mergeInOrder(own(merged, name), own(patch, name), value, fieldOf(name)));
    } else if (key !== '$retainKeys' && !key.startsWith(DELETE_FROM) && !Object.hasOwn(patch, `${ORDER}/${key}`)) {
      if (schema.type === 'any') refuseToMergeRaw(key, own(merged, key), value);
      setOwn(merged, key, mergeValue(own(merged, key), value, childSchema(schema, key) ?? DEDUCED, fieldOf(key)));
    }
  }
  for (const key of keys.filter((each) => each.startsWith(DELETE_FROM))) {
    const name = directiveTarget(key, DELETE_FROM, 'primitive list');
    const [stored, unwanted] = [own(merged, name), patch[key]];
    if (!Array.isArray(stored) || !Array.isArray(unwanted)) continue;
    const gone = new Set(unwanted);
    setOwn(
      merged,
      name,
      stored.filter((item) => !gone.has(item)),
    );
  }
  return merged;
}
