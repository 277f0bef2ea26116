// JSON into a Go struct and back: fields in Go's order, map keys sorted, unknown fields and zero values dropped.
import { hasKeys, isObject, type Json, type JsonObject, own, setOwn, sortedKeys } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import { DecodeError, decodeScalar, wrongType, ZERO_SCALARS } from './scalars.ts';
import type { ListSchema, MapSchema, Schema, StructSchema } from './schema.ts';

export { DecodeError };

/** A struct's field, as the decoder needs it. */
interface Slot {
  /** Its place in Go's order. */
  readonly index: number;
  readonly name: string;
  readonly schema: Schema;
  readonly pointer: boolean;
  /** Written even when nothing was sent. */
  readonly kept: boolean;
}

/** Go's `omitempty` has no effect on a struct, and these are structs there. */
const STRUCT_TYPES = new Set(['struct', 'time', 'microTime', 'quantity', 'intOrString', 'any']);

const layoutOf = rememberingObjects(({ fields }: StructSchema) => {
  const slots = [...fields.values()].map(({ name, schema, pointer = false, omitZero, always }, index): Slot => {
    const kept = !omitZero && (always === true || (!pointer && STRUCT_TYPES.has(schema.type)));
    return { index, name, schema, pointer, kept };
  });
  return { slots, byName: new Map(slots.map((slot) => [slot.name, slot])) };
});

function isEmpty(value: Json, { type }: Schema): boolean {
  if (!value) return true;
  return type === 'list' ? (value as Json[]).length === 0 : type === 'map' && !hasKeys(value as JsonObject);
}

class Decoder {
  /** The paths that were dropped. They are built only then: each level prefixes the entries that its child added. */
  readonly unknown: string[] = [];
  /** A request's body, as opposed to what is read from the store, where an empty list is a nil one. */
  private readonly isSent: boolean;

  constructor(isSent: boolean) {
    this.isSent = isSent;
  }

  value(schema: Schema, json: Json): Json {
    if (json === null) return this.zero(schema);
    try {
      if (schema.type === 'struct') return this.struct(schema, json);
      if (schema.type === 'map') return this.map(schema, json);
      return schema.type === 'list' ? this.list(schema, json) : decodeScalar(schema, json);
    } catch (error) {
      if (error instanceof DecodeError && error.mismatch) error.mismatch.type ??= schema.type;
      throw error;
    }
  }

  private zero(schema: Schema): Json {
    if (schema.type === 'struct') return this.struct(schema, {});
    return schema.type === 'map' || schema.type === 'list' ? null : ZERO_SCALARS[schema.type];
  }

  private prefix(from: number, step: string): void {
    for (let i = from; i < this.unknown.length; i++) this.unknown[i] = step + this.unknown[i];
  }

  /** Gives nothing where the field is then left out, or left at its zero value. */
  private field(owner: StructSchema, { name, schema, pointer, kept }: Slot, json: Json): Json | undefined {
    if (typeof json === 'string' && schema.type === 'string') return json || pointer ? json : undefined;
    const before = this.unknown.length;
    let decoded: Json;
    try {
      decoded = this.value(schema, json);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      throw error.within(owner.goName.slice(owner.goName.indexOf('.') + 1), [name]);
    }
    if (this.unknown.length > before) this.prefix(before, `.${name}`);
    if (kept && (this.isSent || schema.type !== 'list')) return decoded;
    const isUnset = pointer ? decoded === null : isEmpty(decoded, schema);
    return isUnset ? undefined : decoded;
  }

  /** Fields are read in the order that they were sent, which decides the first complaint, and written in Go's. */
  private struct(schema: StructSchema, json: Json): JsonObject {
    if (!isObject(json)) throw wrongType(json, schema.goName);
    const { slots, byName } = layoutOf(schema);
    const values = slots.map((): Json | undefined => undefined);
    for (const key in json) {
      const given = json[key];
      if (given === undefined) continue;
      const slot = byName.get(key);
      if (!slot) this.unknown.push(`.${key}`);
      else if (given !== null) values[slot.index] = this.field(schema, slot, given);
    }
    const struct: JsonObject = {};
    for (const slot of slots) {
      const value = values[slot.index];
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

/**
 * Whether a value that was sent has, at any depth, a field with an empty list or map in it. Decoding drops that field.
 * Go holds it until the object is stored, so that to Go the value differs from the stored one.
 */
export function hasEmptyField(schema: Schema, sent: Json | undefined): boolean {
  if (Array.isArray(sent)) return schema.type === 'list' && sent.some((item) => hasEmptyField(schema.items, item));
  if (!isObject(sent)) return false;
  if (schema.type === 'map') return Object.values(sent).some((value) => hasEmptyField(schema.values, value));
  if (schema.type !== 'struct') return false;
  const { byName } = layoutOf(schema);
  for (const key in sent) {
    const value = own(sent, key);
    const slot = typeof value === 'object' && value !== null && byName.get(key);
    if (!slot) continue;
    const isDropped = !slot.kept && !slot.pointer && isEmpty(value, slot.schema);
    if (isDropped || hasEmptyField(slot.schema, value)) return true;
  }
  return false;
}
