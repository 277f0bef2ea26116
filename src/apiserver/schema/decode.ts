// JSON into a Go struct and back: fields in Go's order, map keys sorted, unknown fields and zero values dropped.
import { isObject, type Json, type JsonObject, setOwn, sortedKeys } from '../json.ts';
import { DecodeError, decodeScalar, wrongType, ZERO_SCALARS } from './scalars.ts';
import type { Field, MapSchema, Schema, StructSchema } from './schema.ts';

export { DecodeError };

interface Slot {
  readonly index: number;
  readonly field: Field;
  /** Written even when nothing was sent. */
  readonly kept: boolean;
}

interface Layout {
  readonly slots: readonly Slot[];
  readonly byName: ReadonlyMap<string, Slot>;
}

/** Go's `omitempty` has no effect on a struct, and these are structs there. */
const STRUCT_TYPES = new Set(['struct', 'time', 'microTime', 'quantity', 'intOrString', 'any']);
const layouts = new WeakMap<StructSchema['fields'], Layout>();

const heldEmpty = new WeakSet<object>();
let emptiesDropped = 0;

/** Whether an empty list or map was sent somewhere in this decoded value. Go holds it, though it writes none. */
export const wasSentAnEmpty = (value: unknown) => typeof value === 'object' && value !== null && heldEmpty.has(value);

function layoutOf({ fields }: StructSchema): Layout {
  let layout = layouts.get(fields);
  if (layout) return layout;
  const slots = [...fields.values()].map((field, index) => {
    const isStruct = !field.pointer && STRUCT_TYPES.has(field.schema.type);
    return { index, field, kept: !field.omitZero && (field.always === true || isStruct) };
  });
  layout = { slots, byName: new Map(slots.map((slot) => [slot.field.name, slot])) };
  layouts.set(fields, layout);
  return layout;
}

function zeroOf(schema: Schema): Json {
  if (schema.type === 'struct') return decodeStruct(schema, {}, undefined);
  return schema.type === 'map' || schema.type === 'list' ? null : ZERO_SCALARS[schema.type];
}

function isEmpty(value: Json, { type }: Schema): boolean {
  if (!value) return true;
  if (Array.isArray(value)) return type === 'list' && value.length === 0;
  return type === 'map' && Object.keys(value).length === 0;
}

/** Paths are only built for what was dropped: each level prefixes the entries that its child added. */
function prefix(unknown: string[], from: number, step: string): void {
  for (let i = from; i < unknown.length; i++) unknown[i] = step + unknown[i];
}

function decodeStruct(schema: StructSchema, json: JsonObject, unknown: string[] | undefined): JsonObject {
  const { slots, byName } = layoutOf(schema);
  // oxlint-disable-next-line unicorn/no-new-array -- It is filled out of order, and would otherwise grow several times.
  const values = new Array<Json | undefined>(slots.length);
  for (const key in json) {
    const slot = byName.get(key);
    const value = json[key];
    if (!slot && value !== undefined) unknown?.push(`.${key}`);
    if (!slot || value == null) continue;
    const { field, kept, index } = slot;
    const before = unknown?.length ?? 0;
    try {
      const decoded = decodeValue(field.schema, value, unknown);
      const keepsEmpty = kept && (unknown !== undefined || field.schema.type !== 'list');
      if (keepsEmpty || (field.pointer ? decoded !== null : !isEmpty(decoded, field.schema))) values[index] = decoded;
      else if (unknown && decoded) emptiesDropped++;
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      throw error.within(schema.goName.slice(schema.goName.indexOf('.') + 1), [key]);
    }
    if (unknown && unknown.length > before) prefix(unknown, before, `.${key}`);
  }
  const struct: JsonObject = {};
  for (const { index, field, kept } of slots) {
    const value = values[index];
    if (value !== undefined) struct[field.name] = value;
    else if (kept) struct[field.name] = field.pointer ? null : zeroOf(field.schema);
  }
  return struct;
}

function decodeMap({ values }: MapSchema, json: JsonObject, unknown: string[] | undefined): JsonObject {
  const map: JsonObject = {};
  for (const key of sortedKeys(json)) {
    const [value, before] = [json[key], unknown?.length ?? 0];
    const isStoredEmpty = value === null && !unknown && values.type === 'bytes';
    if (value !== undefined) setOwn(map, key, isStoredEmpty ? '' : decodeValue(values, value, unknown));
    if (unknown && unknown.length > before) prefix(unknown, before, `.${key}`);
  }
  return map;
}

function decodeValue(schema: Schema, value: Json, unknown: string[] | undefined): Json {
  try {
    const before = emptiesDropped;
    const decoded = value === null ? zeroOf(schema) : decodeSent(schema, value, unknown);
    if (emptiesDropped > before) heldEmpty.add(decoded as object);
    return decoded;
  } catch (error) {
    if (error instanceof DecodeError && error.mismatch) error.mismatch.type ??= schema.type;
    throw error;
  }
}

function decodeSent(schema: Schema, value: Json, unknown: string[] | undefined): Json {
  if (schema.type === 'list') {
    if (!Array.isArray(value)) throw wrongType(value, schema.goName);
    return value.map((item, index) => {
      const before = unknown?.length ?? 0;
      const decoded = decodeValue(schema.items, item, unknown);
      if (unknown && unknown.length > before) prefix(unknown, before, `[${index}]`);
      return decoded;
    });
  }
  if (schema.type !== 'struct' && schema.type !== 'map') return decodeScalar(schema, value);
  if (!isObject(value)) throw wrongType(value, schema.goName);
  return schema.type === 'struct' ? decodeStruct(schema, value, unknown) : decodeMap(schema, value, unknown);
}

/**
 * A changeable copy as Go would hold it. May throw a `DecodeError`. For a request's body, pass `unknownFields` to
 * collect the paths that are dropped. Without it, the value is read as from the store, where an empty list is a nil one.
 */
export function decode(schema: Schema, json: Json, unknownFields?: string[]): Json {
  const unknown: string[] | undefined = unknownFields && [];
  const decoded = decodeValue(schema, json, unknown);
  for (const path of unknown ?? []) unknownFields?.push(path.replace(/^\./, ''));
  return decoded;
}
