// Small edits to a valid object. Many leave it valid, and the rest break it as people do.
import { childSchema, type Schema } from '../../src/apiserver/index.ts';
import { isObject, type Json, type JsonObject } from '../../src/json/json.ts';
import type { Dice } from './dice.ts';
import { invent, NUMBERS, STRINGS, type Trail, trailsIn } from './invent.ts';
import { isIdentity, type Place, placesIn, valueIn, withValue } from './places.ts';

const OF_ANOTHER_TYPE: Json[] = ['text', 3, true, [], {}, 1.5];

const schemaAt = (schema: Schema | undefined, place: Place) =>
  place.reduce((at, key) => (at?.type === 'list' ? at.items : at && childSchema(at, String(key))), schema);

export function fieldAt(schema: Schema | undefined, place: Place) {
  const parent = schemaAt(schema, place.slice(0, -1));
  return parent?.type === 'struct' ? parent.fields.get(String(place.at(-1))) : undefined;
}

function variation(dice: Dice, value: Json | undefined, choices: readonly string[] | undefined): Json {
  if (typeof value === 'string') return dice.pick(choices && dice.chance(70) ? choices : STRINGS);
  if (typeof value === 'number') return dice.pick(NUMBERS);
  if (Array.isArray(value))
    return dice.pick([[], [...value, ...value.slice(0, 1)], value.toReversed(), value.slice(1)]);
  if (isObject(value)) return dice.pick([{}, { ...value, [dice.pick(['extra', 'bad key!'])]: 'x' }]);
  return !value;
}

export interface Edit {
  readonly place: Place;
  /** Absent for a removal. */
  readonly value: Json | undefined;
}

/** Sets any one field of the schema, however rare, with as much around it as the object lacks. */
export function anyField(dice: Dice, schema: Schema, object: JsonObject): Edit {
  const follow = (parent: Place, [field, ...rest]: Trail): Edit => {
    const place = [...parent, field!.name];
    const value = valueIn(object, place);
    const next = Array.isArray(value) && value.length > 0 ? [...place, dice.below(value.length)] : place;
    if (rest.length > 0 && isObject(valueIn(object, next))) return follow(next, rest);
    return { place, value: invent(dice, field!, rest) };
  };
  const trails = trailsIn(schema).filter((trail) => !isIdentity(trail.map(({ name }) => name)));
  return follow([], dice.pick(trails));
}

/** `donor` is another valid object, whose parts may be swapped in. */
export function editOf(dice: Dice, schema: Schema | undefined, object: JsonObject, donor: JsonObject): Edit {
  if (schema && dice.chance(20)) return anyField(dice, schema, object);
  const editable = (value: JsonObject) => placesIn(value).filter((place) => !isIdentity(place));
  const fitting = editable(donor).filter((place) => typeof valueIn(object, place.slice(0, -1)) === 'object');
  if (fitting.length > 0 && dice.chance(25)) {
    const place = dice.pick(fitting);
    return { place, value: valueIn(donor, place) };
  }
  const place = dice.pick([...editable(object), ['metadata', 'labels']]);
  const varied = variation(dice, valueIn(object, place) ?? {}, fieldAt(schema, place)?.enum);
  return {
    place,
    value: dice.weighted<Json | undefined>([
      [14, varied],
      [4, undefined],
      [1, null],
      [1, dice.pick(OF_ANOTHER_TYPE)],
    ]),
  };
}

export const edited = (object: JsonObject, { place, value }: Edit) => withValue(object, place, value);

/** The fields of an object that may be its keys in a list. */
export const scalarsOf = (value: Json | undefined): JsonObject =>
  Object.fromEntries(Object.entries(isObject(value) ? value : {}).filter(([, each]) => typeof each !== 'object'));

/** Only the branch that leads to the edit. A list on the way keeps one item, with its scalars. */
export function branchOf(object: Json | undefined, { place: [key, ...rest], value }: Edit): Json {
  if (key === undefined) return value ?? null;
  const child = valueIn(object ?? null, [key]);
  const branch = branchOf(child, { place: rest, value });
  if (typeof key === 'string') return { [key]: branch };
  const scalars = scalarsOf(child);
  if (rest.length === 0 && value === undefined) return [isObject(child) ? { ...scalars, $patch: 'delete' } : null];
  return [isObject(branch) && rest.length > 0 ? { ...scalars, ...branch } : branch];
}
