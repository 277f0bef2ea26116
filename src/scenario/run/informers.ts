// A client's informer caches. Each receives the store's changes one move at a time, so it can lag.
import { type Change, type ClusterState, keyOf, type ObjectRef, undo } from '../../apiserver/index.ts';
import type { Sent } from '../../trace/move-effect.ts';
import type { Client } from '../format/scenario.ts';
import type { Machine } from './machine.ts';
import type { Turn } from './turn.ts';
import type { Informer } from './world.ts';

export const covers = (informer: Informer, ref: Pick<ObjectRef, 'group' | 'resource'> | undefined) =>
  informer.resource === ref?.resource && informer.group === ref.group;

/** Adds a cache that is in step with the server, unless the resource has one. */
export function withInformer(
  informers: readonly Informer[],
  { group, resource }: Pick<ObjectRef, 'group' | 'resource'>,
): readonly Informer[] {
  if (informers.some((informer) => covers(informer, { group, resource }))) return informers;
  const name = informers.some((informer) => informer.name === resource) ? `${resource}.${group}` : resource;
  return [...informers, { name, group, resource, pending: [], connection: 'open' }];
}

export function startInformers(machine: Machine, { cache, reconcile }: Client): readonly Informer[] {
  const targets = [...(reconcile ? [reconcile.for, ...reconcile.owns] : []), ...cache];
  return targets.flatMap((text) => machine.target(machine.start, text).ref ?? []).reduce(withInformer, []);
}

export function withChanges(informer: Informer, changes: readonly Change[]): Informer {
  const news = changes.filter(({ ref }) => covers(informer, ref));
  return news.length > 0 ? { ...informer, pending: [...informer.pending, ...news] } : informer;
}

export const revisionOf = ({ pending: [next] }: Informer, cluster: ClusterState) =>
  next ? next.revision - 1 : cluster.revision;

/** What a fresh list shows of these changes: one for each object, with the states in between lost. */
export function netChanges(changes: readonly Change[]): Change[] {
  const net = new Map<string, Change>();
  for (const change of changes) {
    const key = keyOf(change.ref);
    const { previous } = net.get(key) ?? change;
    const type = change.type === 'DELETED' ? 'DELETED' : previous ? 'MODIFIED' : 'ADDED';
    net.set(key, { ...change, type, previous });
  }
  return [...net.values()].filter(({ type, previous }) => type !== 'DELETED' || previous);
}

/** The cache that answers a read. As in controller-runtime, a reconciler's first read of a kind starts one for it. */
export function informerFor(turn: Turn, worker: number, { verb, ref, subresource }: Sent): Informer | undefined {
  if ((verb !== 'get' && verb !== 'list') || subresource || !ref) return undefined;
  const id = turn.firstWorker(worker);
  const state = turn.state(id);
  const informers = state.queue ? withInformer(state.informers, ref) : state.informers;
  if (informers !== state.informers) turn.update(id, { informers });
  return informers.find((informer) => covers(informer, ref));
}

/** The cluster as a cache shows it. */
export function cacheView(cluster: ClusterState, informer: Informer): ClusterState {
  if (informer.pending.length === 0) return cluster;
  return { ...undo(cluster, informer.pending), revision: revisionOf(informer, cluster) };
}
