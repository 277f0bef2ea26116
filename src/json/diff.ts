// What differs between two values, as people are shown it. Every field has one label, such as `data.count`,
// `spec.containers[name=web].image` or `metadata.finalizers["a.io/b"]`.
import { type FieldPath, formatFieldPath } from './field-path.ts';
import { equal, isObject, type Json, own } from './json.ts';
import { printJson } from './text.ts';

interface Place {
  readonly label: string;
  /** With list indexes. */
  readonly path: FieldPath;
}

interface Field extends Place {
  readonly value: Json;
}

/** A field that was added (no `before`), removed (no `after`) or changed. */
export interface FieldChange extends Place {
  readonly before?: Json;
  readonly after?: Json;
}

const ROOT: Place = { label: '', path: [] };

/** Keys that tell a list's items apart, so that adding one item does not look like changing the later ones. */
const ITEM_KEYS = ['name', 'type', 'containerPort', 'port', 'ip', 'key', 'mountPath'];

const areDistinct = (values: readonly (Json | undefined)[]) =>
  values.every((value) => value !== undefined && typeof value !== 'object') && new Set(values).size === values.length;

const itemKeyOf = (items: readonly Json[]) =>
  ITEM_KEYS.find((key) => areDistinct(items.map((item) => (isObject(item) ? own(item, key) : undefined))));

function itemLabels(items: readonly Json[]): string[] {
  if (areDistinct(items)) return items.map((item) => printJson(item));
  const key = itemKeyOf(items);
  return items.map((item, index) => {
    if (key === undefined || !isObject(item)) return String(index);
    const value = own(item, key);
    return `${key}=${typeof value === 'string' ? value : printJson(value)}`;
  });
}

/** The items of a list, or the fields of an object, by their labels. */
function partsOf(whole: Json | undefined, { label, path }: Place): Map<string, Field> {
  const parts = new Map<string, Field>();
  const add = (partLabel: string, key: string | number, value: Json | undefined) => {
    if (value !== undefined) parts.set(partLabel, { label: partLabel, path: [...path, key], value });
  };
  if (Array.isArray(whole)) itemLabels(whole).forEach((item, index) => add(`${label}[${item}]`, index, whole[index]));
  for (const [key, value] of isObject(whole) ? Object.entries(whole) : []) {
    const segment = formatFieldPath([key]);
    add(label && !segment.startsWith('[') ? `${label}.${segment}` : label + segment, key, value);
  }
  return parts;
}

/** Every string, number, boolean and null in a value, by its label. `isIgnored` leaves out a field and all below it. */
export function leavesOf(
  root: Json | undefined,
  isIgnored?: (label: string) => boolean,
  at = ROOT,
): Map<string, Field> {
  const leaves = new Map<string, Field>();
  function visit(field: Field): void {
    if (isIgnored?.(field.label)) return;
    if (typeof field.value !== 'object' || field.value === null) leaves.set(field.label, field);
    else partsOf(field.value, field).forEach(visit);
  }
  if (root !== undefined) visit({ label: at.label, path: at.path, value: root });
  return leaves;
}

/** Whether two lists are best compared item by item. A list of strings reads better whole. */
function haveMatchingItems(before: Json[], after: Json[]): boolean {
  if (!before.every(isObject) || !after.every(isObject)) return false;
  if (before.length === 0 || after.length === 0) return true;
  const key = itemKeyOf(before);
  return key === itemKeyOf(after) && (key !== undefined || before.length === after.length);
}

function pairs(before: Map<string, Field>, after: Map<string, Field>): FieldChange[] {
  return [...new Map([...before, ...after]).values()].map(({ label, path }) => ({
    label,
    path,
    before: before.get(label)?.value,
    after: after.get(label)?.value,
  }));
}

function narrowed(change: FieldChange): FieldChange[] {
  const { before, after } = change;
  if (equal(before, after)) return [];
  const areAlike =
    Array.isArray(before) && Array.isArray(after)
      ? haveMatchingItems(before, after)
      : isObject(before) && isObject(after);
  const changes = areAlike ? pairs(partsOf(before, change), partsOf(after, change)).flatMap(narrowed) : [];
  // Items that only changed places are a change of their list.
  return changes.length > 0 ? changes : [change];
}

/** The differences between two values. A part that was added or removed is one change, however much it holds. */
export const diff = (before: Json | undefined, after: Json | undefined) => narrowed({ ...ROOT, before, after });

/** A change as the changes of its leaves. One that alters no leaf, such as a new empty map, stays whole. */
export function leafChanges(change: FieldChange): FieldChange[] {
  const [before, after] = [leavesOf(change.before, undefined, change), leavesOf(change.after, undefined, change)];
  const changes = pairs(before, after).filter((leaf) => leaf.before !== leaf.after);
  return changes.length > 0 ? changes : [change];
}

/** A path in an apply conflict, such as `spec.containers[name="web"]` or `metadata.labels.a.io/b`, as a label. */
export function labelOfServerPath(path: string): string {
  const [, map, key] = /^((?:.*\.)?metadata\.(?:labels|annotations)|data)\.(.+)$/.exec(path) ?? [];
  if (map && key) return map + formatFieldPath(['map', key]).slice('map'.length);
  return path.replace(/\[=/g, '[').replace(/(?<=\w=)"([^"]*)"/g, '$1');
}
