// Finds the mistakes in expressions that show before a run: bad syntax, and names that nothing defines.
import { isObject, type Json } from '../../json/json.ts';
import { suggest } from '../../text/suggest.ts';
import { CLUSTER_FUNCTIONS, compile } from '../expression/evaluate.ts';
import { bareExpression, expressionsIn } from '../expression/template.ts';
import { Place } from './place.ts';

export const CHECK_VARIABLES = ['now', 'shared', 'clients', 'settled'];

export interface Vocabulary {
  readonly variables: readonly string[];
  /** Present if it may look into the store. A client's steps may not: they would see what no request told them. */
  readonly checkLookUp?: (place: Place) => void;
}

function check(place: Place, source: string, { variables, checkLookUp }: Vocabulary): void {
  const { references, calls } = place.attempt(() => compile(source));
  for (const [name] of references) {
    if (!variables.includes(name)) place.fail(`There is no variable \`${name}\` here. ${suggest(name, variables)}`);
  }
  for (const { name, literal } of calls.filter((call) => CLUSTER_FUNCTIONS.includes(call.name))) {
    if (!checkLookUp) place.fail(`${name}() is for checks and \`await\`. A client reads with \`get\` or \`list\``);
    if (literal !== undefined) checkLookUp(new Place(place.source, place.path, literal));
  }
}

export function readExpression(place: Place, vocabulary: Vocabulary): string {
  const source = place.attempt(() => bareExpression(place.text()));
  check(place, source, vocabulary);
  return source;
}

/** A value whose strings and keys may hold `${{ }}`. */
export function readTemplate(place: Place, vocabulary: Vocabulary): Json {
  const checkText = (at: Place, text: string) => {
    for (const source of at.attempt(() => expressionsIn(text))) check(at, source, vocabulary);
  };
  const { value = null } = place;
  if (typeof value === 'string') checkText(place, value);
  if (Array.isArray(value)) for (const item of place.list()) readTemplate(item, vocabulary);
  for (const [key, field] of isObject(value) ? place.entries() : []) {
    checkText(field, key);
    readTemplate(field, vocabulary);
  }
  return value;
}
