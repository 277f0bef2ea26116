// JSON into a Go struct and back: fields in Go's order, map keys sorted, unknown fields and zero values dropped.
import { hasKeys, isObject, type Json, type JsonObject, setOwn, sortedKeys } from '../json.ts';
import { DecodeError, decodeScalar, wrongType, ZERO_SCALARS } from './scalars.ts';
import type { ListSchema, MapSchema, Schema, StructSchema } from './schema.ts';

export { DecodeError };

interface Slot {
  readonly index: number;
  readonly name: string;
  readonly schema: Schema;
  readonly type: Schema['type'];
  readonly pointer: boolean;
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

/** Whether an empty list or map was sent somewhere in this decoded value. Go holds it, though it writes none. */
export const wasSentAnEmpty = (value: unknown) => typeof value === 'object' && value !== null && heldEmpty.has(value);

function layoutOf({ fields }: StructSchema): Layout {
  let layout = layouts.get(fields);
  if (layout) return layout;
  const slots = [...fields.values()].map(({ name, schema, pointer = false, omitZero, always }, index): Slot => {
    const isStruct = !pointer && STRUCT_TYPES.has(schema.type);
    return { index, name, schema, type: schema.type, pointer, kept: !omitZero && (always === true || isStruct) };
  });
  layout = { slots, byName: new Map(slots.map((slot) => [slot.name, slot])) };
  layouts.set(fields, layout);
  return layout;
}

function isEmpty(value: Json, type: Schema['type']): boolean {
  if (!value) return true;
  return type === 'list' ? (value as Json[]).length === 0 : type === 'map' && !hasKeys(value as JsonObject);
}

class Decoder {
  /** The paths that were dropped. They are built only then: each level prefixes the entries that its child added. */
  readonly unknown: string[] = [];
  /** A request's body, as opposed to what is read from the store, where an empty list is a nil one. */
  private readonly isSent: boolean;
  private emptiesDropped = 0;

  constructor(isSent: boolean) {
    this.isSent = isSent;
  }

  value(schema: Schema, json: Json): Json {
    if (json === null) return this.zero(schema);
    const before = this.emptiesDropped;
    let decoded: Json;
    try {
      if (schema.type === 'struct') decoded = this.struct(schema, json);
      else if (schema.type === 'map') decoded = this.map(schema, json);
      else if (schema.type === 'list') decoded = this.list(schema, json);
      else return decodeScalar(schema, json);
    } catch (error) {
      if (error instanceof DecodeError && error.mismatch) error.mismatch.type ??= schema.type;
      throw error;
    }
    if (this.emptiesDropped > before) heldEmpty.add(decoded);
    return decoded;
  }

  private zero(schema: Schema): Json {
    if (schema.type === 'struct') return this.struct(schema, {});
    return schema.type === 'map' || schema.type === 'list' ? null : ZERO_SCALARS[schema.type];
  }

  private prefix(from: number, step: string): void {
    for (let i = from; i < this.unknown.length; i++) this.unknown[i] = step + this.unknown[i];
  }

  /** Gives nothing where the field is then left out, or left at its zero value. */
  private field(owner: StructSchema, { name, schema, type, pointer, kept }: Slot, json: Json): Json | undefined {
    if (type === 'string' && typeof json === 'string') return json || pointer ? json : undefined;
    const before = this.unknown.length;
    let decoded: Json;
    try {
      decoded = this.value(schema, json);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      throw error.within(owner.goName.slice(owner.goName.indexOf('.') + 1), [name]);
    }
    if (this.unknown.length > before) this.prefix(before, `.${name}`);
    if (kept && (this.isSent || type !== 'list')) return decoded;
    if (pointer ? decoded !== null : !isEmpty(decoded, type)) return decoded;
    if (this.isSent && decoded) this.emptiesDropped++;
    return undefined;
  }

  private struct(schema: StructSchema, json: Json): JsonObject {
    if (!isObject(json)) throw wrongType(json, schema.goName);
    const { slots, byName } = layoutOf(schema);
    // oxlint-disable-next-line unicorn/no-new-array -- It is filled out of order, and would otherwise grow several times.
    const values = new Array<Json | undefined>(slots.length);
    for (const key in json) {
      const slot = byName.get(key);
      const given = json[key];
      if (slot && given != null) values[slot.index] = this.field(schema, slot, given);
      else if (!slot && given !== undefined) this.unknown.push(`.${key}`);
    }
    const struct: JsonObject = {};
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index]!;
      const value = values[index];
      if (value !== undefined) struct[slot.name] = value;
      else if (slot.kept) struct[slot.name] = slot.pointer ? null : this.zero(slot.schema);
    }
    return struct;
  }

  private map({ values, goName }: MapSchema, json: Json): JsonObject {
    if (!isObject(json)) throw wrongType(json, goName);
    const map: JsonObject = {};
    for (const key of sortedKeys(json)) {
      const given = json[key];
      const before = this.unknown.length;
      const isStoredEmpty = given === null && !this.isSent && values.type === 'bytes';
      if (given !== undefined) setOwn(map, key, isStoredEmpty ? '' : this.value(values, given));
      if (this.unknown.length > before) this.prefix(before, `.${key}`);
    }
    return map;
  }

  private list({ items, goName }: ListSchema, json: Json): Json[] {
    if (!Array.isArray(json)) throw wrongType(json, goName);
    return json.map((item, index) => {
      const before = this.unknown.length;
      const decoded = this.value(items, item);
      if (this.unknown.length > before) this.prefix(before, `[${index}]`);
      return decoded;
    });
  }
}

/**
 * A changeable copy as Go would hold it. May throw a `DecodeError`. For a request's body, pass `unknownFields` to
 * collect the paths that are dropped. Without it, the value is read as from the store.
 */
export function decode(schema: Schema, json: Json, unknownFields?: string[]): Json {
  const decoder = new Decoder(unknownFields !== undefined);
  const decoded = decoder.value(schema, json);
  for (const path of decoder.unknown) unknownFields?.push(path.replace(/^\./, ''));
  return decoded;
}
