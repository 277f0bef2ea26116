// Deletes objects whose owners are gone, and carries out foreground and orphaning deletions.
import type { meta } from '../apiserver/generated/types.ts';
import { allStored, type Change, definitionRef, findKind, keyOf, type ObjectRef, refOf } from '../apiserver/index.ts';
import { equal } from '../json/json.ts';
import { type Controller, NOTHING } from './base/controller.ts';
import { TERMS } from './base/indexes.ts';
import { type ApiObject, hasFinalizer, isDeleting, labelOf, splitKey } from './base/kinds.ts';
import type { View } from './base/view.ts';
import { remove, removeFinalizer, replaceInMetadata, type Write } from './base/writes.ts';

const FOREGROUND = 'foregroundDeletion';
const ORPHAN = 'orphan';

const ownersOf = (object: ApiObject | undefined) => object?.metadata.ownerReferences ?? [];
const isWaitingOn = (object: ApiObject | undefined, finalizer: string) =>
  !!object && isDeleting(object) && hasFinalizer(object, finalizer);

/** Where the owner would be. Nothing if the real collector could not look there, in which case it keeps trying. */
function placeOf(view: View, { metadata }: ApiObject, { apiVersion, kind, name }: meta.OwnerReference) {
  const resource = findKind(view.cluster, apiVersion, kind);
  if (!resource || (resource.info.namespaced && !metadata.namespace)) return undefined;
  return refOf(resource, metadata.namespace ?? '', name);
}

/** An owner of another kind, name, namespace or uid is missing. */
function ownerOf(view: View, dependent: ApiObject, reference: meta.OwnerReference): ApiObject | undefined {
  const place = placeOf(view, dependent, reference);
  const owner = place && view.at(place);
  return owner?.metadata.uid === reference.uid ? owner : undefined;
}

/** Stops at the first that passes, so an owner of thousands is quick to ask about. */
function* dependentsOf(view: View, owner: ApiObject, test: (reference: meta.OwnerReference) => unknown = () => true) {
  const { uid } = owner.metadata;
  for (const ref of view.refs(TERMS.owner(uid))) {
    const dependent = view.at(ref);
    const reference = ownersOf(dependent).find((one) => one.uid === uid);
    if (dependent && reference && test(reference) && ownerOf(view, dependent, reference)) yield dependent;
  }
}

const isEmpty = (items: Iterator<unknown>) => items.next().done;

function finishDeletion(view: View, owner: ApiObject): Write[] {
  if (hasFinalizer(owner, ORPHAN)) {
    const orphanings = [...dependentsOf(view, owner)].map((dependent) => {
      const ownerReferences = ownersOf(dependent).filter(({ uid }) => uid !== owner.metadata.uid);
      const note = `${labelOf(owner)} is being deleted, and leaves ${labelOf(dependent)} an orphan.`;
      return replaceInMetadata(dependent, { ownerReferences }, note);
    });
    return orphanings.length > 0 ? orphanings : [removeFinalizer(owner, ORPHAN, 'Nothing refers to it any more')];
  }
  const blockers = dependentsOf(view, owner, ({ blockOwnerDeletion }) => blockOwnerDeletion);
  const isFree = hasFinalizer(owner, FOREGROUND) && isEmpty(blockers);
  return isFree ? [removeFinalizer(owner, FOREGROUND, 'No dependent blocks it any more')] : [];
}

function ownPolicy(object: ApiObject): string {
  if (hasFinalizer(object, ORPHAN)) return 'Orphan';
  return hasFinalizer(object, FOREGROUND) ? 'Foreground' : 'Background';
}

/** A dependent of its own that waits in the foreground may be waiting for its owner, so it stops blocking that. */
function breakCycle(object: ApiObject, dependents: readonly ApiObject[]): Write[] {
  const waiting = dependents.find((dependent) => isWaitingOn(dependent, FOREGROUND));
  if (!waiting || !ownersOf(object).some(({ blockOwnerDeletion }) => blockOwnerDeletion)) return [];
  const ownerReferences = ownersOf(object).map((reference) =>
    reference.blockOwnerDeletion ? { ...reference, blockOwnerDeletion: false } : reference,
  );
  const note = `${labelOf(waiting)} is being deleted in the foreground too, so ${labelOf(object)} stops blocking its owners.`;
  return [replaceInMetadata(object, { ownerReferences }, note)];
}

function collect(view: View, object: ApiObject): Write[] {
  const references = ownersOf(object);
  if (references.some((reference) => !placeOf(view, object, reference))) return [];
  const owners = references.map((reference) => ownerOf(view, object, reference));
  const living = references.filter((_, index) => owners[index] && !isWaitingOn(owners[index], FOREGROUND));
  if (living.length === references.length) return [];
  if (living.length > 0)
    return [
      replaceInMetadata(object, { ownerReferences: living }, `${labelOf(object)} has another owner, so it stays.`),
    ];

  const isAwaited = owners.some(Boolean);
  const dependents = isAwaited ? [...dependentsOf(view, object)] : [];
  // The owner may go as soon as it is unblocked, and this object then goes in the background.
  const unblocking = breakCycle(object, dependents);
  if (unblocking.length > 0) return unblocking;
  const propagationPolicy = dependents.length > 0 ? 'Foreground' : ownPolicy(object);
  const note = `The owner of ${labelOf(object)} is ${isAwaited ? 'waiting for its dependents to go' : 'gone'}.`;
  return [remove(object, note, { propagationPolicy })];
}

/** Owners sort after every dependent, so that those have been dealt with when their turn comes. */
const FINISH = 'finish ';
const COLLECT = 'collect ';

function keysFor({ type, ref, object, previous }: Change, view: View): string[] {
  const collects = (refs: Iterable<ObjectRef>) => [...refs].map((one) => COLLECT + keyOf(one));
  const keys = isDeleting(object) ? [FINISH + keyOf(ref)] : [];
  const haveOwnersChanged = !equal(ownersOf(object), ownersOf(previous));
  if (haveOwnersChanged) keys.push(COLLECT + keyOf(ref));
  if (haveOwnersChanged || type === 'DELETED') {
    for (const reference of [...ownersOf(object), ...ownersOf(previous)]) {
      const place = placeOf(view, object, reference);
      const owner = place && view.at(place);
      if (owner && isDeleting(owner)) keys.push(FINISH + keyOf(place));
    }
  }
  // A new definition makes owners of its kind knowable.
  if (ref.resource === definitionRef().resource && type !== 'DELETED') {
    const dependents = allStored(view.cluster).filter((stored) => ownersOf(stored.object).length > 0);
    return keys.concat(collects(dependents.map((stored) => stored.ref)));
  }
  const concernsDependents =
    type === 'DELETED' || isWaitingOn(object, FOREGROUND) !== isWaitingOn(previous, FOREGROUND);
  return concernsDependents ? keys.concat(collects(view.refs(TERMS.owner(object.metadata.uid)))) : keys;
}

export const garbageCollector: Controller = {
  component: 'garbage-collector-controller',
  watches: 'everything',
  keysFor,
  reconcile(view, key) {
    const [group = '', resource = '', ...rest] = key.slice(key.indexOf(' ') + 1).split('/');
    const object = view.at({ group, resource, ...splitKey(rest.join('/')) });
    if (!object || isDeleting(object) !== key.startsWith(FINISH)) return NOTHING;
    return { writes: isDeleting(object) ? finishDeletion(view, object) : collect(view, object) };
  },
};
