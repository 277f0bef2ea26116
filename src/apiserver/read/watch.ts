// Opening a watch, and reading its events from the store's history.
import { own } from '../../json/json.ts';
import { AwaitsReply, type Caller, type CallOut, reviewUid, type Webhooks } from '../call-out.ts';
import type { Watch, WatchEvent } from '../http.ts';
import type { KubeObject } from '../object.ts';
import { asking, type Resource, shown } from '../resource.ts';
import { findResource } from '../routing/catalog.ts';
import { flag } from '../routing/query.ts';
import type { Route } from '../routing/route.ts';
import { selects } from '../selectors/selection.ts';
import { expired, Refusal } from '../status.ts';
import { type ClusterState, listStored } from '../store/cluster.ts';
import { type Change, changesAfter, oldestRevision } from '../store/history.ts';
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
  const stored = listStored(cluster, ref.group, ref.resource, ref.namespace).map(({ object }) => object);
  resource.readAhead?.(stored);
  const pending = stored
    .map((object) => resource.fromStored(object))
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
  resource.readAhead?.([previous ?? [], type === 'DELETED' ? [] : object].flat());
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

function callerFor({ replies }: Watch, webhooks: Webhooks | undefined): Caller {
  return {
    uidFor: (key) => reviewUid(0, key),
    ask(callOut) {
      const reply = own(replies, callOut.key) ?? webhooks?.(callOut);
      if (!reply) throw new AwaitsReply(callOut);
      return reply;
    },
  };
}

export interface Polled {
  /** What to poll next. */
  readonly watch: Watch;
  readonly events: WatchEvent[];
  readonly ended: boolean;
  /** The next event has to be converted. The reply goes into `watch`, by `withReply`. */
  readonly callOut?: CallOut;
}

const errorEvent = (refusal: Refusal): WatchEvent => ({ type: 'ERROR', object: refusal.toStatus() as KubeObject });

/** The events that a watch has yet to deliver, at most `limit` of them. With `webhooks`, it never waits for one. */
export function pollWatch(cluster: ClusterState, watch: Watch, limit = Infinity, webhooks?: Webhooks): Polled {
  const found = findResource(cluster, watch.apiVersion, watch.ref.resource);
  const events = watch.pending.slice(0, limit);
  const pending = watch.pending.slice(events.length);
  const oldest = oldestRevision(cluster.history, watch.ref);
  let { revision, replies } = watch;
  const next = () => ({ ...watch, revision, pending, replies });
  if (!found || events.length === limit) return { watch: next(), events, ended: !found };
  const resource = asking(found, callerFor(watch, webhooks));
  try {
    if (revision < oldest) throw expired(`too old resource version: ${revision} (${oldest})`);
    for (const change of changesAfter(cluster.history, revision)) {
      const event = eventFor(cluster, resource, watch, change);
      if (event && events.length === limit) break;
      if (event) events.push(event);
      [revision, replies] = [change.revision, undefined];
    }
    return { watch: next(), events, ended: false };
  } catch (error) {
    if (error instanceof AwaitsReply) return { watch: next(), events, ended: false, callOut: error.callOut };
    if (error instanceof Refusal) return { watch: next(), events: [...events, errorEvent(error)], ended: true };
    throw error;
  }
}
