// From a recording to calls that mean the same on any server.
import { type ClusterState, describeRequest, type KubeObject, mergePatch } from '../../apiserver/index.ts';
import {
  contentOf,
  contentTypeOf,
  isManaged,
  isWrite,
  jsonOf,
  programOf,
  queryOf,
  versionIn,
} from '../../client/http.ts';
import { PATCH_TYPES, type PatchType } from '../../client/verbs.ts';
import { leavesOf } from '../../json/diff.ts';
import type { FieldPath } from '../../json/field-path.ts';
import { isObject, type Json, own } from '../../json/json.ts';
import { areOfOneRun } from '../../trace/kubectl-runs.ts';
import { isCopyOf } from '../../trace/recent-reads.ts';
import { catalogOf, type Recording, traceRecording } from '../../trace/recording.ts';
import type { TracedRequest } from '../../trace/trace.ts';
import { editsBetween } from './edits.ts';
import { callsBehind, Carried, type PortableRequest, type Template } from './portable-request.ts';
import { SeenVersions } from './seen-versions.ts';

/** No object is ever at the store's first revision, so this stands for any version that was stale from the start. */
const STALE_VERSION = '1';
/** These say how fresh or how quick a read must be, and every read here is both. */
const DROPPED_PARAMETERS = ['resourceVersion', 'resourceVersionMatch', 'timeout', 'timeoutSeconds'];

function sentBody({ request, verb, changes, subresource }: TracedRequest): Json | undefined {
  if (!isWrite(verb) || typeof request.body !== 'string' || !request.body) return undefined;
  const body = request.headers?.['content-type']?.includes('yaml') ? contentOf(request) : jsonOf(request);
  // Later requests use the name that was generated.
  const change = changes.find(({ type }) => type === 'ADDED');
  const isGenerated = verb === 'create' && !subresource && isObject(body) && !(body as KubeObject).metadata?.name;
  return isGenerated && change ? mergePatch(body, { metadata: { name: change.ref.name } }) : (body ?? request.body);
}

/** Only a strategic merge patch has directives, or leaves a list longer than it sent it. */
function looksStrategic(patch: Json | undefined, result: Json | undefined): boolean {
  if (Array.isArray(patch)) return !Array.isArray(result) || result.length !== patch.length || patch.some(isObject);
  return Object.entries(isObject(patch) ? patch : {}).some(
    ([key, value]) => key.startsWith('$') || looksStrategic(value, isObject(result) ? own(result, key) : undefined),
  );
}

/** An audit log does not keep the Content-Type. */
function patchTypeOf({ request, response }: TracedRequest, isCustom: boolean | undefined): PatchType {
  const named = PATCH_TYPES.find((type) => request.headers?.['content-type']?.startsWith(contentTypeOf('patch', type)));
  if (named) return named;
  if (Array.isArray(jsonOf(request))) return 'json';
  return !isCustom && looksStrategic(jsonOf(request), jsonOf(response)) ? 'strategic' : 'merge';
}

function callOf(request: TracedRequest, catalog: ClusterState, seen: SeenVersions): PortableRequest {
  const { client, verb, sentVersion, response } = request;
  const status = response?.status ?? 0;
  const route = describeRequest(catalog, request.request);

  function carry(value: Json | undefined, path: FieldPath, parent?: Json): Template | undefined {
    if (Array.isArray(value)) return value.map((item, index) => carry(item, [...path, index]) ?? null);
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, field]) => [key, carry(field, [...path, key], value)]),
      );
    if (typeof value !== 'string') return value;
    const place = isObject(parent) && path.length === 2 && path[1] === 'value' ? parent.path : `/${path.join('/')}`;
    if (typeof place === 'string' && /\/(metadata|preconditions)\/resourceVersion$/.test(place) && path.length <= 3) {
      if (!/^[1-9]\d*$/.test(value)) return value;
      const source = sourceOf(value);
      return source ? new Carried(source, 'resourceVersion') : STALE_VERSION;
    }
    const source = seen.ofUid(request, value);
    if (source) return new Carried(source, 'uid');
    // The uid of an object that an audit log never shows was right, unless the server said otherwise.
    const isUnseen = place === '/metadata/uid' && !seen.isKnownUid(value) && !/\buid\b/i.test(refusal);
    return isUnseen ? undefined : value;
  }

  const sourceOf = (version: string | undefined) =>
    version ? seen.ofVersion(request, { route, status }, version) : undefined;

  const refusal = status >= 400 ? (response?.body ?? '') : '';

  function copied(body: Json | undefined): PortableRequest['from'] {
    const source = seen.ofBasis(request) ?? (verb === 'put' ? sourceOf(sentVersion) : undefined);
    const original = source?.object;
    if (!isObject(body) || !original || (original.kind ?? body.kind) !== body.kind || !isCopyOf(original, body))
      return undefined;
    const edits = editsBetween(original, body);
    // In a patch a null removes a field, which leaving it out of a copy does not.
    const hasNulls = verb !== 'put' && [...leavesOf(body).values()].some(({ value }) => value === null);
    if (hasNulls || edits.some(({ path }) => path.length === 0)) return undefined;
    // A version that kubectl fetched for itself comes from that answer in every order, even if it was the copy's here.
    const fetched = sentVersion === versionIn(original) ? sourceOf(sentVersion)?.call.recorded : undefined;
    if (fetched && fetched.index !== request.basis && areOfOneRun(fetched.request, request.request))
      edits.push({ path: ['metadata', 'resourceVersion'], value: sentVersion });
    return { source, edits: edits.map(({ path, value }) => ({ path, value: carry(value, path) })) };
  }

  const query: Record<string, string | Carried> = Object.fromEntries(
    [...queryOf(request.request)].filter(([key]) => !DROPPED_PARAMETERS.includes(key)),
  );
  const page = typeof query.continue === 'string' && seen.ofPage(request, query.continue);
  if (page) query.continue = new Carried(page, 'continue');
  if (isManaged(verb)) query.fieldManager ||= programOf(request.request) || 'unknown';
  const body = sentBody(request);
  const from = copied(body);
  return {
    client,
    verb,
    type: verb === 'patch' ? patchTypeOf(request, route?.resource.custom) : undefined,
    path: request.request.path.replace(/\?.*/s, ''),
    route,
    query,
    body: from ? undefined : carry(body, []),
    from,
    status,
    recorded: request,
  };
}

/** Its requests that pass the test, each with the reads that it needs. Watches are never among them. */
export function callsOf(
  recording: Recording,
  isWanted: (request: TracedRequest) => boolean = () => true,
): PortableRequest[] {
  const catalog = catalogOf(recording);
  const seen = new SeenVersions(catalog, recording.objects);
  const calls = traceRecording(recording).requests.map((request) => {
    if (request.verb === 'watch' || !isWanted(request)) return [];
    const call = callOf(request, catalog, seen);
    seen.learn(request, call);
    return [call];
  });
  const needed = new Set(calls.flat().flatMap(callsBehind));
  return calls.flatMap((own, index) => [
    ...(seen.standIns.get(index) ?? []).filter((read) => needed.has(read)),
    ...own,
  ]);
}
