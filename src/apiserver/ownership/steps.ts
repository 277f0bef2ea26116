// How a value is divided for ownership, and what its parts are called.
import { print, quote } from '../../go/print.ts';
import { groupBy } from '../../json/group-by.ts';
import { isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import type { ListSchema, Schema } from '../schema/schema.ts';

/** Whether the keys of an object here are owned one by one. */
export const hasOwnedKeys = (schema: Schema) =>
  schema.type === 'deduced' || ((schema.type === 'struct' || schema.type === 'map') && !schema.atomic);

export const hasOwnedItems = (schema: Schema): schema is ListSchema =>
  schema.type === 'list' && schema.listType !== 'atomic';

/** The keys that an item has, or gets by default. */
export function keysOf({ keys, items }: ListSchema, item: Json): JsonObject {
  const found: JsonObject = {};
  for (const key of keys.toSorted()) {
    const given = isObject(item) ? own(item, key) : undefined;
    found[key] = given === undefined && items.type === 'struct' ? items.fields.get(key)?.default : given;
  }
  return found;
}

export const itemStep = (schema: ListSchema, item: Json) =>
  schema.listType === 'set' ? `v:${printJson(item)}` : `k:${printJson(keysOf(schema, item))}`;

/** A list's items by step. A step has several when the list repeats a key, which only an update can cause. */
export const itemsByStep = (schema: ListSchema, list: Json | undefined) =>
  groupBy(Array.isArray(list) ? list : [], (item) => itemStep(schema, item));

const show = (value: unknown) => (typeof value === 'string' ? quote(value) : value === null ? 'null' : print(value));

/** As messages print it: `.name`, `[name="a"]` or `[="a"]`. */
export function stepLabel(step: string): string {
  const rest = step.slice(2);
  if (step.startsWith('f:')) return `.${rest}`;
  if (step.startsWith('i:')) return `[${rest}]`;
  const value = readJson(rest);
  if (step.startsWith('v:') || !isObject(value)) return `[=${show(value)}]`;
  return `[${Object.entries(value)
    .map(([key, each]) => `${key}=${show(each)}`)
    .join(',')}]`;
}

export const pathLabel = (steps: readonly string[]) => steps.map(stepLabel).join('');
