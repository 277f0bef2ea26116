// Opening a watch, and reading its events from the store's history.
import type { Watch, WatchEvent } from '../http.ts';
import type { KubeObject } from '../object.ts';
import { type Resource, shown } from '../resource.ts';
import { findResource } from '../routing/catalog.ts';
import { flag } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { selects } from '../selectors/selection.ts';
import { expired } from '../status.ts';
import { type ClusterState, listStored } from '../store/cluster.ts';
import { type Change, changesAfter } from '../store/history.ts';
import { listOptionsOf } from './list-options.ts';
import { presentationOf, presentObject } from './present.ts';
import { parseVersion, requireReached } from './versions.ts';

/** Tells the client how far a watch that has just been polled has come. */
export function bookmark(
  { apiVersion, kind, revision, presentation }: Watch,
  annotations?: Record<string, string>,
): WatchEvent {
  const metadata = { resourceVersion: String(revision), annotations };
  const { view } = presentation;
  return { type: 'BOOKMARK', object: { kind: view?.as ?? kind, apiVersion: view?.apiVersion ?? apiVersion, metadata } };
}

const eventOf = (
  cluster: ClusterState,
  resource: Resource,
  watch: Watch,
  type: Change['type'],
  object: KubeObject,
): WatchEvent => ({
  type,
  object: presentObject(resource, watch.presentation, shown(resource, object), cluster.now) as KubeObject,
});

export function openWatch(cluster: ClusterState, route: Route): Watch {
  const { resource, ref, query } = route;
  const { selection, resourceVersion, sendInitialEvents, timeoutSeconds } = listOptionsOf(route);
  const wanted = parseVersion(resourceVersion);
  const startsWithState = sendInitialEvents ?? wanted === 0;
  if (sendInitialEvents) requireReached(cluster, wanted);
  const watch: Watch = {
    apiVersion: resource.apiVersion,
    kind: resource.info.kind,
    ref,
    selection,
    presentation: presentationOf(route),
    revision: startsWithState || wanted === 0 ? cluster.revision : wanted,
    pending: [],
    bookmarks: flag(query, 'allowWatchBookmarks') ?? false,
    timeoutSeconds: timeoutSeconds || undefined,
  };
  if (!startsWithState) return watch;
  const pending = listStored(cluster, ref.group, ref.resource, ref.namespace)
    .map(({ object }) => resource.fromStored(object))
    .filter((object) => selects(resource, selection, object))
    .map((object) => eventOf(cluster, resource, watch, 'ADDED', object));
  if (sendInitialEvents && watch.bookmarks) pending.push(bookmark(watch, { 'k8s.io/initial-events-end': 'true' }));
  return { ...watch, pending };
}

/** An object that enters the selection is ADDED. One that leaves it is DELETED, and shown as it last matched. */
function eventFor(
  cluster: ClusterState,
  resource: Resource,
  watch: Watch,
  { ref, type, object, previous }: Change,
): WatchEvent | undefined {
  const { group, resource: plural, namespace } = watch.ref;
  if (ref.resource !== plural || ref.group !== group || (namespace && ref.namespace !== namespace)) return undefined;
  const selected = (stored: KubeObject | undefined) => {
    const inVersion = stored && resource.fromStored(stored);
    return inVersion && selects(resource, watch.selection, inVersion) ? inVersion : undefined;
  };
  const [before, after] = [selected(previous), selected(type === 'DELETED' ? undefined : object)];
  if (after) return eventOf(cluster, resource, watch, before ? 'MODIFIED' : 'ADDED', after);
  const { resourceVersion } = object.metadata;
  return (
    before &&
    eventOf(cluster, resource, watch, 'DELETED', { ...before, metadata: { ...before.metadata, resourceVersion } })
  );
}

/** The events that a watch has yet to deliver, at most `limit` of them, and the watch to ask next time. */
export function pollWatch(
  cluster: ClusterState,
  watch: Watch,
  limit = Infinity,
): { watch: Watch; events: WatchEvent[]; ended: boolean } {
  const resource = findResource(cluster, watch.apiVersion, watch.ref.resource);
  const events = watch.pending.slice(0, limit);
  const pending = watch.pending.slice(events.length);
  const { compacted } = cluster.history;
  if (!resource || events.length === limit) return { watch: { ...watch, pending }, events, ended: !resource };
  if (watch.revision < compacted) {
    const status = expired(`too old resource version: ${watch.revision} (${compacted})`).toStatus();
    return {
      watch: { ...watch, pending },
      events: [...events, { type: 'ERROR', object: status as KubeObject }],
      ended: true,
    };
  }
  let { revision } = watch;
  for (const change of changesAfter(cluster.history, revision)) {
    const event = eventFor(cluster, resource, watch, change);
    if (event && events.length === limit) break;
    if (event) events.push(event);
    revision = change.revision;
  }
  return { watch: { ...watch, revision, pending }, events, ended: false };
}
