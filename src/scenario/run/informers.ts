// A client's informer caches. Each receives the store's changes one move at a time, so it can lag.
import { type ApiResponse, type Change, type ClusterState, handle, keyOf } from '../../apiserver/index.ts';
import { putObject, removeObject } from '../../apiserver/store/cluster.ts';
import type { Sent } from '../../trace/move-effect.ts';
import type { Client } from '../format/scenario.ts';
import type { Machine } from './machine.ts';
import type { ClientState, Informer } from './world.ts';

export function startInformers(machine: Machine, { cache, reconcile }: Client): Informer[] {
  const informers = new Map<string, Informer>();
  for (const text of [...(reconcile ? [reconcile.for, ...reconcile.owns] : []), ...cache]) {
    const { group = '', resource = '' } = machine.target(machine.start, text).ref ?? {};
    const isAmbiguous = informers.has(resource) && informers.get(resource)?.group !== group;
    const name = isAmbiguous ? `${resource}.${group}` : resource;
    informers.set(name, { name, group, resource, pending: [], connection: 'open' });
  }
  return [...informers.values()];
}

const covers = (informer: Informer, ref: Sent['ref']) =>
  informer.resource === ref?.resource && informer.group === ref.group;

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

export function informerFor({ informers }: ClientState, { verb, ref, subresource }: Sent): Informer | undefined {
  const isCacheable = (verb === 'get' || verb === 'list') && !subresource;
  return isCacheable ? informers.find((informer) => covers(informer, ref)) : undefined;
}

export function readCache(cluster: ClusterState, informer: Informer, { request }: Sent): ApiResponse {
  const lagging = informer.pending.reduceRight(
    (view, { ref, previous }) =>
      previous
        ? putObject(view, { ref, object: previous, claims: [] }, previous.metadata.resourceVersion)
        : removeObject(view, ref),
    cluster,
  );
  return handle({ ...lagging, revision: revisionOf(informer, cluster), history: cluster.history }, request).response;
}
