// An object's owners, field by field, for showing.
import { equal, isObject, type Json, own } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import type { KubeObject } from '../object.ts';
import { membersOf } from './field-set.ts';
import { readOwners } from './managers.ts';
import { pathLabel } from './steps.ts';

export interface OwnedPath {
  readonly manager: string;
  readonly operation: 'Apply' | 'Update';
  readonly subresource?: string;
  /** Keys and list indexes. */
  readonly path: (string | number)[];
  /** As a conflict names the field. */
  readonly label: string;
}

function indexOf(items: Json[], step: string): number {
  const wanted = readJson(step.slice(2));
  if (!step.startsWith('k:') || !isObject(wanted)) return items.findIndex((item) => equal(item, wanted));
  const keys = Object.keys(wanted);
  return items.findIndex(
    (item) => isObject(item) && keys.every((key) => equal(own(item, key) ?? wanted[key], wanted[key])),
  );
}

function locate(value: Json | undefined, [step, ...rest]: string[]): OwnedPath['path'] | undefined {
  if (step === undefined || value === undefined) return value === undefined ? undefined : [];
  const isField = step.startsWith('f:');
  const key = !isField && Array.isArray(value) ? indexOf(value, step) : step.slice(2);
  const child =
    typeof key === 'number' ? (value as Json[])[key] : isField && isObject(value) ? own(value, key) : undefined;
  const below = locate(child, rest);
  return below && [key, ...below];
}

/** One entry for each owner of each field that the object has. */
export function ownedPaths(object: KubeObject): OwnedPath[] {
  return readOwners(object.metadata.managedFields).flatMap(({ manager, operation, subresource, fields }) =>
    membersOf(fields).flatMap((steps) => {
      const path = locate(object, steps);
      return path ? [{ manager, operation, subresource: subresource || undefined, path, label: pathLabel(steps) }] : [];
    }),
  );
}
