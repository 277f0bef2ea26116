// Compares an answer of a real server with ours. `replay` and the conformance tool both judge by it: the first pairs the
// values that servers choose as it goes, and the second has replaced them with labels beforehand.
import type { FieldPath } from '../json/field-path.ts';
import { equal, isObject, type Json, type JsonObject, own } from '../json/json.ts';
import { objectIn, textIn } from '../json/loose.ts';

/** A place where at least one side has no more structure to follow. A side that lacks the field has no value. */
export interface FieldPair {
  readonly path: FieldPath;
  /** The name of its field, or of its list's. */
  readonly key: string;
  readonly fake: Json | undefined;
  readonly real: Json | undefined;
  /** The fake's object that holds the field. */
  readonly parent: JsonObject;
}

/** What two servers may do differently and still agree. With none of these, the answers must be equal. */
export interface Allowances {
  /** Whether the order of a list with this name means nothing. */
  readonly isUnordered?: (key: string) => boolean;
  /** A name or a key of the real server's, as the fake spells it. */
  readonly fakeText?: (real: string) => string;
  /** The real server's value, as the fake would have given it. */
  readonly fakeValue?: (pair: FieldPair) => Json | undefined;
}

export const isAllocatedPort = (key: string) => key === 'nodePort' || key === 'healthCheckNodePort';

function nameOf(object: Json | undefined) {
  const { namespace, name } = objectIn(objectIn(object).metadata);
  return [namespace, name];
}

/** Lists whose order may follow the wall clock, Go's maps or generated names, with what to sort them by instead. */
const SORT_KEYS: Record<string, (item: JsonObject) => (Json | undefined)[]> = {
  managedFields: ({ operation, manager, subresource, apiVersion }) => [operation, manager, subresource, apiVersion],
  causes: ({ field, reason, message }) => [field, reason, message],
  items: nameOf,
  events: ({ object }) => nameOf(object),
};

export function inStableOrder(items: Json[], key: string, fakeText = (text: string) => text): Json[] {
  const sortKeyOf = own(SORT_KEYS, key);
  if (!sortKeyOf) return items;
  const rank = (item: Json) => fakeText(sortKeyOf(objectIn(item)).map(textIn).join());
  return items.toSorted((a, b) => (rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))));
}

/** Walks both answers side by side, down to their leaves. */
export function pairFields(fakeAnswer: Json, realAnswer: Json, allowances: Allowances = {}): FieldPair[] {
  const { isUnordered, fakeText = (text: string) => text } = allowances;

  function visit(pair: FieldPair): FieldPair[] {
    const { path, key, fake, real } = pair;
    if (Array.isArray(fake) && Array.isArray(real)) {
      const fakes = isUnordered?.(key) ? inStableOrder(fake, key) : fake;
      const reals = isUnordered?.(key) ? inStableOrder(real, key, fakeText) : real;
      const longer = fakes.length > reals.length ? fakes : reals;
      return longer.flatMap((_, at) => visit({ ...pair, path: [...path, at], fake: fakes[at], real: reals[at] }));
    }
    if (!isObject(fake) || !isObject(real)) return [pair];
    const reals = new Map(Object.entries(real).map(([name, value]) => [fakeText(name), value]));
    return [...new Set([...Object.keys(fake), ...reals.keys()])].flatMap((name) =>
      visit({ path: [...path, name], key: name, fake: own(fake, name), real: reals.get(name), parent: fake }),
    );
  }

  return visit({ path: [], key: '', fake: fakeAnswer, real: realAnswer, parent: {} });
}

/** The fields in which the answers differ, with the real server's values in the fake's terms. */
export function disagreements(fake: Json, real: Json, allowances: Allowances = {}): FieldPair[] {
  const { fakeValue = (pair: FieldPair) => pair.real } = allowances;
  return pairFields(fake, real, allowances)
    .map((pair) => ({ ...pair, real: fakeValue(pair) }))
    .filter((pair) => !equal(pair.fake, pair.real));
}
