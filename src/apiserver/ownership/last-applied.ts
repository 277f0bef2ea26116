// The server helps kubectl move from client-side to server-side apply, through the annotation that the former keeps.
import { compareStrings, marshal } from '../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { JsonSyntaxError, parseJson } from '../body/json-text.ts';
import type { KubeObject } from '../object.ts';
import type { Schema } from '../schema/schema.ts';
import { areTooLarge } from '../validation/metadata.ts';
import { checkApplied } from './check-applied.ts';
import { compare, mentioned } from './compare.ts';
import { difference } from './field-set.ts';
import type { Conflict } from './track.ts';

const ANNOTATION = 'kubectl.kubernetes.io/last-applied-configuration';

function lastApplied({ metadata }: KubeObject): Json {
  try {
    return parseJson(metadata.annotations?.[ANNOTATION] ?? 'null').value;
  } catch (error) {
    if (error instanceof JsonSyntaxError) return null;
    throw error;
  }
}

/** Leaves out the conflicts over fields that still hold what kubectl last applied. */
export function beyondLastApplied(
  schema: Schema,
  live: KubeObject,
  conflicts: readonly Conflict[],
): readonly Conflict[] {
  const last = conflicts.length > 0 ? lastApplied(live) : null;
  if (!isObject(last) || last.apiVersion !== live.apiVersion || checkApplied(schema, last)) return conflicts;
  const { changed, removed } = compare(schema, last, live);
  const untouched = difference(difference(mentioned(schema, last), changed), removed);
  return conflicts
    .map(({ owner, fields }) => ({ owner, fields: difference(fields, untouched) }))
    .filter(({ fields }) => fields);
}

function withSortedKeys(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => withSortedKeys(item) ?? null);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => compareStrings(a, b));
  return Object.fromEntries(entries.map(([key, child]) => [key, withSortedKeys(child)]));
}

/** Keeps the annotation up to date where there is one, so that a person can go back to client-side apply. If it would not fit, it is dropped. */
export function refreshLastApplied({ metadata }: KubeObject, applied: JsonObject): void {
  if (!metadata.annotations?.[ANNOTATION]) return;
  const given = isObject(applied.metadata) ? applied.metadata : {};
  const others = Object.entries(given.annotations ?? {}).filter(([key]) => key !== ANNOTATION);
  const annotations = given.annotations
    ? Object.fromEntries(others.map(([key, text]) => [key, text ?? '']))
    : undefined;
  const configuration = { ...applied, metadata: applied.metadata && { ...given, annotations } };
  metadata.annotations[ANNOTATION] = `${marshal(withSortedKeys(configuration))}\n`;
  if (areTooLarge(metadata.annotations)) delete metadata.annotations[ANNOTATION];
}
