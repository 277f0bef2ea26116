// The fields that tell one version of an object from the next, as `count: 1`.
import type { KubeObject } from '../../apiserver/index.ts';
import { equal, isObject, type Json } from '../../json/json.ts';
import { valueAt } from '../editor/paths.ts';
import type { Version } from './rows.ts';

type Path = readonly (string | number)[];

const BOOKKEEPING = new Set(['resourceVersion', 'managedFields', 'generation', 'uid', 'creationTimestamp']);
const SHOWN = 3;

function* changedPaths(before: Json | undefined, after: Json | undefined, path: Path = []): Generator<Path> {
  if (equal(before, after) || (path.length === 2 && path[0] === 'metadata' && BOOKKEEPING.has(String(path[1])))) return;
  const sides = [before, after].filter((side) => side !== undefined);
  let keys: (string | number)[] = [];
  if (sides.every(isObject)) keys = [...new Set(sides.flatMap(Object.keys))];
  else if (Array.isArray(before) && Array.isArray(after) && before.length === after.length && before.every(isObject)) {
    keys = [...after.keys()];
  }
  if (keys.length === 0) yield path;
  for (const key of keys) yield* changedPaths(valueAt(before, [key]), valueAt(after, [key]), [...path, key]);
}

function brief(value: Json | undefined): string {
  if (value === undefined) return 'none';
  if (Array.isArray(value)) return `[${value.map(brief).join(', ')}]`;
  if (isObject(value)) return typeof value.name === 'string' ? value.name : '{…}';
  return String(value);
}

function valuesOf(object: KubeObject, before: KubeObject | undefined, after: KubeObject | undefined): string {
  const fields: string[] = [];
  for (const path of before && after ? changedPaths(before, after) : []) {
    const name = path.findLast((key) => typeof key === 'string');
    if (fields.push(`${name}: ${brief(valueAt(object, path))}`) === SHOWN) break;
  }
  return fields.join(', ');
}

/** The fields that a version changed. If it changed none, those that the next one changes, or that the run does. Failing those, a ConfigMap's data. */
export function summarise(versions: readonly Version[], index: number): string {
  const { object, previous } = versions[index] ?? {};
  if (!object) return '';
  return (
    valuesOf(object, previous, object) ||
    valuesOf(object, object, versions[index + 1]?.object) ||
    valuesOf(object, versions[0]?.object ?? versions[1]?.object, versions.at(-1)?.object) ||
    (object.kind === 'ConfigMap' ? valuesOf(object, { ...object, data: undefined }, object) : '')
  );
}
