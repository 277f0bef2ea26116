// JSON into a Go struct and back: fields in Go's order, map keys sorted, unknown fields and zero values dropped.
import { hasFrozenPart, hasKeys, isObject, type Json, type JsonObject, setOwn, sortedKeys } from '../../json/json.ts';
import { type Layout, layoutOf, type Slot, slotAfter } from './layout.ts';
import { DecodeError, decodeScalar, wrongType, ZERO_SCALARS } from './scalars.ts';
import type { ListSchema, MapSchema, Schema, StructSchema } from './schema.ts';

export { DecodeError };

/** Each decoded value with an empty list or map somewhere in it, and which of its own keys were dropped. */
const heldEmpty = new WeakMap<object, readonly string[]>();

/** Whether an empty list or map was sent somewhere in this decoded value. Go holds it, though it writes none. */
export const wasSentAnEmpty = (value: unknown) => typeof value === 'object' && value !== null && heldEmpty.has(value);

/** Whether this very field was sent as an empty list or map. */
export const wasSentEmpty = (struct: object, field: string) => heldEmpty.get(struct)?.includes(field) ?? false;

const droppedKeys = (sent: Json, decoded: Json) =>
  isObject(sent) && isObject(decoded) ? Object.keys(sent).filter((key) => sent[key] && !(key in decoded)) : [];

function isEmpty(value: Json, type: Schema['type']): boolean {
  if (!value) return true;
  return type === 'list' ? (value as Json[]).length === 0 : type === 'map' && !hasKeys(value as JsonObject);
}

function isSortedText(map: JsonObject): boolean {
  let last = '';
  for (const key in map) {
    if (key < last || typeof map[key] !== 'string') return false;
    last = key;
  }
  return true;
}

class Decoder {
  /** The paths that were dropped. They are built only then: each level prefixes the entries that its child added. */
  readonly unknown: string[] = [];
  /** A request's body, as opposed to what is read from the store, where an empty list is a nil one. */
  private readonly isSent: boolean;
  private readonly reuses: boolean;
  private readonly settled: Json | undefined;
  private emptiesDropped = 0;
  /** A stack of the fields that have been read: for each struct that is still open, in Go's order. */
  private readonly slots: Slot[] = [];
  private readonly values: Json[] = [];
  private top = 0;

  constructor(isSent: boolean, reuses: boolean, settled?: Json) {
    this.isSent = isSent;
    this.reuses = reuses;
    this.settled = settled;
  }

  value(schema: Schema, json: Json): Json {
    if (json === null) return this.zero(schema);
    if (json === this.settled) return json;
    const before = this.emptiesDropped;
    let decoded: Json;
    try {
      if (schema.type === 'struct') decoded = this.struct(schema, json);
      else if (schema.type === 'map') decoded = this.map(schema, json);
      else if (schema.type === 'list') decoded = this.list(schema, json);
      else return schema.type === 'any' && this.reuses && !hasFrozenPart(json) ? json : decodeScalar(schema, json);
    } catch (error) {
      if (error instanceof DecodeError && error.mismatch) error.mismatch.type ??= schema.type;
      throw error;
    }
    if (this.emptiesDropped > before) heldEmpty.set(decoded, droppedKeys(json, decoded));
    return decoded;
  }

  private mayKeep(json: Json): boolean {
    return this.reuses && !Object.isFrozen(json);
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
    const layout = layoutOf(schema);
    const start = this.top;
    let previous: Slot | Layout = layout;
    let missing = layout.kept.length;
    let isSame = true;
    for (const key in json) {
      const slot = slotAfter(previous, key, layout);
      const given = json[key];
      const value = slot && given != null ? this.field(schema, slot, given) : undefined;
      if (slot) previous = slot;
      else if (given !== undefined) this.unknown.push(`.${key}`);
      const isInOrder = slot && value !== undefined && this.push(slot, value, start);
      if (!isInOrder || value !== given) isSame = false;
      else if (slot.kept) missing--;
    }
    const struct = isSame && missing === 0 && this.mayKeep(json) ? json : this.assemble(layout, start);
    this.top = start;
    return struct;
  }

  /** Says whether the field comes after the others of its struct, which lie from `start` up. */
  private push(slot: Slot, value: Json, start: number): boolean {
    const { slots, values } = this;
    let at = this.top;
    for (; at > start && slots[at - 1]!.index > slot.index; at--) {
      slots[at] = slots[at - 1]!;
      values[at] = values[at - 1]!;
    }
    slots[at] = slot;
    values[at] = value;
    return at === this.top++;
  }

  /** Merges the fields that were read with those that are written anyway. */
  private assemble({ kept }: Layout, start: number): JsonObject {
    const { slots, values, top } = this;
    const struct: JsonObject = {};
    for (let at = start, next = 0; at < top || next < kept.length;) {
      const slot = at < top ? slots[at] : undefined;
      const due = next < kept.length ? kept[next] : undefined;
      if (slot && (!due || slot.index <= due.index)) {
        struct[slot.name] = values[at++];
        if (slot === due) next++;
      } else if (due) {
        struct[due.name] = due.pointer ? null : this.zero(due.schema);
        next++;
      }
    }
    return struct;
  }

  private map({ values, goName }: MapSchema, json: Json): JsonObject {
    if (!isObject(json)) throw wrongType(json, goName);
    if (values.type === 'string' && this.mayKeep(json) && isSortedText(json)) return json;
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
    const list = json.map((item, index) => {
      const before = this.unknown.length;
      const decoded = this.value(items, item);
      if (this.unknown.length > before) this.prefix(before, `[${index}]`);
      return decoded;
    });
    return this.mayKeep(json) && list.every((item, index) => item === json[index]) ? json : list;
  }
}

function run(schema: Schema, json: Json, unknownFields: string[] | undefined, reuses: boolean, settled?: Json): Json {
  const decoder = new Decoder(unknownFields !== undefined, reuses, settled);
  const decoded = decoder.value(schema, json);
  for (const path of decoder.unknown) unknownFields?.push(path.replace(/^\./, ''));
  return decoded;
}

/**
 * A changeable copy as Go would hold it. May throw a `DecodeError`. For a request's body, pass `unknownFields` to
 * collect the paths that are dropped. Without it, the value is read as from the store.
 */
export const decode = (schema: Schema, json: Json, unknownFields?: string[]) => run(schema, json, unknownFields, false);

/** As `decode`, but a part that is already as Go would hold it is not copied, unless it is frozen. `settled` is not even read. */
export const adopt = (schema: Schema, json: Json, unknownFields?: string[], settled?: Json) =>
  run(schema, json, unknownFields, true, settled);
