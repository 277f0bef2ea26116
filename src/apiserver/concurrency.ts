// A write reads, decides and stores. The three policies differ only in what stands between its read and its store.
import { equal } from '../json/json.ts';
import { type Call, Handling, type Seen } from './call.ts';
import type { ApiResponse } from './http.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import { list } from './read/list.ts';
import { respond, respondWithList } from './read/respond.ts';
import { refusalResponse } from './routing/response.ts';
import { type Route, subjectOf } from './routing/route.ts';
import { alreadyExists, objectNotFound, Refusal, staleVersion } from './status.ts';
import { type ClusterState, getObject, keyOf } from './store/cluster.ts';
import { changesAfter } from './store/history.ts';
import { ADMINISTRATOR } from './user.ts';
import { commit, commitAlongside } from './write/commit.ts';
import { decide } from './write/decide.ts';
import { deleteOptionsOf } from './write/delete-options.ts';
import type { Decision, Write } from './write/write.ts';

export interface StoreStep {
  readonly cluster: ClusterState;
  readonly call: Call;
  readonly step: 'miss' | 'store';
  readonly response?: ApiResponse;
}

function readObjects(cluster: ClusterState, route: Route): Seen[] {
  const at = (ref: ObjectRef) => ({ ref, object: getObject(cluster, ref) });
  if (route.verb !== 'deletecollection') return route.ref.name ? [at(route.ref)] : [];
  return list(cluster, route).items.map(({ metadata }) => at({ ...route.ref, name: metadata.name ?? '' }));
}

/** The call once the server has read for it. Any replies from webhooks were about an earlier read, and are dropped. */
export function readForWrite(cluster: ClusterState, route: Route, { call, user }: Handling): Call {
  const { id, request, denies } = call;
  return { id, request, denies, user: user === ADMINISTRATOR ? undefined : user, seen: readObjects(cluster, route) };
}

/**
 * With no lock, a decision is stored although its object changed after the read. Gives the version that it is stored
 * under: the one after the version that it read, which the rival write has taken too.
 */
function versionWithoutLock(
  { cluster, route }: Write,
  seen: Seen,
  current: KubeObject | undefined,
): string | undefined {
  if (!seen.object) throw alreadyExists(subjectOf(route));
  if (!current) throw objectNotFound(subjectOf(route));
  if (route.verb === 'patch') throw staleVersion(subjectOf(route));
  const readAt = Number(seen.object.metadata.resourceVersion);
  const rival = changesAfter(cluster.history, readAt).find(
    ({ ref, object }) => keyOf(ref) === keyOf(seen.ref) && Number(object.metadata.resourceVersion) > readAt,
  );
  return rival?.object.metadata.resourceVersion;
}

function conclude(
  { cluster: before, route, handling }: Write,
  call: Call,
  decision: Decision,
  resourceVersion?: string,
): StoreStep {
  const { cluster, object } = commit(commitAlongside(before, handling), route.resource, decision, resourceVersion);
  return {
    cluster,
    call,
    step: 'store',
    response: respond(cluster, route, decision.code, decision.answer?.(object) ?? object),
  };
}

function storeOne(write: Write, call: Call, seen: Seen): StoreStep {
  const { cluster, route } = write;
  const current = seen.ref.name ? getObject(cluster, seen.ref) : seen.object;
  if (equal(current, seen.object)) return conclude(write, call, decide(write, seen.ref, current));
  if (cluster.settings.concurrency !== 'unlocked')
    return { cluster, step: 'miss', call: readForWrite(cluster, route, write.handling) };
  const decision = decide(write, seen.ref, seen.object);
  return conclude(
    write,
    call,
    decision,
    decision.effects.length > 0 ? versionWithoutLock(write, seen, current) : undefined,
  );
}

/** The lock covers a whole collection. Without it, each item is a step, and only compare-and-swap expects gaps. */
function storeCollection(write: Write, call: Call, items: readonly Seen[]): StoreStep {
  const { route } = write;
  let { cluster } = write;
  const { concurrency } = cluster.settings;
  const from = call.deleted ?? 0;
  const deleted = concurrency === 'locked' ? items.length : Math.min(from + 1, items.length);
  deleteOptionsOf(write);
  for (const { ref } of items.slice(from, deleted)) {
    const current = getObject(cluster, ref);
    if (!current && concurrency !== 'unlocked') continue;
    try {
      cluster = commit(cluster, route.resource, decide({ ...write, cluster }, ref, current)).cluster;
    } catch (error) {
      // Those before the one that is refused stay deleted.
      if (error instanceof Refusal) return { cluster, call, step: 'store', response: refusalResponse(error) };
      throw error;
    }
  }
  if (deleted < items.length) return { cluster, step: 'store', call: { ...call, seen: items, deleted } };
  const listed = items.flatMap(({ object }) => (object ? [route.resource.fromStored(object)] : []));
  const metadata = { resourceVersion: String(write.cluster.revision) };
  return { cluster, call, step: 'store', response: respondWithList(cluster, route, { metadata, items: listed }) };
}

/** The step after the read. It gives no response when the call has further steps to take. */
export function store(write: Write, call: Call): StoreStep {
  const { seen = [] } = call;
  const { verb, ref } = write.route;
  return verb === 'deletecollection'
    ? storeCollection(write, call, seen)
    : storeOne(write, call, seen[0] ?? { ref, object: undefined });
}
