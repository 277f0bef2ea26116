// Changes to one request that take several keys, or a read before it. Each returns the request's path afterwards.
import { mergePatch } from '../../apiserver/index.ts';
import type { PatchType, Verb } from '../../client/verbs.ts';
import { equal, isObject, type JsonObject } from '../../json/json.ts';
import { objectIn } from '../../json/loose.ts';
import { createApplyBody, overlayAsApply } from '../../scenario/compare/index.ts';
import { nameOfTarget } from '../../scenario/import/index.ts';
import { VERB_KEYS } from '../../scenario/index.ts';
import type { SourcePath } from '../../text/error.ts';
import type { Draft } from '../editor/document.ts';
import type { Outline } from '../editor/outline.ts';
import { samePath, textOf, valueAt } from '../editor/paths.ts';
import { verbOf } from '../editor/scenario-shape.ts';
import { type Address, addressOf, addressOfManifest, isSameAddress, manifestFor, nameOf, resolve } from './address.ts';
import { type Change, intentOf, notationOf, withDefaults } from './change.ts';
import { append, uses } from './edits.ts';
import { objectAtStart, withoutBookkeeping } from './object-as-read.ts';
import { renameInStep } from './rename-variable.ts';
import { addressFor, identityOf, sampleBody } from './request-templates.ts';
import {
  freeName,
  isVersionOperation,
  readsBefore,
  sendsVersion,
  splitPath,
  stepsOf,
  versionPath,
  writtenVersion,
} from './steps.ts';
import { overwrites, writeChange } from './write-change.ts';

const stepAt = (draft: Draft, path: SourcePath) => objectIn(draft.get(path));
const clientOf = (path: SourcePath) => String(path[1]);

const readsFrom = (outline: Outline, step: JsonObject, address: Address) =>
  step.get !== undefined && isSameAddress(outline, addressOf(step), address);

/** Finds the client's last read of the request's object, or adds one just before the request. */
function ensureRead(draft: Draft, outline: Outline, path: SourcePath): { name: string; path: SourcePath } {
  const address = addressOf(stepAt(draft, path));
  const read = readsBefore(draft.get([]), path).findLast(({ step }) => readsFrom(outline, step, address));
  if (read) return { name: textOf(read.step.as), path };
  const [list, index] = splitPath(path);
  const taken = stepsOf(draft.get([]), clientOf(path)).map(({ step }) => textOf(step.as));
  const name = freeName('current', taken);
  if (index > 0 && readsFrom(outline, stepAt(draft, [...list, index - 1]), address)) {
    draft.set([...list, index - 1, 'as'], name);
    return { name, path };
  }
  draft.splice(list, index, 0, { get: address.target, namespace: address.namespace, as: name });
  return { name, path: [...list, index + 1] };
}

function startFromRead(draft: Draft, outline: Outline, at: SourcePath): SourcePath {
  const { name, path } = ensureRead(draft, outline, at);
  draft.set([...path, 'from'], name);
  return path;
}

/** It is aimed at what the client last touched, or else at the newest starting object. */
export function addRequest(draft: Draft, outline: Outline, list: SourcePath, verb: Verb): SourcePath {
  const known = [
    ...outline.manifests.map(({ value }) => addressOfManifest(outline, value)),
    ...stepsOf(outline.root, clientOf(list)).map(({ step }) => addressOf(step)),
  ];
  const address = addressFor(outline, verb, known.findLast((each) => each?.target) ?? { target: 'configmap/example' });
  const body = sampleBody(outline, verb, address, clientOf(list));
  const path = append(draft, list, { [verb]: address.target, namespace: address.namespace, body });
  return verb === 'put' ? startFromRead(draft, outline, path) : path;
}

export function setVersioned(draft: Draft, outline: Outline, at: SourcePath, versioned: boolean): SourcePath {
  const step = stepAt(draft, at);
  const field = versionPath(step);
  if (Array.isArray(step.body)) {
    const index = step.body.findIndex(isVersionOperation);
    if (index >= 0) draft.set([...at, 'body', index], undefined);
  } else {
    if (valueAt(step.set, [field.join('.')]) !== undefined) draft.prune([...at, 'set', field.join('.')], at);
    // A patch must keep its body, even an empty one.
    const top = step.from === undefined && step.delete === undefined ? [...at, 'body'] : at;
    if (valueAt(step.body, field) !== undefined) draft.prune([...at, 'body', ...field], top);
  }
  const isInSet = step.body === undefined && (step.set ?? step.from) !== undefined;
  const place = isInSet ? ['set', field.join('.')] : ['body', ...field];
  if (step.from !== undefined && !versioned) draft.set([...at, ...place], null);
  if (step.from !== undefined || !versioned) return at;

  const { name, path } = ensureRead(draft, outline, at);
  const value = `\${{ ${name}.metadata.resourceVersion }}`;
  if (step.type === 'json')
    draft.splice([...path, 'body'], 0, 0, { op: 'replace', path: '/metadata/resourceVersion', value });
  else draft.set([...path, ...place], value);
  return path;
}

function clear(draft: Draft, path: SourcePath, keys: readonly string[]): void {
  for (const key of keys) draft.set([...path, key], undefined);
}

/** The body is rewritten to make the same change. One whose change cannot be told stays as it is written. */
export function setPatchType(
  draft: Draft,
  outline: Outline,
  path: SourcePath,
  type: PatchType,
  change = intentOf(outline, path),
): SourcePath {
  const step = stepAt(draft, path);
  draft.set([...path, 'type'], type);
  if (!change) return path;
  clear(draft, path, ['from', 'body', 'set']);
  writeChange(draft, path, change);
  if (!sendsVersion(step)) return path;
  const value = writtenVersion(step) ?? `\${{ ${textOf(step.from)}.metadata.resourceVersion }}`;
  if (type === 'json')
    draft.splice([...path, 'body'], 0, 0, { op: 'replace', path: '/metadata/resourceVersion', value });
  else draft.set([...path, 'body', 'metadata', 'resourceVersion'], value);
  return path;
}

/** A create names its object in its body. A verb that needs the object to exist falls back on a starting one. */
function addressAfter(outline: Outline, step: JsonObject, verb: Verb): Address {
  const address = addressOf(step);
  const resource = resolve(outline, address)?.resource;
  const name = step.create === undefined ? '' : nameOf(objectIn(step.body));
  if (!name || !resource) return addressFor(outline, verb, address);
  const named = { ...address, target: nameOfTarget(outline.cluster, resource, name) };
  const isUsable = verb === 'apply' || objectAtStart(outline, named) || !manifestFor(outline, address);
  return addressFor(outline, verb, isUsable ? named : address);
}

/** A change that was the body of a create, as a change to the object at an address. */
function aimedAt(outline: Outline, address: Address, change: Change): Change {
  if (nameOf(change.identity) || change.exists) return change;
  const identity = identityOf(outline, address);
  const before = objectAtStart(outline, address);
  const body = withoutBookkeeping(objectIn(mergePatch(mergePatch(identity, change.after), identity)));
  const after = before ? withDefaults(outline, address, before, body) : body;
  return { ...change, identity, before: before ?? identity, after, exists: before !== undefined };
}

/** A second object cannot take the first one's name, nor what the server allocated to it. */
function bodyToCreate({ before, after, schema, exists }: Change, sample: JsonObject) {
  return exists ? overlayAsApply(sample, createApplyBody(before, after, schema) ?? {}, schema) : after;
}

function writeAddress(draft: Draft, path: SourcePath, verb: Verb, { target, namespace }: Address): void {
  draft.set([...path, verb], target);
  draft.set([...path, 'namespace'], namespace);
  const inBody = [...path, 'body', 'metadata', 'namespace'];
  if (isObject(draft.get([...path, 'body'])) && draft.get(inBody) !== undefined) draft.set(inBody, namespace);
}

/** Keeps what the request changes, in the form that the new verb sends. */
export function setVerb(
  draft: Draft,
  outline: Outline,
  at: SourcePath,
  verb: Verb,
  wanted = intentOf(outline, at),
): SourcePath {
  const step = stepAt(draft, at);
  const old = verbOf(step) ?? verb;
  const address = addressAfter(outline, step, verb);
  const dropped = VERB_KEYS[old].filter((key) => !VERB_KEYS[verb].includes(key));
  clear(draft, at, dropped);
  draft.rename([...at, old], verb);
  writeAddress(draft, at, verb, address);
  const writes = notationOf({ [verb]: address.target }) !== undefined;
  // What it sends shows only when it runs, so it is left for its author.
  if (writes && notationOf(step) && !wanted) return at;

  clear(draft, at, ['from', 'body', 'set']);
  if (!writes) return at;
  const sample = sampleBody(outline, verb, address, clientOf(at));
  if (verb === 'create') {
    draft.set([...at, 'body'], wanted ? bodyToCreate(wanted, objectIn(sample)) : sample);
    return at;
  }
  const change = wanted && aimedAt(outline, address, wanted);
  const path = verb === 'put' && change?.exists !== false ? startFromRead(draft, outline, at) : at;
  if (!change) {
    draft.set([...path, 'body'], sample);
    return path;
  }
  writeChange(draft, path, change);
  // The other verbs take a field from its manager without asking.
  if (verb === 'apply' && overwrites(change)) draft.set([...path, 'force'], true);
  return path;
}

/** A read that only this request uses moves with it. One that others use too stays, and the request gets its own. */
function moveReads(draft: Draft, outline: Outline, at: SourcePath, old: Address): SourcePath {
  const [root, step] = [draft.get([]), stepAt(draft, at)];
  const read = readsBefore(root, at).findLast(
    (before) => readsFrom(outline, before.step, old) && uses(step, textOf(before.step.as)),
  );
  if (!read) return at;
  const variable = textOf(read.step.as);
  const others = stepsOf(root, clientOf(at)).filter(({ path }) => !samePath(path, at));
  if (!others.some((other) => uses(other.step, variable))) {
    writeAddress(draft, read.path, 'get', addressOf(step));
    return at;
  }
  const { name, path } = ensureRead(draft, outline, at);
  renameInStep(draft, path, variable, name);
  return path;
}

/** The read that the request starts from follows it, and so does a body that nobody has touched. */
export function setAddress(draft: Draft, outline: Outline, path: SourcePath, part: Partial<Address>): SourcePath {
  const step = stepAt(draft, path);
  const [verb, old] = [verbOf(step), addressOf(step)];
  if (!verb) return path;
  const address = { ...old, ...part };
  // A name that is only in another namespace means the object there.
  const home = part.target && manifestFor(outline, address);
  const moved = home && nameOf(home) === resolve(outline, address)?.ref?.name && addressOfManifest(outline, home);
  const isMoved = moved && address.namespace !== undefined && !objectAtStart(outline, address);
  const next = isMoved ? { ...address, namespace: moved.namespace } : address;

  const isUntouched = step.body !== undefined && equal(step.body, sampleBody(outline, verb, old, clientOf(path)));
  writeAddress(draft, path, verb, next);
  if (isUntouched && resolve(outline, next))
    draft.set([...path, 'body'], sampleBody(outline, verb, next, clientOf(path)));
  const name = resolve(outline, next)?.ref?.name;
  if (name && nameOf(objectIn(step.body)) === resolve(outline, old)?.ref?.name)
    draft.set([...path, 'body', 'metadata', 'name'], name);
  return moveReads(draft, outline, path, old);
}
