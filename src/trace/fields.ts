// An object as a flat map of its fields, for saying what differs between two versions of it.
import { rememberingObjects } from '../apiserver/index.ts';
import { type FieldPath, formatFieldPath } from '../json/field-path.ts';
import { isObject, type Json, own } from '../json/json.ts';

export interface Field {
  /** With list indexes. */
  readonly path: FieldPath;
  readonly json: string;
}

/** What the server changes with every write. */
const BOOKKEEPING = /^(apiVersion|kind|metadata\.(resourceVersion|managedFields|generation|selfLink))$/;

/** Keys that tell a list's items apart, so that adding one item does not look like changing the later ones. */
const ITEM_KEYS = ['name', 'type', 'containerPort', 'port', 'ip', 'key'];

function itemLabels(items: readonly Json[]): string[] {
  const areDistinct = (labels: readonly (Json | undefined)[]) =>
    labels.every((label) => label !== undefined && typeof label !== 'object') && new Set(labels).size === items.length;
  if (areDistinct(items)) return items.map((item) => JSON.stringify(item));
  for (const key of ITEM_KEYS) {
    const values = items.map((item) => (isObject(item) ? own(item, key) : undefined));
    if (areDistinct(values))
      return values.map((value) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  }
  return items.map((_, index) => String(index));
}

const fieldsUnder = rememberingObjects((root: Json & object) => {
  const fields = new Map<string, Field>();
  function add(value: Json | undefined, label: string, path: FieldPath): void {
    if (value === undefined || BOOKKEEPING.test(label)) return;
    if (Array.isArray(value)) {
      itemLabels(value).forEach((item, index) => add(value[index], `${label}[${item}]`, [...path, index]));
    } else if (isObject(value)) {
      for (const [key, field] of Object.entries(value)) {
        const segment = formatFieldPath([key]);
        add(field, label && !segment.startsWith('[') ? `${label}.${segment}` : label + segment, [...path, key]);
      }
    } else fields.set(label, { path, json: JSON.stringify(value) });
  }
  add(root, '', []);
  return fields;
});

/** By labels such as `data.count`, `spec.containers[name=web].image` and `metadata.finalizers["a.io/b"]`. */
export const fieldsOf = (root: Json | undefined): ReadonlyMap<string, Field> =>
  typeof root === 'object' && root !== null ? fieldsUnder(root) : new Map();

export function changedFields(before: ReadonlyMap<string, Field>, after: ReadonlyMap<string, Field>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (label) => before.get(label)?.json !== after.get(label)?.json,
  );
}
