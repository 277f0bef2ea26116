// Random schemas for custom kinds. Each is valid, and makes values that it allows.
import type { Json, JsonObject } from '../../src/json/json.ts';
import type { Dice } from './dice.ts';
import { readSamples } from './samples.ts';

export interface Shape {
  readonly schema: JsonObject;
  readonly value: () => Json;
}

interface Spot {
  readonly depth: number;
  /** A rule here can see the old value. */
  readonly isMatched: boolean;
}

type Builder = (dice: Dice, inside: Spot) => Shape;

const FIELDS = readSamples('custom-fields')[0] as unknown as { schema: JsonObject; values: Json[] }[];
const NAMES = ['a', 'b', 'c', 'd'];
const DEEPEST = 3;
/** Lists and maps are bounded, so that the rules in them are within their budget. */
const MOST = 3;
const TRANSITIONS: readonly JsonObject[] = [
  { rule: 'self == oldSelf', message: 'is immutable' },
  { rule: '!oldSelf.hasValue() || self == oldSelf.value()', optionalOldSelf: true },
];

const some = (dice: Dice, names: readonly string[]) => names.slice(0, 1 + dice.below(2));

const field: Builder = (dice) => {
  const { schema, values } = dice.pick(FIELDS);
  return { schema, value: () => dice.pick(values) };
};

export const struct: Builder = (dice, inside) => {
  const parts = NAMES.slice(0, 2 + dice.below(3)).map((name) => ({
    name,
    isRequired: dice.chance(20),
    ...optional(dice, shapeAt(dice, inside)),
  }));
  const required = parts.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const extra = dice.weighted<JsonObject>([
    [8, {}],
    [1, { 'x-kubernetes-map-type': 'atomic' }],
    [1, { 'x-kubernetes-preserve-unknown-fields': true }],
  ]);
  const properties = Object.fromEntries(parts.map(({ name, schema }) => [name, schema]));
  const given = () => parts.filter(({ isRequired }) => isRequired || dice.chance(75));
  return {
    schema: { type: 'object', properties, required, ...extra },
    value: () => Object.fromEntries(given().map(({ name, value }) => [name, value()])),
  };
};

const map: Builder = (dice, inside) => {
  const { schema, value } = optional(dice, shapeAt(dice, inside));
  const ownership = dice.pick(['granular', 'atomic', undefined]);
  return {
    schema: { type: 'object', additionalProperties: schema, maxProperties: MOST, 'x-kubernetes-map-type': ownership },
    value: () => Object.fromEntries(some(dice, ['web', 'a.b/c']).map((key) => [key, value()])),
  };
};

const list: Builder = (dice, inside) => {
  const { schema, value } = optional(dice, shapeAt(dice, { ...inside, isMatched: false }));
  return {
    schema: { type: 'array', items: schema, minItems: dice.below(2), maxItems: MOST },
    value: () => some(dice, NAMES).map(value),
  };
};

const keyedList: Builder = (dice, inside) => {
  const { schema, value } = struct(dice, inside);
  const items = {
    ...schema,
    properties: { ...(schema.properties as JsonObject), name: { type: 'string' } },
    required: [...(schema.required as string[]), 'name'],
  };
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] };
  return {
    schema: { type: 'array', items, maxItems: MOST, ...keyed },
    value: () => some(dice, ['web', 'other']).map((name) => ({ name, ...(value() as JsonObject) })),
  };
};

/** It may get a default, or allow null. */
function optional(dice: Dice, { schema, value }: Shape): Shape {
  const extra = { ...(dice.chance(20) && { default: value() }), ...(dice.chance(15) && { nullable: true }) };
  return { schema: { ...schema, ...extra }, value: () => (extra.nullable && dice.chance(25) ? null : value()) };
}

function shapeAt(dice: Dice, { depth, isMatched }: Spot): Shape {
  const build = depth < DEEPEST && dice.chance(45) ? dice.pick([struct, struct, map, list, keyedList]) : field;
  const { schema, value } = build(dice, { depth: depth + 1, isMatched });
  const mayCompare = isMatched && schema.type && !schema['x-kubernetes-validations'];
  const rules = mayCompare && dice.chance(8) && { 'x-kubernetes-validations': [dice.pick(TRANSITIONS)] };
  return { schema: { ...schema, ...rules }, value };
}
