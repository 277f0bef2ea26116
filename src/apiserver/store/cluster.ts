// Everything the server remembers, as immutable plain data. Only this file makes one cluster from another.
import { freeze, freezeSharing, type JsonObject, setOwn, withKey } from '../../json/json.ts';
import type { KubeObject, ObjectRef } from '../object.ts';
import type { Settings } from '../settings.ts';
import { type Change, type History, historyFrom, trimmed, withChange } from './history.ts';
import { countBelow, lookUp, type Tree, valuesUnder, withEntry, withoutEntry } from './tree.ts';

export interface Stored {
  readonly ref: ObjectRef;
  /** Frozen. */
  readonly object: KubeObject;
  /** Cluster-wide names that it occupies, such as its cluster IP. */
  readonly claims: readonly string[];
  /** Storing it again is a change, although no client can see one. */
  readonly changesOnRead?: boolean;
}

export interface ClusterState {
  readonly settings: Settings;
  /** Grows by one with each stored change. */
  readonly revision: number;
  /** Milliseconds since 1970. */
  readonly now: number;
  readonly objects: Tree<Stored>;
  readonly claims: Tree<true>;
  readonly history: History;
  /** The id of the call that holds the write lock. */
  readonly lock: string | undefined;
}

export function emptyCluster(settings: Settings, now: number): ClusterState {
  return {
    settings,
    revision: 1,
    now,
    objects: undefined,
    claims: undefined,
    history: historyFrom(1),
    lock: undefined,
  };
}

/** Keys sort as etcd's do, which is the order of a list. */
export function keyPrefix(group: string, resource: string, namespace = ''): string {
  return `${group}/${resource}/${namespace && `${namespace}/`}`;
}

/** A joined string is flat, so it compares faster than one that was added up. */
export const keyOf = ({ group, resource, namespace, name }: ObjectRef) =>
  (namespace ? [group, resource, namespace, name] : [group, resource, name]).join('/');

export const getStored = (cluster: ClusterState, ref: ObjectRef) => lookUp(cluster.objects, keyOf(ref));

export const getObject = (cluster: ClusterState, ref: ObjectRef) => getStored(cluster, ref)?.object;

/** One resource's objects, in one namespace or all. */
export function listStored(cluster: ClusterState, group: string, resource: string, namespace?: string): Stored[] {
  return [...valuesUnder(cluster.objects, keyPrefix(group, resource, namespace))];
}

/** The same from a key on, as far as they are asked for, and how many that would be in all. */
export const listFrom = (cluster: ClusterState, prefix: string, from: string) => ({
  stored: valuesUnder(cluster.objects, prefix, from),
  count: countBelow(cluster.objects, `${prefix}\uffff`) - countBelow(cluster.objects, from),
});

export const allStored = (cluster: ClusterState) => [...valuesUnder(cluster.objects, '')];

export const isClaimed = (cluster: ClusterState, claim: string) => lookUp(cluster.claims, claim) ?? false;

/** A new object has no version yet, and Go writes it after the uid. */
function atVersion(object: KubeObject, version: string, earlier?: KubeObject): KubeObject {
  const given: JsonObject = object.metadata;
  const metadata: JsonObject = {};
  for (const key in given) {
    setOwn(metadata, key, given[key]);
    if (key === 'uid') metadata.resourceVersion = version;
  }
  metadata.resourceVersion = version;
  return freezeSharing(withKey(object, 'metadata', metadata), earlier);
}

function record(
  cluster: ClusterState,
  key: string,
  change: Change,
  before: Stored | undefined,
  after: Stored | undefined,
): ClusterState {
  const { settings, now, lock } = cluster;
  let { claims } = cluster;
  for (const claim of before?.claims ?? []) claims = withoutEntry(claims, claim);
  for (const claim of after?.claims ?? []) claims = withEntry(claims, claim, true);
  return {
    settings,
    revision: change.revision,
    now: now + settings.tick,
    objects: after ? withEntry(cluster.objects, key, after) : withoutEntry(cluster.objects, key),
    claims,
    history: withChange(cluster.history, change),
    lock,
  };
}

/** Stores an object as it is, under the next resourceVersion unless another is given. It checks nothing. */
export function putObject(cluster: ClusterState, stored: Stored, resourceVersion?: string): ClusterState {
  const { ref, claims, changesOnRead } = stored;
  const revision = cluster.revision + 1;
  const key = keyOf(ref);
  const before = lookUp(cluster.objects, key);
  const object = atVersion(stored.object, resourceVersion ?? String(revision), before?.object);
  const change: Change = { revision, type: before ? 'MODIFIED' : 'ADDED', ref, object, previous: before?.object };
  return record(cluster, key, change, before, { ref, object, claims, changesOnRead });
}

export function removeObject(cluster: ClusterState, ref: ObjectRef): ClusterState {
  const key = keyOf(ref);
  const before = lookUp(cluster.objects, key);
  if (!before) return cluster;
  const revision = cluster.revision + 1;
  const object = atVersion(before.object, String(revision));
  return record(cluster, key, { revision, type: 'DELETED', ref, object, previous: before.object }, before, undefined);
}

/** Sets or removes objects with no new revision, and leaves no trace in the history. */
export function withObjects(
  cluster: ClusterState,
  entries: readonly { ref: ObjectRef; object: KubeObject | undefined }[],
): ClusterState {
  let { objects } = cluster;
  for (const { ref, object } of entries) {
    const key = keyOf(ref);
    objects = object
      ? withEntry(objects, key, { ref, object: freeze(object), claims: [] })
      : withoutEntry(objects, key);
  }
  return { ...cluster, objects };
}

/** The objects as they were before some changes. The result is for reading them, and nothing else. */
export function undo(cluster: ClusterState, changes: readonly Change[]): ClusterState {
  const newestFirst = changes.toSorted((a, b) => b.revision - a.revision);
  return withObjects(
    cluster,
    newestFirst.map(({ ref, previous }) => ({ ref, object: previous })),
  );
}

/** Drops old changes if there are too many. It is called before a request, and never in the middle of one. */
export function withHistoryTrimmed(cluster: ClusterState): ClusterState {
  const history = trimmed(cluster.history, cluster.settings.historyLimit);
  return history === cluster.history ? cluster : { ...cluster, history };
}

/** Forgets every change so far: a watch or a page from an earlier version then gets 410. */
export const compact = (cluster: ClusterState): ClusterState => ({
  ...cluster,
  history: historyFrom(cluster.revision),
});

export function atTime(
  { settings, revision, objects, claims, history, lock }: ClusterState,
  now: number,
): ClusterState {
  return { settings, revision, now, objects, claims, history, lock };
}

export const withLock = (cluster: ClusterState, lock: string | undefined): ClusterState => ({ ...cluster, lock });
