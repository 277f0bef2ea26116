// Places inside a JSON value.
import { clone, isObject, type Json } from '../../src/json/json.ts';

export type Place = readonly (string | number)[];

const entriesOf = (value: Json): [string | number, Json | undefined][] =>
  Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];

/** Parents come before their children. */
export const placesIn = (value: Json): Place[] =>
  entriesOf(value).flatMap(([key, child]) => [[key], ...placesIn(child ?? null).map((rest) => [key, ...rest])]);

export const valueIn = (value: Json, place: Place) =>
  place.reduce<Json | undefined>((at, key) => Object(at)[key], value);

/** A copy with another value at the place, or with none. */
export function withValue<T extends Json>(value: T, place: Place, replacement: Json | undefined): T {
  const copy = clone(value);
  const [parent, key = ''] = [valueIn(copy, place.slice(0, -1)), place.at(-1)];
  if (Array.isArray(parent)) parent.splice(Number(key), 1, ...(replacement === undefined ? [] : [replacement]));
  else if (isObject(parent)) parent[key] = replacement;
  return clone(copy);
}

/** These stay as they are. A Service with no name makes the real server try every cluster IP, which takes a minute. */
export const isIdentity = (place: Place) => /^(apiVersion|kind|metadata|metadata\.name)$/.test(place.join('.'));
