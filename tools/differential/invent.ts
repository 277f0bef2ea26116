// Values made up from a schema, for the fields that no sample has.
import type { Schema } from '../../src/apiserver/index.ts';
import { rememberingObjects } from '../../src/json/remember.ts';
import type { Field, ScalarType, StructSchema } from '../../src/apiserver/schema/schema.ts';
import type { Json, JsonObject } from '../../src/json/json.ts';
import type { Dice } from './dice.ts';

export const STRINGS = ['', 'other', 'web', 'Not Valid!', '-dash', 'a.b/c', 'x'.repeat(64), '5', '200%', '../up'];
export const NUMBERS = [-1, 0, 1, 2, 7, 101, 70_000];

const ANY: readonly Json[] = ['web', 1, true, {}, { a: 'b' }, ['a']];
const SCALARS: Record<ScalarType, readonly Json[]> = {
  string: [...STRINGS, ...Array<string>(10).fill('web'), '/path', 'example.com/web', '192.0.2.1'],
  bool: [true, true, false],
  int32: [...NUMBERS, 1, 1, 30],
  int64: [...NUMBERS, 1, 1, 30],
  float64: [-1, 0, 0.5, 3],
  bytes: ['', 'dGV4dA=='],
  time: ['2001-01-01T00:00:00Z'],
  microTime: ['2001-01-01T00:00:00.000000Z'],
  quantity: ['1', '100m', '1Gi', '0', '-1'],
  intOrString: [0, 1, 80, -1, 'web', '50%'],
  any: ANY,
  deduced: ANY,
};
const MAP_KEYS = ['web', 'cpu', 'memory', 'storage', 'example.com/web', 'bad key!'];
/** How many of a struct's optional fields are given, on average. */
const OPTIONAL_FIELDS = 2;
const DEEPEST = 3;

/** Of an object itself. Its versions differ between the two servers. */
const IDENTITY = ['apiVersion', 'kind', 'name', 'resourceVersion', 'managedFields'];
/** A default class would reach other sequences, and these volume sources are not checked beyond their required fields. */
const LEFT_OUT =
  'globalDefault azureDisk azureFile cephfs cinder fc flexVolume flocker glusterfs iscsi quobyte rbd scaleIO storageos gcePersistentDisk awsElasticBlockStore'.split(
    ' ',
  );

const fieldsOf = ({ name, fields }: StructSchema) =>
  [...fields.values()].filter((field) => {
    const isObjectOrMeta = name === 'meta.v1.ObjectMeta' || fields.has('metadata');
    return !LEFT_OUT.includes(field.name) && !(isObjectOrMeta && IDENTITY.includes(field.name));
  });

/** The fields that lead to one field. Lists on the way take no step. */
export type Trail = readonly Field[];

function trailsUnder(schema: Schema, around: readonly Schema[]): Trail[] {
  if (schema.type === 'list') return trailsUnder(schema.items, around);
  if (schema.type !== 'struct' || around.includes(schema)) return [];
  const below = (field: Field) => trailsUnder(field.schema, [...around, schema]).map((rest) => [field, ...rest]);
  return fieldsOf(schema).flatMap((field) => [[field], ...below(field)]);
}

export const trailsIn = rememberingObjects((schema: Schema) => trailsUnder(schema, []));

function inventStruct(dice: Dice, schema: StructSchema, [wanted, ...rest]: Trail, depth: number): JsonObject {
  const fields = fieldsOf(schema);
  const odds = depth < DEEPEST ? Math.min(wanted ? 25 : 60, (100 * OPTIONAL_FIELDS) / fields.length) : 0;
  const given = fields.filter((field) => field === wanted || dice.chance(field.required || field.always ? 92 : odds));
  return Object.fromEntries(
    given.map((field) => [field.name, invent(dice, field, field === wanted ? rest : [], depth + 1)]),
  );
}

/** The value has the field that `trail` leads to. */
export function invent(dice: Dice, field: Pick<Field, 'schema' | 'enum'>, trail: Trail, depth = 0): Json {
  const { schema } = field;
  const some = (inner: Schema) =>
    Array.from({ length: dice.pick([1, 1, 1, 2]) }, () => invent(dice, { ...field, schema: inner }, trail, depth));
  if (schema.type === 'struct') return inventStruct(dice, schema, trail, depth);
  if (schema.type === 'list') return some(schema.items);
  if (schema.type === 'map')
    return Object.fromEntries(some(schema.values).map((value) => [dice.pick(MAP_KEYS), value]));
  return dice.pick(field.enum && dice.chance(85) ? field.enum : SCALARS[schema.type]);
}
