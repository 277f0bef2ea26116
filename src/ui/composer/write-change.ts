// From a change to an object to the step that makes it. change.ts goes the other way.
import { createMergePatch, mergePatch } from '../../apiserver/index.ts';
import { diff } from '../../json/diff.ts';
import { type FieldPath, formatFieldPath, withField } from '../../json/field-path.ts';
import { equal, hasKeys, isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { itemsIn, objectIn } from '../../json/loose.ts';
import {
  createApplyBody,
  createJsonPatch,
  createStrategicPatch,
  indexOfTwin,
  overlayAsApply,
} from '../../scenario/compare/index.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import { type Change, type Notation, notationOf } from './change.ts';
import { isVersionOperation, writtenVersion } from './steps.ts';

/** An entry of a step's `set`. `null` removes the field. */
type Assignment = readonly [path: string, value: Json];

/** A list is changed item by item if its items keep their order and new ones come last. Otherwise it is set whole. */
function listAssignments(before: Json[], after: Json[], path: FieldPath): Assignment[] | undefined {
  if (![...before, ...after].every(isObject)) return undefined;
  const isEditedInPlace = before.length === after.length && after.every((item) => objectIn(item).name === undefined);
  const origins = after.map((item, index) => (isEditedInPlace ? index : indexOfTwin(before, item)));
  const kept = origins.filter((origin) => origin >= 0);
  if (kept.length === 0 || !kept.every((origin, at) => origin === origins[at] && origin > (kept[at - 1] ?? -1))) {
    return undefined;
  }
  const item = (index: number, value: Json): Assignment => [formatFieldPath([...path, index]), value];
  const edited = kept.flatMap((origin, at) => assignments(before[origin], after[at], [...path, origin]));
  // From the end, so that one removal does not move the next.
  const removed = [...before.keys()].filter((index) => !kept.includes(index)).reverse();
  const added = after.slice(kept.length).map((value, at) => item(kept.length + at, value));
  const all = [...edited, ...removed.map((index) => item(index, null)), ...added];
  return new Set(all.map(([key]) => key)).size === all.length ? all : undefined;
}

function assignments(before: Json | undefined, after: Json | undefined, path: FieldPath): Assignment[] {
  if (equal(before, after)) return [];
  // A new map is set key by key, since another client may have made it by the time of a retry.
  if (isObject(after) && (isObject(before) || (before === undefined && hasKeys(after)))) {
    const keys = Object.keys({ ...before, ...after });
    return keys.flatMap((key) => assignments(own(before, key), own(after, key), [...path, key]));
  }
  const byItem = Array.isArray(before) && Array.isArray(after) ? listAssignments(before, after, path) : undefined;
  return byItem ?? [[formatFieldPath(path), after ?? null]];
}

/** Stands in for a restated field's old value, so that the field counts as changed. */
const ANOTHER_VALUE = '\0';

function payloadOf({ before: read, after, restated, schema, identity }: Change, notation: Notation): JsonObject {
  const before = objectIn(restated.reduce<Json | undefined>((all, path) => withField(all, path, ANOTHER_VALUE), read));
  switch (notation) {
    case 'edits':
      return { set: Object.fromEntries(assignments(before, after, [])) };
    case 'whole':
      return { body: after };
    case 'merge':
      return { body: createMergePatch(before, after) };
    case 'strategic':
      return { body: createStrategicPatch(before, after, schema) };
    case 'json':
      return { body: createJsonPatch(before, after) };
    case 'apply':
      return { body: mergePatch(identity, createApplyBody(before, after, schema) ?? {}) };
  }
}

/** The `body` and `set` with which a step makes a change. What it said about versions, and its tests, stay. */
export function payloadFor(step: JsonObject, change: Change): { body?: Json; set?: JsonObject } {
  const { body, set } = payloadOf(change, notationOf(step) ?? 'whole');
  const resourceVersion = writtenVersion(step);
  if (Array.isArray(body)) {
    const conditions = itemsIn(step.body).filter((each) => each.op === 'test' || isVersionOperation(each));
    return { body: [...conditions, ...body] };
  }
  if (body !== undefined) {
    return { body: resourceVersion ? withField(body, ['metadata', 'resourceVersion'], resourceVersion) : body };
  }
  const fields = {
    ...objectIn(set),
    ...(resourceVersion !== undefined && { 'metadata.resourceVersion': resourceVersion }),
  };
  return { set: hasKeys(fields) ? fields : undefined };
}

/** Touches only what differs, so that comments stay. The order of a `set` matters, so it must come out the same. */
function update(draft: Draft, path: SourcePath, value: Json | undefined): void {
  const old = draft.get(path);
  if (isObject(old) && isObject(value)) {
    for (const key of Object.keys({ ...old, ...value })) update(draft, [...path, key], own(value, key));
    if (path.at(-1) !== 'set' || equal(Object.keys(objectIn(draft.get(path))), Object.keys(value))) return;
  } else if (equal(old, value)) return;
  draft.set(path, value);
}

export function writeChange(draft: Draft, path: SourcePath, change: Change): void {
  const { body, set } = payloadFor(objectIn(draft.get(path)), change);
  update(draft, [...path, 'body'], body);
  update(draft, [...path, 'set'], set);
}

/** The labels of the fields that a change removes and an apply would leave. */
export function leftByApply({ before, after, schema }: Change): string[] {
  const applied = overlayAsApply(before, createApplyBody(before, after, schema) ?? {}, schema);
  return diff(applied, after).flatMap((field) => (field.after === undefined ? field.label : []));
}

/** Whether a change gives a new value to a field that has one, and so to a field that some manager owns. */
export const overwrites = ({ before, after }: Change) =>
  diff(before, after).some((field) => field.before !== undefined && field.after !== undefined);
