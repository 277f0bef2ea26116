// What an apply does to values: merge what is applied, and prune what was let go. Neither changes its arguments.
import { isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';
import { childSchema, DEDUCED, type ListSchema, type Schema } from '../schema/schema.ts';
import { type FieldSet, isMember } from './field-set.ts';
import { hasOwnedItems, hasOwnedKeys, itemsByStep, itemStep } from './steps.ts';

/** Applied items come in the applied order. The others keep their place before the next item that both lists have. */
function mergeItems(schema: ListSchema, live: Json[], applied: Json[]): Json[] {
  const [stored, wanted] = [itemsByStep(schema, live), itemsByStep(schema, applied)];
  const shared = [...wanted.keys()].filter((step) => stored.has(step)).reverse();
  const pending = live.toReversed();
  const merged: Json[] = [];
  const keepUpTo = (stop: string | undefined) => {
    for (let item = pending.at(-1); item !== undefined; pending.pop(), item = pending.at(-1)) {
      const step = itemStep(schema, item);
      if (step === stop) return;
      if (!wanted.has(step)) merged.push(item);
    }
  };
  for (const [step, [item = null]] of wanted) {
    keepUpTo(shared.at(-1));
    const [old, repeat] = stored.get(step) ?? [];
    merged.push(merge(schema.items, repeat === undefined ? old : undefined, item));
    if (old !== undefined) shared.pop();
  }
  keepUpTo(undefined);
  return merged;
}

export function merge(schema: Schema, live: Json | undefined, applied: Json): Json {
  if (Array.isArray(live) && live.length > 0 && hasOwnedItems(schema)) {
    return mergeItems(schema, live, Array.isArray(applied) ? applied : []);
  }
  if (!isObject(live) || !hasOwnedKeys(schema)) return applied;
  if (!isObject(applied)) return applied === null && Object.keys(live).length > 0 ? live : applied;
  const merged = { ...live };
  for (const key in applied) {
    setOwn(merged, key, merge(childSchema(schema, key) ?? DEDUCED, own(live, key), applied[key] ?? null));
  }
  return merged;
}

/**
 * Drops what is in `released` and not in `owned`. A struct's field counts as in a set when anything under it is; an
 * item or a map key only when it is a member itself. A container that is emptied becomes `null`.
 */
export function prune(schema: Schema, value: Json, released: FieldSet, owned: FieldSet): Json {
  if (!released) return value;
  const goes = (step: string, isField: boolean) =>
    isField ? released[step] && !owned?.[step] : isMember(released[step]) && !isMember(owned?.[step]);
  if (Array.isArray(value) && hasOwnedItems(schema)) {
    const items = value.flatMap((item) => {
      const step = itemStep(schema, item);
      return goes(step, false) ? [] : [prune(schema.items, item, released[step], owned?.[step])];
    });
    return items.length === 0 && value.length > 0 ? null : items;
  }
  if (!isObject(value) || !hasOwnedKeys(schema)) return value;
  const kept: JsonObject = {};
  for (const key in value) {
    const step = `f:${key}`;
    const part = value[key];
    if (part === undefined || goes(step, schema.type === 'struct' && schema.fields.has(key))) continue;
    setOwn(kept, key, prune(childSchema(schema, key) ?? DEDUCED, part, released[step], owned?.[step]));
  }
  return Object.keys(kept).length === 0 && Object.keys(value).length > 0 ? null : kept;
}
