// Strategic patches with the directives that `kubectl apply` sends.
import type { Schema } from '../../src/apiserver/index.ts';
import { isObject, type Json, type JsonObject } from '../../src/json/json.ts';
import type { Dice } from './dice.ts';
import { branchOf, fieldAt, scalarsOf } from './mutate.ts';
import { isIdentity, type Place, placesIn, valueIn } from './places.ts';

const someOf = <T>(dice: Dice, items: readonly T[], percent: number) => items.filter(() => dice.chance(percent));

const shuffled = <T>(dice: Dice, items: readonly T[]) =>
  items
    .map((item) => ({ item, rank: dice.below(1000) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/** What the patch says in the object that holds the list. */
function aboutList(dice: Dice, key: string, list: Json[], mergeKey: string | undefined): JsonObject {
  const identity = (item: Json) => (mergeKey && isObject(item) ? { [mergeKey]: item[mergeKey] } : item);
  const renamed = (item: Json): Json =>
    mergeKey && isObject(item)
      ? { ...item, [mergeKey]: typeof item[mergeKey] === 'number' ? 81 : 'added' }
      : 'example.com/added';
  const all = shuffled(dice, [...list, ...someOf(dice, list.slice(0, 1), 60).map(renamed)]);
  const removed = someOf(dice, all, 20);
  const kept = all.filter((item) => !removed.includes(item));
  const sent = kept.filter((item) => !list.includes(item) || dice.chance(40));
  const deletions = mergeKey ? removed.map((item) => ({ ...(identity(item) as JsonObject), $patch: 'delete' })) : [];
  const items = [...sent, ...deletions, ...someOf(dice, [{ $patch: 'replace' }], mergeKey ? 8 : 0)];
  const order = someOf(dice, kept, 90).map(identity);
  return {
    [key]: items.length > 0 || dice.chance(20) ? items : undefined,
    [`$setElementOrder/${key}`]: order.length > 0 && dice.chance(75) ? order : undefined,
    [`$deleteFromPrimitiveList/${key}`]: !mergeKey && removed.length > 0 ? removed : undefined,
  };
}

function aboutObject(dice: Dice, object: JsonObject): JsonObject {
  const part = Object.fromEntries(someOf(dice, Object.entries(object), 50));
  const directive = dice.weighted<JsonObject>([
    [3, { $retainKeys: Object.keys(object).filter((key) => dice.chance(key in part ? 95 : 50)) }],
    [2, { $patch: 'replace' }],
    [1, { $patch: 'delete' }],
  ]);
  return { ...part, ...directive };
}

export function directivePatch(dice: Dice, schema: Schema | undefined, object: JsonObject): Json {
  const takesDirectives = (place: Place, value = valueIn(object, place)) =>
    Array.isArray(value)
      ? fieldAt(schema, place)?.patchMergeKey !== undefined || value.every((item) => typeof item === 'string')
      : isObject(value);
  const containers = placesIn(object).filter((place) => !isIdentity(place) && takesDirectives(place));
  const merged = containers.filter((place) => fieldAt(schema, place)?.patchStrategy);
  const place = dice.pick(merged.length > 0 && dice.chance(75) ? merged : containers);
  if (!place) return {};
  const value = valueIn(object, place) as JsonObject | Json[];
  if (!Array.isArray(value)) return branchOf(object, { place, value: aboutObject(dice, value) });
  const holder = place.slice(0, -1);
  const said = aboutList(dice, String(place.at(-1)), value, fieldAt(schema, place)?.patchMergeKey);
  return branchOf(object, { place: holder, value: { ...scalarsOf(valueIn(object, holder)), ...said } });
}
