// The patches that kubectl works out. A two-way patch turns what was read into what is wanted. Apply's three-way patch
// sets what differs from the live object, and removes only what the last applied manifest had and this one lacks.
import { createMergePatch, mergePatch, type Resource } from '../../../apiserver/index.ts';
import { childSchema, DEDUCED, type Field, type Schema } from '../../../apiserver/schema/schema.ts';
import { compareStrings, print } from '../../../go/print.ts';
import { equal, hasKeys, isObject, type Json, type JsonObject, own, setOwn } from '../../../json/json.ts';
import type { PatchType } from '../../verbs.ts';
import { Failure } from './failure.ts';

/** Which differences a patch states. */
interface Stating {
  readonly changes: boolean;
  readonly removals: boolean;
}

const BOTH: Stating = { changes: true, removals: true };
const CHANGES: Stating = { changes: true, removals: false };
const REMOVALS: Stating = { changes: false, removals: true };

const fieldOf = (schema: Schema, key: string) => (schema.type === 'struct' ? schema.fields.get(key) : undefined);
const uses = (field: Field | undefined, strategy: string) => field?.patchStrategy?.includes(strategy) ?? false;
const itemSchema = (schema: Schema) => (schema.type === 'list' ? schema.items : DEDUCED);
const unlessEmpty = (items: Json[]) => (items.length > 0 ? items : undefined);
const sorted = (values: Json[]) => values.toSorted((a, b) => compareStrings(print(a), print(b)));
const orderKey = (name: string) => `$setElementOrder/${name}`;

function idOf(item: Json, key: string): Json {
  const id = isObject(item) ? own(item, key) : undefined;
  if (id === undefined) throw new Failure(`map: ${print(item)} does not contain declared merge key: ${key}`);
  return id;
}

function setPatch(name: string, from: Json[], to: Json[], { changes, removals }: Stating): JsonObject {
  const removed = removals ? sorted(from.filter((item) => !to.includes(item))) : [];
  // kubectl sorts the old list before it compares the two, so one that is not sorted never looks unchanged.
  const needsOrder = removed.length > 0 || (changes && !equal(sorted(from), to));
  return {
    [name]: changes ? unlessEmpty(to.filter((item) => !from.includes(item))) : undefined,
    [`$deleteFromPrimitiveList/${name}`]: unlessEmpty(removed),
    [orderKey(name)]: needsOrder ? unlessEmpty(to) : undefined,
  };
}

/** The items and the directives that a patch has for a list which the server merges. */
function listPatch(field: Field, from: Json[], to: Json[], stating: Stating): JsonObject {
  const { name, patchMergeKey: key } = field;
  if (from.length === 0) return { [name]: stating.changes ? unlessEmpty(to) : undefined };
  const typeOf = (item: Json) => (isObject(item) ? 'map' : typeof item);
  if (new Set([...from, ...to].map(typeOf)).size > 1)
    throw new Failure(`list element types are not identical: ${print([from, to])}`);
  if (key === undefined) return setPatch(name, from, to, stating);
  const [oldIds, newIds] = [from.map((item) => idOf(item, key)), to.map((item) => idOf(item, key))];
  // Two ports may have one number, so each old item is the twin of one new item at most.
  const unmatched = new Set(oldIds.keys());
  const changed = to.flatMap((item, index) => {
    const twin = [...unmatched].find((at) => oldIds[at] === newIds[index]);
    if (twin === undefined) return stating.changes ? [item] : [];
    unmatched.delete(twin);
    const [old, schema] = [from[twin] as JsonObject, itemSchema(field.schema)];
    const patch = mapPatch(old, item as JsonObject, schema, stating, uses(field, 'retainKeys'));
    return hasKeys(patch) ? [{ ...patch, [key]: newIds[index] }] : [];
  });
  const removed = stating.removals ? sorted(oldIds.filter((_, at) => unmatched.has(at))) : [];
  const items = [...changed, ...removed.map((id) => ({ $patch: 'delete', [key]: id }))];
  const needsOrder = items.length > 0 || (stating.changes && !equal(oldIds, newIds));
  return {
    [name]: unlessEmpty(items),
    [orderKey(name)]: needsOrder ? unlessEmpty(newIds.map((id) => ({ [key]: id }))) : undefined,
  };
}

function fieldPatch(key: string, old: Json | undefined, value: Json, schema: Schema, stating: Stating): JsonObject {
  const field = fieldOf(schema, key);
  if (field && uses(field, 'merge') && Array.isArray(old) && Array.isArray(value))
    return listPatch(field, old, value, stating);
  if (!isObject(old) || !isObject(value)) return { [key]: stating.changes && !equal(old, value) ? value : undefined };
  if (uses(field, 'replace')) return { [key]: stating.changes ? value : undefined };
  const patch = mapPatch(old, value, childSchema(schema, key) ?? DEDUCED, stating, uses(field, 'retainKeys'));
  return { [key]: hasKeys(patch) ? patch : undefined };
}

/** With `retains`, the map is a choice of one, such as a volume's source: the patch lists the keys that may stay. */
function mapPatch(from: JsonObject, to: JsonObject, schema: Schema, stating: Stating, retains = false): JsonObject {
  const patch: JsonObject = {};
  for (const [key, value] of Object.entries(to)) {
    const entries = value === undefined ? {} : fieldPatch(key, own(from, key), value, schema, stating);
    for (const [name, entry] of Object.entries(entries)) if (entry !== undefined) setOwn(patch, name, entry);
  }
  const dropped = Object.keys(from).filter((key) => own(from, key) !== undefined && own(to, key) === undefined);
  if (stating.removals) for (const key of dropped) setOwn(patch, key, null);
  const kept = retains ? Object.keys(to).filter((key) => to[key] != null) : [];
  if (kept.length > 0 && (hasKeys(patch) || dropped.some((key) => from[key] !== null))) patch.$retainKeys = kept.sort();
  return patch;
}

function combineItems(removals: Json[], changes: Json[], order: Json | undefined, key: string, schema: Schema): Json[] {
  const isDeletion = (item: Json) => isObject(item) && item.$patch === 'delete';
  const items = removals.filter((item) => !isDeletion(item));
  const unmatched = new Set(items.keys());
  for (const item of changes) {
    const twin = [...unmatched].find((at) => idOf(items[at] ?? null, key) === idOf(item, key));
    if (twin === undefined) items.push(item);
    else items[twin] = combine(items[twin] as JsonObject, item as JsonObject, schema);
    unmatched.delete(twin ?? -1);
  }
  const ids = (Array.isArray(order) ? order : changes).map((item) => idOf(item, key));
  const place = (item: Json) => ids.indexOf(idOf(item, key));
  return [...items.sort((a, b) => place(a) - place(b)), ...removals.filter(isDeletion)];
}

/** One patch that says what these two say. */
function combine(removals: JsonObject, changes: JsonObject, schema: Schema): JsonObject {
  const patch = { ...removals, ...changes };
  for (const [key, change] of Object.entries(changes)) {
    const [removal, child] = [own(removals, key), childSchema(schema, key) ?? DEDUCED];
    const mergeKey = fieldOf(schema, key)?.patchMergeKey;
    if (isObject(removal) && isObject(change)) setOwn(patch, key, combine(removal, change, child));
    if (mergeKey && Array.isArray(removal) && Array.isArray(change))
      patch[key] = combineItems(removal, change, patch[orderKey(key)], mergeKey, itemSchema(child));
  }
  return patch;
}

/** The part of a merge patch that removes fields, or the part that does not. */
function partOf(patch: JsonObject, part: 'removals' | 'changes'): JsonObject {
  const entries = Object.entries(patch).flatMap(([key, value]) => {
    if (!isObject(value) || !hasKeys(value)) return (value === null) === (part === 'removals') ? [[key, value]] : [];
    const inner = partOf(value, part);
    return hasKeys(inner) ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries) as JsonObject;
}

export interface Patch {
  readonly type: PatchType;
  readonly body: JsonObject;
}

/** kubectl knows the merge keys of the kinds that are compiled into it. The two extension APIs are not among them. */
const isCompiledIn = ({ custom, group }: Resource) => !custom && !/^api(extensions|registration)\./.test(group);

export function twoWayPatch(resource: Resource, read: JsonObject, wanted: JsonObject): Patch {
  return isCompiledIn(resource)
    ? { type: 'strategic', body: mapPatch(read, wanted, resource.schema, BOTH) }
    : { type: 'merge', body: createMergePatch(read, wanted) };
}

export function threeWayPatch(resource: Resource, last: JsonObject, wanted: JsonObject, live: JsonObject): Patch {
  const { custom, schema } = resource;
  if (custom) {
    const removals = partOf(createMergePatch(last, wanted), 'removals');
    // Merged into nothing, the items of its lists lose their nulls.
    const changes = mergePatch(undefined, partOf(createMergePatch(live, wanted), 'changes')) as JsonObject;
    return { type: 'merge', body: combine(removals, changes, DEDUCED) };
  }
  const body = combine(mapPatch(last, wanted, schema, REMOVALS), mapPatch(live, wanted, schema, CHANGES), schema);
  return { type: 'strategic', body };
}
