// Changes to one request that take several keys, or a read before it. Each returns the request's path afterwards.
import { createMergePatch, mergePatch } from '../../apiserver/index.ts';
import { isUpdate } from '../../client/http.ts';
import type { PatchType, Verb } from '../../client/verbs.ts';
import { parseFieldPath, withField } from '../../json/field-path.ts';
import { equal, isObject, type Json, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { createJsonPatch } from '../../scenario/compare/index.ts';
import { VERB_KEYS } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { type Outline, targetIn } from '../editor/outline.ts';
import { itemsOf, pointerPath, textOf, valueAt } from '../editor/paths.ts';
import { verbOf } from '../editor/scenario-shape.ts';
import type { Draft } from '../editor/document.ts';
import { append } from './edits.ts';
import {
  identityOf,
  manifestFor,
  sampleChange,
  sampleObject,
  targetFor,
  targetOfManifest,
} from './request-templates.ts';
import {
  freeName,
  isVersionOperation,
  readsBefore,
  sendsVersion,
  splitPath,
  stepsOf,
  targetOf,
  versionPath,
} from './steps.ts';

const stepAt = (draft: Draft, path: SourcePath) => objectIn(draft.get(path));

function freeVariable(draft: Draft, path: SourcePath, name: string): string {
  return freeName(
    name,
    stepsOf(draft.get([]), String(path[1])).map(({ step }) => textOf(step.as)),
  );
}

/** Finds the client's last read of the request's target, or adds one just before the request. */
function ensureRead(draft: Draft, path: SourcePath): { name: string; path: SourcePath } {
  const step = stepAt(draft, path);
  const target = targetOf(step);
  const read = readsBefore(draft.get([]), path).findLast((before) => before.step.get === target);
  if (read) return { name: textOf(read.step.as), path };
  const [list, index] = splitPath(path);
  const name = freeVariable(draft, path, 'current');
  if (index > 0 && stepAt(draft, [...list, index - 1]).get === target) {
    draft.set([...list, index - 1, 'as'], name);
    return { name, path };
  }
  draft.splice(list, index, 0, { get: target, namespace: step.namespace, as: name });
  return { name, path: [...list, index + 1] };
}

function sampleBody(outline: Outline, verb: Verb | undefined, target: string, client: string): Json | undefined {
  if (verb === 'create') return sampleObject(outline, target, client);
  if (verb === 'apply') return mergePatch(identityOf(outline, target), sampleChange(outline, target, client));
  return verb === 'put' || verb === 'patch' ? sampleChange(outline, target, client) : undefined;
}

function startFromRead(draft: Draft, at: SourcePath): SourcePath {
  const { name, path } = ensureRead(draft, at);
  draft.set([...path, 'from'], name);
  return path;
}

/** It is aimed at what the client last touched, or else at the newest starting object. */
export function addRequest(draft: Draft, outline: Outline, list: SourcePath, verb: Verb): SourcePath {
  const client = String(list[1]);
  const known = [
    ...outline.manifests.map(({ value }) => targetOfManifest(outline, value)),
    ...stepsOf(outline.root, client).map(({ step }) => targetOf(step)),
  ];
  const target = targetFor(outline, verb, known.findLast(Boolean) ?? 'configmap/example');
  const path = append(draft, list, { [verb]: target, body: sampleBody(outline, verb, target, client) });
  return verb === 'put' ? startFromRead(draft, path) : path;
}

export function setVersioned(draft: Draft, at: SourcePath, versioned: boolean): SourcePath {
  const step = stepAt(draft, at);
  const field = versionPath(step);
  if (Array.isArray(step.body)) {
    const index = step.body.findIndex(isVersionOperation);
    if (index >= 0) draft.set([...at, 'body', index], undefined);
  } else {
    if (valueAt(step.set, [field.join('.')]) !== undefined) draft.prune([...at, 'set', field.join('.')], at);
    if (valueAt(step.body, field) !== undefined) draft.prune([...at, 'body', ...field], at);
  }
  const place = step.set !== undefined && step.body === undefined ? ['set', field.join('.')] : ['body', ...field];
  if (step.from !== undefined && !versioned) draft.set([...at, ...place], null);
  if (step.from !== undefined || !versioned) return at;

  const { name, path } = ensureRead(draft, at);
  const value = `\${{ ${name}.metadata.resourceVersion }}`;
  if (step.type === 'json')
    draft.splice([...path, 'body'], 0, 0, { op: 'replace', path: '/metadata/resourceVersion', value });
  else draft.set([...path, ...place], value);
  return path;
}

/** The object as a step would leave it. */
function changed(object: JsonObject, { body, set }: JsonObject): Json | undefined {
  const operations = itemsOf(Array.isArray(body) ? body : [])
    .map(objectIn)
    .filter(({ op }) => op !== 'test');
  const fields = [
    ...operations.map(({ path, value }) => [pointerPath(textOf(path)), value] as const),
    ...Object.entries(objectIn(set)).map(([path, value]) => [parseFieldPath(path), value ?? undefined] as const),
  ];
  return fields.reduce<Json | undefined>(
    (result, [path, value]) => withField(result, path, value),
    mergePatch(object, objectIn(body)),
  );
}

/** A JSON patch is a list of operations and the others are maps, so the body is rewritten to mean the same. */
export function setPatchType(
  draft: Draft,
  outline: Outline,
  path: SourcePath,
  type: PatchType | undefined,
): SourcePath {
  const step = stepAt(draft, path);
  draft.set([...path, 'type'], type);
  if ((type === 'json') === (step.type === 'json')) return path;
  const versioned = sendsVersion(step);
  draft.set([...path, 'from'], undefined);
  setVersioned(draft, path, false);
  const object = manifestFor(outline, targetOf(step)) ?? {};
  try {
    const after = objectIn(changed(object, stepAt(draft, path)));
    draft.set([...path, 'body'], type === 'json' ? createJsonPatch(object, after) : createMergePatch(object, after));
    draft.set([...path, 'set'], undefined);
  } catch {
    // Its paths do not fit the starting object. The body stays as written, for its author to convert.
  }
  return versioned ? setVersioned(draft, path, true) : path;
}

/** Keeps what the request changes, where the new verb can send it. */
export function setVerb(draft: Draft, outline: Outline, at: SourcePath, verb: Verb): SourcePath {
  const old = verbOf(stepAt(draft, at)) ?? verb;
  const keepsChange = [old, verb].every(isUpdate);
  let path = setPatchType(draft, outline, at, undefined);
  const step = stepAt(draft, path);
  const target = targetFor(outline, verb, targetOf(step));
  const dropped = VERB_KEYS[old].filter((key) => !VERB_KEYS[verb].includes(key));
  for (const key of [...dropped, 'from', ...(keepsChange ? [] : ['body', 'set'])]) draft.set([...path, key], undefined);
  draft.rename([...path, old], verb);
  draft.set([...path, verb], target);
  if (keepsChange) path = setVersioned(draft, path, false);

  const { body, set } = stepAt(draft, path);
  if (body === undefined && set === undefined)
    draft.set([...path, 'body'], sampleBody(outline, verb, target, String(path[1])));
  else if (verb === 'apply')
    draft.set([...path, 'body'], mergePatch(identityOf(outline, target), isObject(body) ? body : {}));
  return verb === 'put' ? startFromRead(draft, path) : path;
}

/** The read that the request starts from follows it, and so does a body that nobody has touched. */
export function setTarget(draft: Draft, outline: Outline, path: SourcePath, target: string): SourcePath {
  const step = stepAt(draft, path);
  const [verb, old, client] = [verbOf(step), targetOf(step), String(path[1])];
  if (!verb) return path;
  draft.set([...path, verb], target);
  if (!targetIn(outline.cluster, target)) return path;
  const read = readsBefore(draft.get([]), path).findLast((before) => before.step.as === step.from);
  if (read?.step.get === old) draft.set([...read.path, 'get'], target);
  if (step.body !== undefined && equal(step.body, sampleBody(outline, verb, old, client))) {
    draft.set([...path, 'body'], sampleBody(outline, verb, target, client));
  }
  return path;
}
