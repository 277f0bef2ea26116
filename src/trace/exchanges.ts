// A trace of requests that no scenario sent.
import {
  type ApiRequest,
  bootstrap,
  type Change,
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
import { Recorder } from './recorder.ts';
import type { Exchange, Lane, Trace } from './trace.ts';

const NO_TRACE = { order: [], notices: [], checks: [], leaks: [], finished: true, next: [] };

function verbOf(cluster: ClusterState, request: ApiRequest): Verb {
  if (request.headers?.['content-type']?.includes('apply-patch')) return 'apply';
  const verb = request.method === 'GET' ? describeRequest(cluster, request)?.verb : undefined;
  return verb === 'list' || verb === 'watch' ? verb : (own(VERB_OF_METHOD, request.method.toUpperCase()) ?? 'get');
}

const clientOf = ({ client, request }: Exchange) =>
  client || queryOf(request).get('fieldManager') || programOf(request) || 'unknown';

/** All that an audit log shows of a change is the answer to the request that made it. */
function inferChanges(
  { verb, ref, subresource, request }: Sent,
  { response }: Exchange,
  known: ReadonlyMap<string, KubeObject>,
): Change[] {
  if (!ref || !isWrite(verb) || !isSuccess(response.status) || isDryRun(request)) return [];
  if (subresource && subresource !== 'status') return [];
  const answered = objectsIn(jsonOf(response));
  const before = known.get(keyOf(ref));
  return (answered.length === 0 && verb === 'delete' && before ? [before] : answered).flatMap((object): Change[] => {
    const { name = '', resourceVersion, finalizers, deletionGracePeriodSeconds } = object.metadata;
    const at = { ...ref, name };
    const previous = known.get(keyOf(at));
    const isGone = verb === 'delete' && !finalizers?.length && !deletionGracePeriodSeconds;
    if (!isGone && previous?.metadata.resourceVersion === resourceVersion) return [];
    const type = isGone ? 'DELETED' : response.status === 201 ? 'ADDED' : 'MODIFIED';
    return [{ revision: Number(resourceVersion) || 0, type, ref: at, object: { ...previous, ...object }, previous }];
  });
}

/**
 * Each exchange becomes one move. A PUT is taken to be computed from the last copy of its object that its client was
 * sent. `cluster` is for resolving custom resources, and `after` is a trace to add to.
 */
export function traceExchanges(
  exchanges: readonly Exchange[],
  options: { cluster?: ClusterState; after?: Trace } = {},
): Trace {
  const { cluster = bootstrap(), after } = options;
  const recorder = new Recorder(undefined, after);
  const lanes = new Map<string, Lane>(after?.lanes.map((lane) => [lane.name, lane]));
  const findings = [...(after?.findings ?? [])];
  const known = after ? objectsAt(after, after.moves.length) : new Map<string, KubeObject>();
  const lastRead = new Map<string, KubeObject>();

  for (const exchange of exchanges) {
    const { request, response, now } = exchange;
    const lane = clientOf(exchange);
    if (!lanes.has(lane)) lanes.set(lane, { name: lane, kind: 'client' });
    const [verb, subject] = [verbOf(cluster, request), subjectOf(targetOfPath(cluster, request.path))];
    const key = subject.ref?.name ? keyOf(subject.ref) : '';
    const sentVersion = versionIn(jsonOf(request));
    const last = verb === 'put' ? lastRead.get(`${lane}\n${key}`) : undefined;
    const read = !sentVersion || sentVersion === last?.metadata.resourceVersion ? last : undefined;
    const sent: Sent = { verb, ...subject, request, bases: read ? [{ read, fields: [] }] : [] };

    const answered = objectsIn(jsonOf(response)).filter(({ kind }) => !kind || kind.toLowerCase() === subject.singular);
    const changes = exchange.changes ?? inferChanges(sent, exchange, known);
    const current =
      changes.find(({ ref }) => keyOf(ref) === key)?.previous ?? (isWrite(verb) ? known.get(key) : answered[0]);
    const isBlind = read && !sentVersion && isSuccess(response.status) && !isDryRun(request);
    const fields = isBlind && current ? lostFields({ read, fields: [] }, current, answered[0], request) : [];
    const lostUpdate = read && fields.length > 0 ? { read, fields } : undefined;
    const index = recorder.record(
      {
        kind: changes.length > 0 ? 'store' : 'answer',
        sent,
        response,
        changes,
        current: key ? current : undefined,
        lostUpdate,
      },
      { lane, entry: lane, now, lag: NO_TRACE.next },
    );
    if (lostUpdate)
      findings.push({
        kind: 'lost-update',
        message: lostUpdateMessage(lane, sent, fields),
        client: lane,
        request: index,
      });

    for (const object of subject.ref && !isDryRun(request) ? answered : []) {
      const { name = '', namespace = '' } = object.metadata;
      const objectKey = keyOf({ group: '', resource: '', ...subject.ref, namespace, name });
      lastRead.set(`${lane}\n${objectKey}`, object);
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
