// The structure of a kind: what decoding, strategic merge and field ownership walk.
import type { Json } from '../../json/json.ts';

export type Schema = StructSchema | MapSchema | ListSchema | ScalarSchema;

interface Named {
  /** As Go's decoder names the type in its complaints. */
  readonly goName: string;
}

export interface StructSchema extends Named {
  readonly type: 'struct';
  /** Its name in the generated table, for a built-in type. */
  readonly name?: string;
  /** In wire order. Embedded structs are flattened. */
  readonly fields: ReadonlyMap<string, Field>;
  /** The schema of keys that are not fields, where a custom resource keeps them. */
  readonly others?: Schema;
  /** One manager owns it as a whole. */
  readonly atomic: boolean;
}

export interface MapSchema extends Named {
  readonly type: 'map';
  readonly values: Schema;
  readonly atomic: boolean;
}

export interface ListSchema extends Named {
  readonly type: 'list';
  readonly items: Schema;
  readonly listType: 'atomic' | 'set' | 'map';
  /** The fields that tell the items of a `map` list apart. */
  readonly keys: readonly string[];
}

export type ScalarType =
  | 'string'
  | 'bool'
  | 'int32'
  | 'int64'
  | 'float64'
  | 'bytes'
  | 'time'
  | 'microTime'
  | 'quantity'
  | 'intOrString'
  /** Any JSON, owned as a whole. */
  | 'any'
  /** Any JSON; the keys of its objects are owned one by one. */
  | 'deduced';

export interface ScalarSchema extends Named {
  readonly type: ScalarType;
}

export interface Field {
  readonly name: string;
  readonly schema: Schema;
  /** Stands in for a missing key of a `map` list's item. */
  readonly default?: Json;
  /** A Go pointer: its zero value is kept, and only `null` means unset. */
  readonly pointer?: boolean;
  /** Sent even when it is zero. */
  readonly always?: boolean;
  readonly omitZero?: boolean;
  readonly required?: boolean;
  readonly enum?: readonly string[];
  readonly patchStrategy?: string;
  readonly patchMergeKey?: string;
  /** Its protobuf field number, after those of the structs that it is embedded through. */
  readonly numbers?: readonly number[];
}

export const DEDUCED: ScalarSchema = { type: 'deduced', goName: 'interface {}' };

/** The schema of what an object holds under a key, or `undefined` if it has no such field. */
export function childSchema(schema: Schema, key: string): Schema | undefined {
  if (schema.type === 'struct') return schema.fields.get(key)?.schema ?? schema.others;
  if (schema.type === 'map') return schema.values;
  return schema.type === 'deduced' ? schema : undefined;
}
