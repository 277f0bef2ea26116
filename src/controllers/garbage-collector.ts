// Deletes objects whose owners are gone, and carries out foreground and orphaning deletions.
import { allStored, type ClusterState, findKind, type ObjectMeta, type Stored } from '../apiserver/index.ts';
import type { JsonObject } from '../json/json.ts';
import { type ControllerWrite, nameOf, pathTo, writerFor } from './write.ts';

type OwnerReference = NonNullable<ObjectMeta['ownerReferences']>[number];

const FOREGROUND = 'foregroundDeletion';
const ORPHAN = 'orphan';

const write = writerFor('garbage-collector');

const ownersOf = ({ object }: Stored) => object.metadata.ownerReferences ?? [];
const hasFinalizer = ({ object }: Stored, finalizer: string) => !!object.metadata.finalizers?.includes(finalizer);
const isDeleting = (stored: Stored, finalizer: string) =>
  !!stored.object.metadata.deletionTimestamp && hasFinalizer(stored, finalizer);

class Graph {
  readonly cluster: ClusterState;
  readonly objects: readonly Stored[];
  private readonly byUid: Map<string | undefined, Stored>;
  private readonly dependents = new Map<Stored, Stored[]>();

  constructor(cluster: ClusterState) {
    this.cluster = cluster;
    this.objects = allStored(cluster);
    this.byUid = new Map(this.objects.map((stored) => [stored.object.metadata.uid, stored]));
    for (const stored of this.objects) {
      for (const owner of ownersOf(stored).flatMap((reference) => this.owner(stored, reference) ?? [])) {
        if (!this.dependents.get(owner)?.push(stored)) this.dependents.set(owner, [stored]);
      }
    }
  }

  /** An owner in another namespace counts as absent. */
  owner({ ref }: Stored, { uid, name }: OwnerReference): Stored | undefined {
    const owner = this.byUid.get(uid);
    return owner && owner.ref.name === name && ['', ref.namespace].includes(owner.ref.namespace) ? owner : undefined;
  }

  dependentsOf(owner: Stored): readonly Stored[] {
    return this.dependents.get(owner) ?? [];
  }

  /** The version guards the lists, which a merge patch replaces whole. */
  patch(stored: Stored, fields: JsonObject, note: string): ControllerWrite[] {
    const path = pathTo(this.cluster, stored);
    const { uid, resourceVersion } = stored.object.metadata;
    return path ? [write('patch', path, { metadata: { ...fields, uid, resourceVersion } }, note)] : [];
  }
}

function removeFinalizer(graph: Graph, owner: Stored, finalizer: string, why: string): ControllerWrite[] {
  const finalizers = owner.object.metadata.finalizers?.filter((other) => other !== finalizer);
  return graph.patch(owner, { finalizers }, `${why}, so the ${finalizer} finalizer comes off ${nameOf(owner)}.`);
}

function finishDeletion(graph: Graph, owner: Stored): ControllerWrite[] {
  const { uid } = owner.object.metadata;
  const dependents = graph.dependentsOf(owner);
  if (isDeleting(owner, ORPHAN)) {
    if (dependents.length === 0) return removeFinalizer(graph, owner, ORPHAN, 'Nothing refers to it any more');
    return dependents.flatMap((dependent) => {
      const ownerReferences = ownersOf(dependent).filter((reference) => reference.uid !== uid);
      return graph.patch(
        dependent,
        { ownerReferences },
        `${nameOf(owner)} is being deleted, and leaves ${nameOf(dependent)} an orphan.`,
      );
    });
  }
  const blocks = (dependent: Stored) =>
    ownersOf(dependent).some((reference) => reference.uid === uid && reference.blockOwnerDeletion);
  const isReady = isDeleting(owner, FOREGROUND) && !dependents.some(blocks);
  return isReady ? removeFinalizer(graph, owner, FOREGROUND, 'No dependent blocks it any more') : [];
}

function collect(graph: Graph, dependent: Stored): ControllerWrite[] {
  const { cluster } = graph;
  const { uid, deletionTimestamp } = dependent.object.metadata;
  const references = ownersOf(dependent);
  // The real collector cannot look up such an owner, and keeps trying.
  const isUnknowable = ({ apiVersion, kind }: OwnerReference) => {
    const resource = findKind(cluster, apiVersion, kind);
    return !resource || (resource.info.namespaced && !dependent.ref.namespace);
  };
  if (deletionTimestamp || references.some(isUnknowable)) return [];
  const living = references.filter((reference) => {
    const owner = graph.owner(dependent, reference);
    return owner && !isDeleting(owner, FOREGROUND);
  });
  if (living.length === references.length) return [];
  if (living.length > 0)
    return graph.patch(dependent, { ownerReferences: living }, `${nameOf(dependent)} has another owner, so it stays.`);

  const isAwaited = references.some((reference) => graph.owner(dependent, reference));
  const ownPolicy = hasFinalizer(dependent, ORPHAN)
    ? 'Orphan'
    : hasFinalizer(dependent, FOREGROUND)
      ? 'Foreground'
      : 'Background';
  const propagationPolicy = isAwaited && graph.dependentsOf(dependent).length > 0 ? 'Foreground' : ownPolicy;
  const path = pathTo(cluster, dependent);
  const note = `The owner of ${nameOf(dependent)} is ${isAwaited ? 'waiting for its dependents to go' : 'gone'}.`;
  return path ? [write('delete', path, { propagationPolicy, preconditions: { uid } }, note)] : [];
}

export function collectGarbage(cluster: ClusterState): ControllerWrite[] {
  const graph = new Graph(cluster);
  return [
    ...graph.objects.flatMap((stored) => collect(graph, stored)),
    ...graph.objects.flatMap((stored) => finishDeletion(graph, stored)),
  ];
}
