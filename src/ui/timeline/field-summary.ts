// The fields that tell one version of an object from the next, as `count: 1`.
import type { KubeObject } from '../../apiserver/index.ts';
import { diff, type FieldChange, leafChanges } from '../../json/diff.ts';
import { isObject, type Json } from '../../json/json.ts';
import { isUnknown } from '../../trace/trace.ts';
import { valueAt } from '../editor/paths.ts';
import type { Version } from './rows.ts';

const BOOKKEEPING = /^metadata\.(resourceVersion|managedFields|generation|uid|creationTimestamp)\b/;
/** Controllers change these with nearly every write, so any other field says more. */
const ROUTINE = /^(metadata\.annotations|status\.(observedGeneration|conditions))\b/;
const SHOWN = 3;

/** A map that came or went is shown by its fields. A list's item is shown by its name. */
function shownParts(change: FieldChange): FieldChange[] {
  const isMap = isObject(change.before ?? change.after) && typeof change.path.at(-1) === 'string';
  return isMap ? leafChanges(change) : [change];
}

function brief(value: Json | undefined): string {
  if (value === undefined) return 'none';
  if (Array.isArray(value)) return `[${value.map(brief).join(', ')}]`;
  if (isObject(value)) return typeof value.name === 'string' ? value.name : '{…}';
  return String(value);
}

function valuesOf(object: KubeObject, before: KubeObject | undefined, after: KubeObject | undefined): string {
  const isShown = before && after && !isUnknown(before) && !isUnknown(after);
  const changes = isShown ? diff(before, after).filter(({ label }) => !BOOKKEEPING.test(label)) : [];
  return changes
    .toSorted((a, b) => Number(ROUTINE.test(a.label)) - Number(ROUTINE.test(b.label)))
    .flatMap(shownParts)
    .slice(0, SHOWN)
    .map((change) => {
      const name = change.path.findLast((key) => typeof key === 'string');
      // An item may have moved in its list, so its index is only the last resort.
      const value = object === before ? change.before : object === after ? change.after : valueAt(object, change.path);
      return `${name}: ${brief(value)}`;
    })
    .join(', ');
}

/** The fields that a version changed. If it changed none, those that the next one changes, or that the run does. Failing those, a ConfigMap's data. */
export function summarise(versions: readonly Version[], index: number): string {
  const { object, previous } = versions[index] ?? {};
  if (!object) return '';
  if (isUnknown(object)) return 'not in the log';
  return (
    valuesOf(object, previous, object) ||
    valuesOf(object, object, versions[index + 1]?.object) ||
    valuesOf(object, versions[0]?.object ?? versions[1]?.object, versions.at(-1)?.object) ||
    (object.kind === 'ConfigMap' ? valuesOf(object, { ...object, data: undefined }, object) : '')
  );
}
