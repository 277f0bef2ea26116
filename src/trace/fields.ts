// The fields of an object that its writers decide, and which of them differ between two versions.
import { diff, type FieldChange, leafChanges, leavesOf } from '../json/diff.ts';
import type { Json } from '../json/json.ts';
import { rememberingObjects } from '../json/remember.ts';
import { printJson } from '../json/text.ts';

/** What the server changes with every write. */
const BOOKKEEPING = /^(apiVersion|kind|metadata\.(resourceVersion|managedFields|generation|selfLink))($|[.[])/;

const isBookkeeping = (label: string) => BOOKKEEPING.test(label);

const fieldsUnder = rememberingObjects(
  (root: Json & object) =>
    new Map([...leavesOf(root, isBookkeeping)].map(([label, { value }]) => [label, { json: printJson(value) }])),
);

/** Each leaf as JSON text, by its label. */
export const fieldsOf = (root: Json | undefined): ReadonlyMap<string, { readonly json: string }> =>
  typeof root === 'object' && root !== null ? fieldsUnder(root) : new Map();

export const changedFields = (before: Json | undefined, after: Json | undefined): FieldChange[] =>
  diff(before ?? {}, after ?? {})
    .flatMap((change) => (isBookkeeping(change.label) ? [] : leafChanges(change)))
    .filter(({ label }) => !isBookkeeping(label));
