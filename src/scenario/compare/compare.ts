// One change sent five ways, each to its own copy of the object.
import {
  bootstrap,
  type ClusterState,
  createMergePatch,
  findKind,
  getObject,
  handle,
  type KubeObject,
  mergePatch,
  pathOf,
  refOf,
  type Schema,
  SeedError,
  seedObjects,
} from '../../apiserver/index.ts';
import { toHttp } from '../../client/request.ts';
import type { PatchType } from '../../client/verbs.ts';
import { diff, type FieldChange } from '../../json/diff.ts';
import { equal, isObject, type Json, type JsonObject } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import { ScenarioError } from '../../text/error.ts';
import { withoutLeftovers } from '../import/manifests.ts';
import { createJsonPatch } from './json-patch.ts';
import { overlay } from './overlay.ts';
import { createStrategicPatch } from './strategic-patch.ts';

export interface Question {
  readonly object: JsonObject;
  /** `body`: `change` is sent as it is. `edit`: it is the object as it should become, and each request is made to suit. */
  readonly mode: 'body' | 'edit';
  readonly change: Json;
  /** Who sends the apply: the manager that applied the object, or another one, without or with force. */
  readonly applier: 'owner' | 'other' | 'forced';
  /** Other manifests, among which a custom resource finds its definition. */
  readonly others?: readonly JsonObject[];
}

export interface PatchResult {
  readonly name: string;
  /** How this kind of request treats its body, in a sentence. */
  readonly rule: string;
  readonly method: string;
  readonly contentType: string;
  readonly body: Json;
  /** How the body differs from the one that was given. */
  readonly note?: string;
  readonly status: number;
  /** The server's reason and message, if it refused. */
  readonly refusal?: { readonly reason: string; readonly message: string };
  readonly result?: KubeObject;
  readonly changes: readonly FieldChange[];
  /** The first of the others that leaves the same object. */
  readonly sameAs?: string;
}

type Way = 'put' | PatchType | 'apply';

const WAYS: readonly { way: Way; name: string; rule: string }[] = [
  { way: 'put', name: 'PUT', rule: 'Replaces the object. A field that is left out is removed, or gets its default.' },
  { way: 'json', name: 'JSON patch', rule: 'Carries out operations in turn. A list item is named by its position.' },
  {
    way: 'merge',
    name: 'Merge patch',
    rule: 'Merges maps and replaces lists whole. A field that is left out stays; `null` removes it.',
  },
  {
    way: 'strategic',
    name: 'Strategic merge patch',
    rule: 'As a merge patch, but some lists merge by a key such as `name`. Built-in kinds only.',
  },
  {
    way: 'apply',
    name: 'Server-side apply',
    rule: 'States all that this manager wants. A field that is left out goes if no one else owns it.',
  },
];

function bodiesFor(
  { mode, change }: Question,
  before: KubeObject,
  schema: Schema,
  resourceVersion: string | undefined,
): Record<Way, Pick<PatchResult, 'body' | 'note'>> {
  if (!isObject(change)) {
    if (mode === 'edit') throw new ScenarioError('The edited object must be a map of fields.');
    const asItIs = { body: change };
    return { put: asItIs, json: asItIs, merge: asItIs, strategic: asItIs, apply: asItIs };
  }
  const { apiVersion, kind, metadata } = before;
  const identity = { apiVersion, kind, metadata: { name: metadata.name } };
  const whole = {
    ...identity,
    ...change,
    metadata: { ...identity.metadata, ...(isObject(change.metadata) && change.metadata) },
  };
  const named = {
    body: whole,
    note: equal(whole, change) ? undefined : 'With the kind and name added, which it needs.',
  };
  if (mode === 'body') {
    const json = {
      body: createJsonPatch(before, overlay(before, change, schema)),
      note: 'Each field of the body, as an operation.',
    };
    return { put: named, json, merge: { body: change }, strategic: { body: change }, apply: named };
  }
  return {
    put: { body: mergePatch(whole, { metadata: { resourceVersion } }), note: 'With the version that was read.' },
    json: { body: createJsonPatch(before, whole) },
    merge: { body: createMergePatch(before, whole) },
    strategic: { body: createStrategicPatch(before, whole, schema) },
    apply: named,
  };
}

function clusterFor({ metadata }: KubeObject, others: readonly JsonObject[]): ClusterState {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: metadata.namespace ?? 'default' } };
  const definitions = others.filter((other) => other.kind === 'CustomResourceDefinition');
  try {
    return seedObjects(bootstrap(), [namespace, ...definitions]);
  } catch (error) {
    throw error instanceof SeedError ? new ScenarioError(error.message) : error;
  }
}

function send(cluster: ClusterState, path: string, way: Way, body: Json, applier: Question['applier']) {
  const verb = way === 'put' || way === 'apply' ? way : 'patch';
  const query = {
    fieldManager: applier === 'owner' ? 'author' : 'editor',
    force: way === 'apply' && applier === 'forced' ? 'true' : undefined,
  };
  const request = toHttp({
    verb,
    type: way === 'put' || way === 'apply' ? undefined : way,
    path,
    query,
    body: printJson(body),
  });
  const handled = handle(cluster, request);
  const { status } = handled.response;
  const answer = readJson(handled.response.body) as KubeObject & { reason?: string; message?: string };
  const refusal = status < 300 ? undefined : { reason: answer.reason ?? '', message: answer.message ?? '' };
  return {
    cluster: handled.cluster,
    method: request.method,
    contentType: request.headers?.['content-type'] ?? '',
    status,
    refusal,
    result: refusal ? undefined : withoutLeftovers(answer),
  };
}

/** Throws a `ScenarioError` if the server will not hold the object to begin with. */
export function comparePatchTypes(question: Question): PatchResult[] {
  const manifest = withoutLeftovers(question.object);
  const { apiVersion, kind, metadata } = manifest;
  const empty = clusterFor(manifest, question.others ?? []);
  const resource = findKind(empty, apiVersion, kind);
  if (!resource || typeof metadata.name !== 'string') {
    throw new ScenarioError('The object needs a `metadata.name`, and an `apiVersion` and `kind` that the server has.');
  }
  const namespace = metadata.namespace ?? 'default';
  const path = pathOf(resource, namespace, metadata.name);
  const start = send(empty, path, 'apply', manifest, 'owner');
  if (start.refusal) throw new ScenarioError(`The server refuses this object: ${start.refusal.message}`);

  const change =
    question.mode === 'edit' && isObject(question.change) ? withoutLeftovers(question.change) : question.change;
  const bodies = bodiesFor(
    { ...question, change },
    manifest,
    resource.schema,
    getObject(start.cluster, refOf(resource, namespace, metadata.name))?.metadata.resourceVersion,
  );
  const outcomes = WAYS.map(({ way, name, rule }): PatchResult => {
    const { cluster: _, ...answer } = send(start.cluster, path, way, bodies[way].body, question.applier);
    return {
      name,
      rule,
      ...bodies[way],
      ...answer,
      changes: answer.result ? diff(start.result, answer.result) : [],
    };
  });
  return outcomes.map((outcome, index) => ({
    ...outcome,
    sameAs: outcomes.slice(0, index).find(({ result }) => result && equal(result, outcome.result))?.name,
  }));
}
