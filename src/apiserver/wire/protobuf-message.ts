// Reads a protobuf message as the JSON that the same object would have been sent as.
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { base64 } from '@scure/base';
import { type Json, type JsonObject, setOwn } from '../../json/json.ts';
import { exactInteger, readJson } from '../../json/text.ts';
import { MAX_DEPTH } from '../body/json-text.ts';
import { timestamp } from '../object.ts';
import { structNamed } from '../schema/built-in.ts';
import { decode } from '../schema/decode.ts';
import type { ListSchema, MapSchema, ScalarType, Schema, StructSchema } from '../schema/schema.ts';

/** A varint, a double, or the bytes of a string or a message. */
type Value = bigint | number | Uint8Array;

const EMPTY = new Uint8Array();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A message's values by field number, before a schema gives them a meaning. */
export class Message {
  readonly #values = new Map<number, Value[]>();
  readonly #depth: number;

  constructor(bytes: Uint8Array, depth = 0) {
    if (depth > MAX_DEPTH) throw new Error(`exceeded max depth of ${MAX_DEPTH}`);
    this.#depth = depth;
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
      const [number, type] = reader.tag();
      if (!this.#values.has(number)) this.#values.set(number, []);
      const values = this.all(number);
      if (type === WireType.Varint) values.push(BigInt(reader.int64()));
      else if (type === WireType.Bit64) values.push(reader.double());
      else if (type === WireType.LengthDelimited) values.push(reader.bytes());
      else reader.skip(type, number);
    }
  }

  all(number: number): Value[] {
    return this.#values.get(number) ?? [];
  }

  /** Where a field is sent twice, the last counts. */
  last(number: number): Value | undefined {
    return this.all(number).at(-1);
  }

  open(value: Value | undefined): Message {
    return new Message(bytesOf(value), this.#depth + 1);
  }
}

export function bytesOf(value: Value | undefined = EMPTY): Uint8Array {
  if (typeof value !== 'object') throw new Error('proto: wrong wireType: a number in place of a string or a message');
  return value;
}

function numberOf(value: Value | undefined = 0): number {
  if (typeof value === 'object') throw new Error('proto: wrong wireType: a string or a message in place of a number');
  return Number(value);
}

export const textOf = (value: Value | undefined) => decoder.decode(bytesOf(value));

function timeOf(time: Message, precise: boolean): Json {
  if (time.last(1) === undefined) return null;
  const seconds = timestamp(numberOf(time.last(1)) * 1000);
  const micros = String(Math.floor(numberOf(time.last(2)) / 1000)).padStart(6, '0');
  return precise ? seconds.replace('Z', `.${micros}Z`) : seconds;
}

function scalarOf(type: ScalarType, value: Value | undefined, parent: Message): Json {
  if (type === 'string') return textOf(value);
  if (type === 'bytes') return base64.encode(bytesOf(value));
  if (type === 'bool') return numberOf(value) !== 0;
  if (type === 'int64' && typeof value === 'bigint') return exactInteger(value);
  if (type === 'int32' || type === 'int64' || type === 'float64') return numberOf(value);
  const message = parent.open(value);
  if (type === 'time' || type === 'microTime') return timeOf(message, type === 'microTime');
  if (type === 'quantity') return textOf(message.last(1)) || '0';
  if (type === 'intOrString') return message.last(1) ? textOf(message.last(3)) : numberOf(message.last(2));
  return readJson(textOf(message.last(1)) || 'null');
}

function listOf({ items }: ListSchema, values: Value[], parent: Message): Json[] {
  const isNumeric = items.type === 'int32' || items.type === 'int64';
  return values.flatMap((value) => {
    if (!isNumeric || typeof value !== 'object') return [valueOf(items, value, parent)];
    const packed: Json[] = [];
    for (const reader = new BinaryReader(value); reader.pos < reader.len;)
      packed.push(exactInteger(BigInt(reader.int64())));
    return packed;
  });
}

function mapOf({ values }: MapSchema, entries: Value[], parent: Message): JsonObject {
  const map: JsonObject = {};
  for (const entry of entries.map((value) => parent.open(value))) {
    setOwn(map, textOf(entry.last(1)), valueOf(values, entry.last(2), entry));
  }
  return map;
}

function valueOf(schema: Schema, value: Value | undefined, parent: Message): Json {
  if (schema.type === 'struct') return structOf(schema, parent.open(value));
  if (schema.type !== 'list' && schema.type !== 'map') return scalarOf(schema.type, value, parent);
  // Protobuf cannot nest repeated fields, so the inner one is wrapped in a message of its own.
  const wrapper = parent.open(value);
  return fieldOf(schema, wrapper.all(1), wrapper);
}

function fieldOf(schema: Schema, values: Value[], parent: Message): Json {
  if (schema.type === 'list') return listOf(schema, values, parent);
  return schema.type === 'map' ? mapOf(schema, values, parent) : valueOf(schema, values.at(-1), parent);
}

const CRD_SCHEMA = 'apiextensions.v1.JSONSchemaProps';

/** These fields of a CRD's schema are unions in protobuf, although the table knows them only as any JSON. */
function unionOf(name: string, union: Message): Json | undefined {
  const type = structNamed(CRD_SCHEMA);
  // The server keeps such JSON as it comes, so the zero values that protobuf always sends are dropped here.
  const schemas = (number: number) => union.all(number).map((value) => decode(type, valueOf(type, value, union)));
  if (name === 'items') return schemas(1)[0] ?? schemas(2);
  if (name === 'additionalProperties' || name === 'additionalItems') return schemas(2)[0] ?? Boolean(union.last(1));
  return undefined;
}

export function structOf(schema: StructSchema, message: Message): JsonObject {
  const object: JsonObject = {};
  for (const { name, numbers = [], schema: type } of schema.fields.values()) {
    const holder = numbers.slice(0, -1).reduce((outer, number) => outer.open(outer.last(number)), message);
    const values = holder.all(numbers.at(-1) ?? 0);
    if (values.length === 0) continue;
    const isUnion = schema.name === CRD_SCHEMA && type.type === 'any';
    object[name] = (isUnion ? unionOf(name, holder.open(values.at(-1))) : undefined) ?? fieldOf(type, values, holder);
  }
  return object;
}
