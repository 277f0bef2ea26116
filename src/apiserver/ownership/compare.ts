// Which fields differ between two objects, and which fields an applied object mentions.
import { equal, hasKeys, isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { hasEmptyField } from '../schema/decode.ts';
import { childSchema, DEDUCED, type ListSchema, type Schema } from '../schema/schema.ts';
import { type Children, type FieldSet, LEAF, nodeOf, union } from './field-set.ts';
import { hasOwnedItems, hasOwnedKeys, itemsByStep } from './steps.ts';

export interface FieldChanges {
  /** Added or given another value. */
  readonly changed: FieldSet;
  readonly removed: FieldSet;
}

/** The comparisons of a value's parts, so far. */
interface Parts {
  readonly changed: Children;
  readonly removed: Children;
}

const SAME: FieldChanges = { changed: undefined, removed: undefined };
const CHANGED: FieldChanges = { changed: LEAF, removed: undefined };
const REMOVED: FieldChanges = { changed: undefined, removed: LEAF };
const NO_KEYS: JsonObject = {};

const fieldStep = (key: string) => `f:${key}`;

function note(parts: Parts, step: string, { changed, removed }: FieldChanges): void {
  if (changed) parts.changed.push([step, changed]);
  if (removed) parts.removed.push([step, removed]);
}

function compareKeys(schema: Schema, before: JsonObject, after: JsonObject, parts: Parts): void {
  for (const key in after) {
    const old = before === NO_KEYS ? undefined : own(before, key);
    const value = after[key];
    if (old === value) continue;
    if (typeof old !== 'object' && typeof value !== 'object')
      note(parts, fieldStep(key), value === undefined ? REMOVED : CHANGED);
    else if (!equal(old, value)) note(parts, fieldStep(key), compare(childSchema(schema, key) ?? DEDUCED, old, value));
  }
  for (const key in before) {
    if (!Object.hasOwn(after, key))
      note(parts, fieldStep(key), compare(childSchema(schema, key) ?? DEDUCED, before[key], undefined));
  }
}

/** Items that share a key are owned together, as one value. */
function compareGroups(items: Schema, old: Json[] = [], value: Json[] = []): FieldChanges {
  if (old.length > 1 && value.length > 1) return equal(old, value) ? SAME : CHANGED;
  if (old.length > 1) return { changed: compare(items, undefined, value[0]).changed, removed: LEAF };
  if (value.length > 1) return { changed: LEAF, removed: compare(items, old[0], undefined).removed };
  return compare(items, old[0], value[0]);
}

function compareItems(schema: ListSchema, before: Json | undefined, after: Json | undefined, parts: Parts): void {
  const olds = itemsByStep(schema, before);
  const news = itemsByStep(schema, after);
  for (const [step, old] of olds) note(parts, step, compareGroups(schema.items, old, news.get(step)));
  for (const [step, value] of news) if (!olds.has(step)) note(parts, step, compareGroups(schema.items, [], value));
}

const hasParts = (schema: Schema, value: Json | undefined) =>
  Array.isArray(value)
    ? hasOwnedItems(schema) && value.length > 0
    : isObject(value) && hasOwnedKeys(schema) && hasKeys(value);

export function compare(schema: Schema, before: Json | undefined, after: Json | undefined): FieldChanges {
  if (before === after) return SAME;
  if (!hasParts(schema, after) && !hasParts(schema, before)) {
    if (after === undefined) return REMOVED;
    return equal(before, after) ? SAME : CHANGED;
  }
  const parts: Parts = { changed: [], removed: [] };
  if (hasOwnedItems(schema)) compareItems(schema, before, after, parts);
  else compareKeys(schema, isObject(before) ? before : NO_KEYS, isObject(after) ? after : NO_KEYS, parts);
  const { changed, removed } = parts;
  const retyped = schema.type === 'deduced' && after != null && before !== null && isObject(before) !== isObject(after);
  return { changed: nodeOf(before === undefined || retyped, changed), removed: nodeOf(after === undefined, removed) };
}

/**
 * The real server compares an atomic list as Go holds it, so one that was sent with an empty list or map inside differs
 * from the stored one. Gives the decoded `value` with each such list altered, so that it differs here too.
 */
export function withEmptyFieldsCounted(schema: Schema, value: Json, sent: Json | undefined): Json {
  if (!hasEmptyField(schema, sent)) return value;
  if (Array.isArray(value) && Array.isArray(sent)) {
    if (!hasOwnedItems(schema)) return [value, 'with an empty field'];
    return value.map((item, index) => withEmptyFieldsCounted(schema.items, item, sent[index]));
  }
  if (!isObject(value) || !isObject(sent)) return value;
  const entries = Object.entries(value).map(([key, part]) => [
    key,
    part && withEmptyFieldsCounted(childSchema(schema, key) ?? DEDUCED, part, own(sent, key)),
  ]);
  return Object.fromEntries(entries);
}

/** What applying a value claims: its leaves, its list items and its map keys, but not the structs that lead there. */
export function mentioned(schema: Schema, value: Json): FieldSet {
  const children: Children = [];
  if (Array.isArray(value) && hasOwnedItems(schema)) {
    for (const [step, [item = null]] of itemsByStep(schema, value)) {
      children.push([step, union(mentioned(schema.items, item), LEAF) ?? LEAF]);
    }
    return nodeOf(false, children);
  }
  if (!isObject(value) || !hasParts(schema, value)) return LEAF;
  for (const key in value) {
    const child = mentioned(childSchema(schema, key) ?? DEDUCED, value[key] ?? null);
    const claimed = schema.type === 'struct' && schema.fields.has(key) ? child : union(child, LEAF);
    if (claimed) children.push([fieldStep(key), claimed]);
  }
  return nodeOf(false, children);
}
