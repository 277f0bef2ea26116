// Sets and keyed lists: what tells their items apart, within one list and between an object and its last version.
import { equal, isObject, type Json, type JsonObject, own } from '../../../json/json.ts';
import { printJson } from '../../../json/text.ts';
import { duplicate, type FieldError, invalid } from '../../validation/errors.ts';
import { anywhere, eachChild, itemsOf, propertyOf, type Props } from './props.ts';
import { sortedCopy } from './prune.ts';

const isAssociative = (props: Props) => (props['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic';
const hasAssociative = anywhere(isAssociative);

/** A set's item, or the key fields of a keyed list's item. */
function identityOf(list: Props, item: Json): Json {
  const keys = list['x-kubernetes-list-map-keys'];
  if (!keys) return sortedCopy(item);
  const fields: JsonObject = isObject(item) ? item : {};
  return sortedCopy(Object.fromEntries(keys.map((key) => [key, own(fields, key)])));
}

const identityText = (list: Props, item: Json) => printJson(identityOf(list, item));

function findDuplicates(list: Props, items: Json[], path: string): FieldError[] {
  const stray = items.findIndex((item) => item !== null && !isObject(item));
  if (list['x-kubernetes-list-type'] === 'map' && stray >= 0) {
    return [invalid(`${path}[${stray}]`, items[stray], 'must be an object for an array of list-type map')];
  }
  const counts = new Map<string, number>();
  return items.flatMap((item, index) => {
    const identity = identityText(list, item);
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    return count === 2 ? [duplicate(`${path}[${index}]`, identityOf(list, item))] : [];
  });
}

export function validateListTypes(schema: Props, root: Json): FieldError[] {
  const errors: FieldError[] = [];
  function visit(props: Props, value: Json, path: string) {
    if (!hasAssociative(props)) return;
    if (Array.isArray(value) && isAssociative(props)) errors.push(...findDuplicates(props, value, path));
    eachChild(props, value, path, visit);
  }
  visit(schema, root, '');
  return errors;
}

/** Finds what each item or entry of `value` was in `old`. Only keyed lists let an item be recognized. */
export function correlate(
  props: Props,
  value: Json,
  old: Json | undefined,
): (key: string | number) => Json | undefined {
  if (isObject(value) && isObject(old)) return (key) => own(old, String(key));
  if (!Array.isArray(value) || !Array.isArray(old) || props['x-kubernetes-list-type'] !== 'map') return () => undefined;
  const earlier = new Map(old.toReversed().map((item) => [identityText(props, item), item]));
  return (index) => earlier.get(identityText(props, value[Number(index)] ?? null));
}

/** Equality for ratcheting, in which a keyed list's order does not matter, and an undeclared field is always new. */
export function isUnchanged(props: Props | undefined, value: Json | undefined, old: Json | undefined): boolean {
  if (Array.isArray(value) && Array.isArray(old)) {
    if (value.length !== old.length) return false;
    if (props?.['x-kubernetes-list-type'] !== 'map') return equal(value, old);
    const oldOf = correlate(props, value, old);
    return value.every((item, index) => isUnchanged(itemsOf(props), item, oldOf(index)));
  }
  if (!isObject(value) || !isObject(old)) return value === old;
  const keys = new Set([...Object.keys(value), ...Object.keys(old)]);
  return [...keys].every((key) => {
    const child = propertyOf(props, key);
    return child !== undefined && isUnchanged(child, own(value, key), own(old, key));
  });
}
