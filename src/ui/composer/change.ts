// From a step to the change that it makes to its object. write-change.ts goes the other way.
import { handle, mergePatch, Refusal, type Schema } from '../../apiserver/index.ts';
import { jsonPatch } from '../../apiserver/patch/json-patch.ts';
import { strategicPatch } from '../../apiserver/patch/strategic.ts';
import { DEDUCED } from '../../apiserver/schema/schema.ts';
import { isSuccess, jsonOf } from '../../client/http.ts';
import { toHttp } from '../../client/request.ts';
import { leavesOf } from '../../json/diff.ts';
import { type FieldPath, parseFieldPath, withField } from '../../json/field-path.ts';
import { equal, isObject, type Json, type JsonObject, own } from '../../json/json.ts';
import { itemsIn, objectIn } from '../../json/loose.ts';
import { indexOfTwin, overlay, overlayAsApply } from '../../scenario/compare/index.ts';
import { isTemplate } from '../../scenario/expression/template.ts';
import { type SourcePath, StepError } from '../../text/error.ts';
import type { Outline } from '../editor/outline.ts';
import { pointerPath, textOf, valueAt } from '../editor/paths.ts';
import { verbOf } from '../editor/scenario-shape.ts';
import { type Address, addressOf, resolve } from './address.ts';
import { objectAsRead, withoutBookkeeping } from './object-as-read.ts';
import { identityOf } from './request-templates.ts';

/** Expressions stand in `after` as they are written. */
export interface Change {
  readonly before: JsonObject;
  readonly after: JsonObject;
  /** Fields that the step sets to the value that they have in this order. In another, they may have another. */
  readonly restated: readonly FieldPath[];
  readonly schema: Schema;
  /** The object's kind and name. */
  readonly identity: JsonObject;
  /** If it does not, `before` is only its identity. */
  readonly exists: boolean;
}

/** How a step says what it wants. `edits` are made to the copy that was read, and a `whole` body is the object itself. */
export type Notation = 'edits' | 'whole' | 'merge' | 'strategic' | 'json' | 'apply';

export function notationOf(step: JsonObject): Notation | undefined {
  const verb = verbOf(step);
  if (verb !== 'create' && verb !== 'put' && verb !== 'patch' && verb !== 'apply') return undefined;
  if (step.from !== undefined) return 'edits';
  if (verb !== 'patch') return verb === 'apply' ? verb : 'whole';
  return step.type === 'json' || step.type === 'strategic' ? step.type : 'merge';
}

function withSet(start: Json | undefined, { set }: JsonObject, keepsNull: boolean): Json | undefined {
  return Object.entries(objectIn(set)).reduce(
    (result, [path, value]) => withField(result, parseFieldPath(path), keepsNull ? value : (value ?? undefined)),
    start,
  );
}

/** The body that a step without `from` sends. */
const bodyOf = (step: JsonObject) => withSet(step.body, step, step.body === undefined);

/** An operation that does not fit the object as it is in this order still says what it means to leave. */
function withOperation(object: Json | undefined, operation: JsonObject): Json | undefined {
  if (operation.op === 'test') return object;
  try {
    return jsonPatch(object ?? {}, [operation]);
  } catch (error) {
    if (!(error instanceof Refusal) || operation.from !== undefined) throw error;
    const path = pointerPath(textOf(operation.path)).map((key) => (key === '-' ? 0 : key));
    return withField(object, path, operation.value);
  }
}

function objectAfter(before: JsonObject, step: JsonObject, notation: Notation, schema: Schema): Json | undefined {
  if (notation === 'edits') return withSet(mergePatch(before, step.body ?? {}), step, false);
  const body = bodyOf(step);
  if (notation === 'json') return Array.isArray(body) ? itemsIn(body).reduce(withOperation, before) : undefined;
  if (!isObject(body)) return undefined;
  if (notation === 'strategic') return strategicPatch(before, body, schema);
  if (notation === 'apply') return overlayAsApply(before, body, schema);
  return notation === 'whole' ? body : mergePatch(before, body);
}

/** The labels of the leaves that only say which object, or which item of a list, is meant. */
const NAMING = /^(apiVersion|kind|metadata\.name(space)?)$|\[(\w+)=[^\]]*\]\.\3$/;

function statedFields(before: JsonObject, step: JsonObject, notation: Notation): FieldPath[] {
  if (notation === 'whole') return [];
  if (notation === 'json') {
    const assignments = itemsIn(step.body).filter(({ op }) => op === 'add' || op === 'replace');
    return assignments.map(({ path }) => pointerPath(textOf(path)));
  }
  const stored = leavesOf(before);
  // A merge patch repeats a whole list to change any of it, so it does not mean each field there.
  const meansItems = notation === 'strategic' || notation === 'apply';
  const inBody = [...leavesOf(notation === 'edits' ? step.body : bodyOf(step)).values()]
    .filter(({ label, path }) => !NAMING.test(label) && (meansItems || path.every((key) => typeof key === 'string')))
    .flatMap(({ label }) => stored.get(label) ?? []);
  const inSet = notation === 'edits' ? Object.keys(objectIn(step.set)).map(parseFieldPath) : [];
  return [...inBody.map(({ path }) => path), ...inSet];
}

/** Exactly what a step does to `read`. Nothing if it is no write, or if that shows only when it runs. */
export function changeTo(read: JsonObject | undefined, outline: Outline, step: JsonObject): Change | undefined {
  const notation = notationOf(step);
  if (!notation) return undefined;
  const { resource, subresource } = resolve(outline, addressOf(step)) ?? {};
  const schema = resource && subresource !== 'scale' ? resource.schema : DEDUCED;
  const identity = identityOf(outline, addressOf(step));
  const before = read ?? identity;
  try {
    const result = objectAfter(before, step, notation, schema);
    if (!isObject(result)) return undefined;
    const after = objectIn(mergePatch(undefined, withField(result, ['metadata', 'resourceVersion'], undefined) ?? {}));
    const restated = statedFields(before, step, notation).filter((path) => {
      const value = valueAt(before, path);
      return value !== undefined && typeof value !== 'object' && value === valueAt(after, path);
    });
    return { before, after, restated, schema, identity, exists: read !== undefined };
  } catch (error) {
    if (error instanceof Refusal || error instanceof StepError) return undefined;
    throw error;
  }
}

/** The part of `whole` that plays the role which `part`, found under `key`, plays in another value. */
function counterpart(whole: Json | undefined, key: string | number, part: Json | undefined): Json | undefined {
  if (!Array.isArray(whole)) return isObject(whole) ? own(whole, String(key)) : undefined;
  return isObject(part) && 'name' in part ? whole[indexOfTwin(whole, part)] : whole[Number(key)];
}

function withoutExpressions(value: Json | undefined, stored: Json | undefined): Json | undefined {
  const inPart = (key: string | number, part?: Json) => withoutExpressions(part, counterpart(stored, key, part));
  if (typeof value === 'string') return isTemplate(value) ? stored : value;
  if (Array.isArray(value)) return value.map((item, index) => inPart(index, item) ?? null);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inPart(key, part)]));
}

/** `after` with each field of `before` that it lacks and that is in `filled` all the same. */
function refill(after: Json, before: Json | undefined, filled: Json | undefined): Json {
  const inPart = (key: string | number, part: Json) =>
    refill(part, counterpart(before, key, part), counterpart(filled, key, part));
  if (Array.isArray(after)) return after.map((item, index) => inPart(index, item));
  if (!isObject(after)) return after;
  const back = Object.entries(objectIn(before)).filter(([key, value]) => equal(value, counterpart(filled, key, value)));
  const kept = Object.entries(after).map(([key, part]) => [key, inPart(key, part ?? null)]);
  return Object.fromEntries([...back, ...kept]) as JsonObject;
}

/** Leaving out a field that the server fills in again is no removal. A dry run tells which those are. */
export function withDefaults(outline: Outline, address: Address, before: JsonObject, after: JsonObject): JsonObject {
  const path = resolve(outline, address)?.path;
  if (!path) return after;
  const stored = jsonOf(handle(outline.cluster, { method: 'GET', path }).response);
  const metadata = { resourceVersion: valueAt(stored, ['metadata', 'resourceVersion']) };
  const body = mergePatch(withoutExpressions(after, before), { metadata });
  const { response } = handle(outline.cluster, toHttp({ verb: 'put', path, query: { dryRun: 'All' }, body }));
  return isSuccess(response.status) ? objectIn(refill(after, before, jsonOf(response))) : after;
}

/** What a step is meant to do, which is what should carry over to another verb or patch type. */
export function intentOf(outline: Outline, path: SourcePath): Change | undefined {
  const step = objectIn(valueAt(outline.root, path));
  const change = changeTo(objectAsRead(outline, path), outline, step);
  if (!change?.exists) return change;
  const { before, after, schema } = change;
  const notation = notationOf(step);
  const filled = (object: JsonObject) => withDefaults(outline, addressOf(step), before, object);
  if (notation === 'whole') return { ...change, after: filled(withoutBookkeeping({ ...change.identity, ...after })) };
  // A list whose items lack even their defaults was written by hand, to name a few fields and not to drop the rest.
  const body = notation === 'merge' ? bodyOf(step) : notation === 'edits' && step.set === undefined ? step.body : null;
  if (!isObject(body) || equal(filled(after), after)) return change;
  const named = withField(overlay(before, body, schema), ['metadata', 'resourceVersion'], undefined);
  return { ...change, after: objectIn(named) };
}
