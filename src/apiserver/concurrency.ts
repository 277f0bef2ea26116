// A write reads, decides and stores. The three policies differ only in what stands between its read and its store.
import { equal } from '../json/json.ts';
import { quotasCounting } from './admission/quota/plugin.ts';
import { type Call, Handling, type Seen } from './call.ts';
import type { core, policy } from './generated/types.ts';
import type { ApiResponse } from './http.ts';
import { budgetRef, budgetsGuarding } from './kinds/workloads/pod/eviction.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import { list } from './read/list.ts';
import { respond, respondWithList } from './read/respond.ts';
import { refusalResponse } from './routing/response.ts';
import { type Route, subjectOf } from './routing/route.ts';
import { alreadyExists, objectNotFound, Refusal, staleVersion } from './status.ts';
import { type ClusterState, getObject, keyOf, listStored, withObjects } from './store/cluster.ts';
import { changesAfter } from './store/history.ts';
import { ADMINISTRATOR } from './user.ts';
import { commit, commitAlongside } from './write/commit.ts';
import { decide } from './write/decide.ts';
import { deleteOptionsOf } from './write/delete-options.ts';
import { type Decision, startWrite, type Write } from './write/write.ts';

export interface StoreStep {
  readonly cluster: ClusterState;
  readonly call: Call;
  readonly step: 'read' | 'miss' | 'store';
  readonly response?: ApiResponse;
}

function readObjects(cluster: ClusterState, route: Route): Seen[] {
  const at = (ref: ObjectRef) => ({ ref, object: getObject(cluster, ref) });
  if (route.verb !== 'deletecollection') return route.ref.name ? [at(route.ref)] : [];
  return list(cluster, route).items.map(({ metadata }) => at({ ...route.ref, name: metadata.name ?? '' }));
}

/** The objects whose status a write may be charged to. */
function readCharged(cluster: ClusterState, { verb, ref, subresource }: Route): readonly Seen[] {
  const object = ref.name ? getObject(cluster, ref) : undefined;
  if (subresource === 'eviction' && object) {
    const budgets = listStored(cluster, 'policy', 'poddisruptionbudgets', ref.namespace).map(
      ({ object }) => object as policy.PodDisruptionBudget,
    );
    return budgetsGuarding(object as core.Pod, budgets).map((budget) => ({
      ref: budgetRef(budget),
      object: budget as KubeObject,
    }));
  }
  const mayCreate = verb === 'create' || verb === 'update' || verb === 'patch';
  return mayCreate && !object ? quotasCounting(cluster, ref) : [];
}

/** The call once the server has read for it. Any replies from webhooks were about an earlier read, and are dropped. */
export function readForWrite(cluster: ClusterState, route: Route, { call, user }: Handling): Call {
  const { id, request, denies } = call;
  const charged = readCharged(cluster, route);
  const seen = readObjects(cluster, route);
  const mayCreate = route.verb !== 'delete' && route.verb !== 'deletecollection' && !seen[0]?.object;
  const namespace = { group: '', resource: 'namespaces', namespace: '', name: route.ref.namespace };
  return {
    id,
    request,
    denies,
    user: user === ADMINISTRATOR ? undefined : user,
    seen,
    namespace: mayCreate && cluster.settings.concurrency === 'optimistic' ? getObject(cluster, namespace) : undefined,
    charged: charged.length > 0 ? charged : undefined,
  };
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

/**
 * A real server compares and swaps when it updates, but not when it removes. Once it has decided from what it read that
 * an object is to go, only a precondition saves it, even if a finalizer has been accepted meanwhile. This is that decision.
 */
function uncheckedRemoval(
  write: Write,
  { ref, object: read }: Seen,
  current: KubeObject | undefined,
): Decision | undefined {
  const { cluster, route } = write;
  if (cluster.settings.concurrency !== 'optimistic' || !read || !current) return undefined;
  const isDelete = route.verb === 'delete' || route.verb === 'deletecollection';
  // An update removes an object by taking off its last finalizer.
  if (!isDelete && !read.metadata.deletionTimestamp) return undefined;
  const { uid = current.metadata.uid, resourceVersion = current.metadata.resourceVersion } = isDelete
    ? (deleteOptionsOf(write).preconditions ?? {})
    : { uid: read.metadata.uid };
  if (uid !== current.metadata.uid || resourceVersion !== current.metadata.resourceVersion) return undefined;
  try {
    const decision = decide(write, ref, read);
    return equal(decision.effects, ['remove']) ? decision : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function storeOne(write: Write, call: Call, seen: Seen): StoreStep {
  const { cluster, route, handling } = write;
  const current = seen.ref.name ? getObject(cluster, seen.ref) : undefined;
  const isCurrent = equal(current, seen.object);
  // A write is charged after its webhooks have replied, so what was charged while it waited for them is no reason to ask again.
  const charged = call.began ? [] : (call.charged ?? []);
  if (isCurrent && charged.every(({ ref, object }) => equal(getObject(cluster, ref), object)))
    return conclude(write, call, decide(write, seen.ref, current));
  const removal = uncheckedRemoval(write, seen, current);
  if (removal) return conclude(write, call, removal);
  if (cluster.settings.concurrency !== 'unlocked')
    return { cluster, step: 'miss', call: readForWrite(cluster, route, handling) };
  const decision = decide(startWrite(withObjects(cluster, charged), route, handling), seen.ref, seen.object);
  const overwrites = !isCurrent && decision.effects.length > 0;
  return conclude(write, call, decision, overwrites ? versionWithoutLock(write, seen, current) : undefined);
}

/** The lock covers a whole collection. Without it, each item is a step. A real server reads each again, as a DELETE would. */
function storeCollection(write: Write, call: Call, items: readonly Seen[]): StoreStep {
  const { route } = write;
  let { cluster } = write;
  const { concurrency } = cluster.settings;
  const from = call.deleted ?? 0;
  const deleted = concurrency === 'locked' ? items.length : Math.min(from + 1, items.length);
  deleteOptionsOf(write);
  const next = items[from]?.ref;
  if (next && concurrency === 'optimistic' && !call.item)
    return { cluster, step: 'read', call: { ...call, item: { ref: next, object: getObject(cluster, next) } } };
  for (const { ref } of items.slice(from, deleted)) {
    const current = getObject(cluster, ref);
    if (!current && concurrency !== 'unlocked') continue;
    try {
      const removal =
        call.item && !equal(call.item.object, current) ? uncheckedRemoval(write, call.item, current) : undefined;
      cluster = commit(cluster, route.resource, removal ?? decide({ ...write, cluster }, ref, current)).cluster;
    } catch (error) {
      // Those before the one that is refused stay deleted.
      if (error instanceof Refusal) return { cluster, call, step: 'store', response: refusalResponse(error) };
      throw error;
    }
  }
  if (deleted < items.length)
    return { cluster, step: 'store', call: { ...call, seen: items, deleted, item: undefined } };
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
