// A write reads, decides and stores. The three policies differ only in what stands between its read and its store.
import { equal } from '../json/json.ts';
import type { ApiRequest, ApiResponse } from './http.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import { list } from './read/list.ts';
import { respond, respondWithList } from './read/respond.ts';
import { type Route, subjectOf } from './routing/route.ts';
import { alreadyExists, objectNotFound, staleVersion } from './status.ts';
import { type ClusterState, getObject, keyOf } from './store/cluster.ts';
import { changesAfter } from './store/history.ts';
import { commit } from './write/commit.ts';
import { decide } from './write/decide.ts';
import { deleteOptionsOf } from './write/delete-options.ts';
import type { Decision, Write } from './write/write.ts';

/** What the server found when it read. */
export interface Seen {
  readonly ref: ObjectRef;
  readonly object: KubeObject | undefined;
}

/** A request on its way through the server. */
export interface Call {
  readonly id: string;
  readonly request: ApiRequest;
  /** Set once the server has read. A POST reads nothing, and the deletion of a collection reads many. */
  readonly seen?: readonly Seen[];
  /** How many items of a collection have been dealt with. */
  readonly deleted?: number;
}

export interface Stored {
  readonly cluster: ClusterState;
  readonly call: Call;
  readonly step: 'miss' | 'store';
  readonly response?: ApiResponse;
}

export function readForWrite(cluster: ClusterState, route: Route): Seen[] {
  const at = (ref: ObjectRef) => ({ ref, object: getObject(cluster, ref) });
  if (route.verb !== 'deletecollection') return route.ref.name ? [at(route.ref)] : [];
  return list(cluster, route).items.map(({ metadata }) => at({ ...route.ref, name: metadata.name ?? '' }));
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

function conclude({ cluster: before, route }: Write, call: Call, decision: Decision, resourceVersion?: string): Stored {
  const { cluster, object } = commit(before, route.resource, decision, resourceVersion);
  return {
    cluster,
    call,
    step: 'store',
    response: respond(cluster, route, decision.code, decision.answer?.(object) ?? object),
  };
}

function storeOne(write: Write, call: Call, seen: Seen): Stored {
  const { cluster, route } = write;
  // A call that reads and stores in one step has just looked.
  const current = call.seen && seen.ref.name ? getObject(cluster, seen.ref) : seen.object;
  if (equal(current, seen.object)) return conclude(write, call, decide(write, seen.ref, current));
  if (cluster.settings.concurrency !== 'unlocked')
    return { cluster, step: 'miss', call: { ...call, seen: readForWrite(cluster, route) } };
  const decision = decide(write, seen.ref, seen.object);
  return conclude(
    write,
    call,
    decision,
    decision.effects.length > 0 ? versionWithoutLock(write, seen, current) : undefined,
  );
}

/** The lock covers a whole collection. Without it, each item is a step, and only compare-and-swap expects gaps. */
function storeCollection(write: Write, call: Call, items: readonly Seen[]): Stored {
  const { route } = write;
  let { cluster } = write;
  const { concurrency } = cluster.settings;
  const from = call.deleted ?? 0;
  const deleted = concurrency === 'locked' ? items.length : Math.min(from + 1, items.length);
  deleteOptionsOf(write);
  for (const { ref } of items.slice(from, deleted)) {
    const current = getObject(cluster, ref);
    if (current || concurrency === 'unlocked')
      cluster = commit(cluster, route.resource, decide({ ...write, cluster }, ref, current)).cluster;
  }
  if (deleted < items.length) return { cluster, step: 'store', call: { ...call, seen: items, deleted } };
  const listed = items.flatMap(({ object }) => (object ? [route.resource.fromStored(object)] : []));
  const metadata = { resourceVersion: String(write.cluster.revision) };
  return { cluster, call, step: 'store', response: respondWithList(cluster, route, { metadata, items: listed }) };
}

/** The step after the read. It gives no response when the call has further steps to take. */
export function store(write: Write, call: Call, seen: readonly Seen[]): Stored {
  const { verb, ref } = write.route;
  return verb === 'deletecollection'
    ? storeCollection(write, call, seen)
    : storeOne(write, call, seen[0] ?? { ref, object: undefined });
}
