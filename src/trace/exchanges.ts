// A trace of requests that no scenario sent.
import {
  type ApiRequest,
  bootstrap,
  type ClusterState,
  describeRequest,
  keyOf,
  type KubeObject,
} from '../apiserver/index.ts';
import {
  isDryRun,
  isSuccess,
  isWrite,
  jsonOf,
  objectsIn,
  programOf,
  queryOf,
  VERB_OF_METHOD,
  versionIn,
} from '../client/http.ts';
import { subjectOf, targetOfPath } from '../client/target.ts';
import type { Verb } from '../client/verbs.ts';
import { own } from '../json/json.ts';
import { lostUpdateMessage } from './explain/findings.ts';
import { objectsAt } from './inspect.ts';
import { lostFields } from './lost-update.ts';
import type { Sent } from './move-effect.ts';
import { RecentReads } from './recent-reads.ts';
import { Recorder } from './recorder.ts';
import { type Exchange, type FaultKind, isUnknown, type Lane, type Trace, type TracedRequest } from './trace.ts';

const NO_TRACE = { order: [], notices: [], checks: [], leaks: [], finished: true, next: [] };

function verbOf(cluster: ClusterState, request: ApiRequest): Verb {
  if (request.headers?.['content-type']?.includes('apply-patch')) return 'apply';
  const verb = request.method === 'GET' ? describeRequest(cluster, request)?.verb : undefined;
  return verb === 'list' || verb === 'watch' ? verb : (own(VERB_OF_METHOD, request.method.toUpperCase()) ?? 'get');
}

export const clientOf = ({ client, request }: Exchange) =>
  client || queryOf(request).get('fieldManager') || programOf(request) || 'unknown';

function faultOf({ fault, response: { status }, changes }: Exchange): FaultKind | undefined {
  if (fault !== 'injected') return fault;
  return status >= 400 ? (`${status}${changes?.length ? '-stored' : ''}` as FaultKind) : undefined;
}

/** A write that landed although the copy that it was made from was stale, and undid or repeated another's change. */
function lostUpdateOf(
  { request, bases: [basis] }: Sent,
  current?: KubeObject,
  stored?: KubeObject,
): TracedRequest['lostUpdate'] {
  if (!basis || !current || isUnknown(current) || isDryRun(request)) return undefined;
  const wasChecked = versionIn(jsonOf(request)) === basis.read.metadata.resourceVersion;
  const fields = wasChecked ? [] : lostFields(basis, current, stored, request);
  return fields.length > 0 ? { read: basis.read, fields } : undefined;
}

/** Each exchange becomes one move. `cluster` is for resolving custom resources, and `after` is a trace to add to. */
export function traceExchanges(
  exchanges: readonly Exchange[],
  options: { cluster?: ClusterState; after?: Trace } = {},
): Trace {
  const { cluster = bootstrap(), after } = options;
  const recorder = new Recorder(undefined, after);
  const lanes = new Map<string, Lane>(after?.lanes.map((lane) => [lane.name, lane]));
  const findings = [...(after?.findings ?? [])];
  const known = after ? objectsAt(after, after.moves.length) : new Map<string, KubeObject>();
  const reads = new RecentReads();

  for (const exchange of exchanges) {
    const { request, response, changes = [], now } = exchange;
    const lane = clientOf(exchange);
    if (!lanes.has(lane)) lanes.set(lane, { name: lane, kind: 'client' });
    const [verb, subject] = [verbOf(cluster, request), subjectOf(targetOfPath(cluster, request.path))];
    const key = subject.ref?.name ? keyOf(subject.ref) : '';
    const read = reads.copiedBy(lane, key, request);
    const sent: Sent = { verb, ...subject, request, bases: read ? [{ read, fields: [] }] : [] };

    const answered = objectsIn(jsonOf(response)).filter(({ kind }) => !kind || kind.toLowerCase() === subject.singular);
    const before = changes.find(({ ref }) => keyOf(ref) === key)?.previous;
    const current = key ? (before ?? (isWrite(verb) ? known.get(key) : answered[0])) : undefined;
    const lostUpdate = isSuccess(response.status) ? lostUpdateOf(sent, current, answered[0]) : undefined;
    const fault = faultOf(exchange);
    const index = recorder.record(
      { kind: changes.length > 0 ? 'store' : 'answer', sent, response, changes, current, lostUpdate, fault },
      { lane, entry: lane, now, lag: NO_TRACE.next },
    );
    if (lostUpdate) {
      const message = lostUpdateMessage(lane, sent, lostUpdate.fields);
      findings.push({ kind: 'lost-update', message, client: lane, request: index });
    }

    for (const object of subject.ref && !isDryRun(request) ? answered : []) {
      const { name = '', namespace = '' } = object.metadata;
      const objectKey = keyOf({ group: '', resource: '', ...subject.ref, namespace, name });
      if (!exchange.fault) reads.add(lane, objectKey, object, request);
      if (verb === 'get') known.set(objectKey, object);
    }
    for (const { type, ref, object } of changes) {
      if (type === 'DELETED') known.delete(keyOf(ref));
      else known.set(keyOf(ref), object);
    }
  }
  const { moves, requests, tracedObjects: objects } = recorder;
  return { ...NO_TRACE, ...after, lanes: [...lanes.values()], objects, moves, requests, findings };
}
