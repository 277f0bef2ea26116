// Rolls a Deployment out by making and scaling ReplicaSets, one for each template that it has had.
import type { apps } from '../../apiserver/generated/types.ts';
import type { Change } from '../../apiserver/index.ts';
import { equal } from '../../json/json.ts';
import { type Controller, NOTHING, type Plan, type Refused, untilFirst } from '../base/controller.ts';
import { DEPLOYMENT, isAbout, isDeleting, keyOfObject, labelOf, nameOf, POD, REPLICA_SET } from '../base/kinds.ts';
import { claim, controlled, controllerKey, ownerKeys } from '../base/ownership.ts';
import { hasEnded } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import { create, normal, recording, remove, update, updateStatus, warning, type Write } from '../base/writes.ts';
import { asCurrent, newSet, resized, REVISION, revisionOf, type Sets, sizeOf, sortSets } from './sets.ts';
import { emptied, rescaled, rolled, type Sizes, wasRescaled } from './sizes.ts';
import {
  counted,
  deadlineOf,
  isComplete,
  withFailedCreation,
  withPause,
  withProgress,
  withReplicaFailure,
} from './status.ts';

/** A webhook that rewrites each new set, or a selector that misses it, would otherwise have them made without end. */
const MAX_COLLISIONS = 20;

const isRecreated = ({ spec }: apps.Deployment) => spec.strategy.type === 'Recreate';

const stillRuns = (view: View, set: apps.ReplicaSet) =>
  sizeOf(set) > 0 || set.status.replicas > 0 || !controlled(view, set, POD).every(hasEnded);

/** The sets as they should be next, the current one perhaps yet to be created. */
function nextSets(view: View, deployment: apps.Deployment, sets: Sets, onlyScales: boolean): Sets {
  const { old } = sets;
  const waits = !onlyScales && isRecreated(deployment) && old.some((set) => stillRuns(view, set));
  const found = sets.current ?? (onlyScales || waits ? undefined : newSet(deployment));
  const current = found && asCurrent(deployment, found, old);

  let sizes: Sizes;
  if (onlyScales) sizes = rescaled(deployment, { current, old });
  else if (waits || !current) sizes = emptied(old);
  else if (!isRecreated(deployment)) sizes = rolled(deployment, current, old);
  else sizes = new Map(sizeOf(current) === sizeOf(deployment) ? [] : [[current, sizeOf(deployment)]]);
  if (current && !sets.current && !sizes.has(current)) sizes.set(current, 0);

  const sized = (set: apps.ReplicaSet) => (sizes.has(set) ? resized(deployment, set, sizes.get(set) ?? 0) : set);
  return { current: current && sized(current), old: old.map(sized) };
}

function writeSet(deployment: apps.Deployment, before: apps.ReplicaSet | undefined, set: apps.ReplicaSet): Write[] {
  if (equal(before, set)) return [];
  const [from, to] = [before ? sizeOf(before) : 0, sizeOf(set)];
  const scaling = `${to > from ? 'up' : 'down'} replica set ${nameOf(set)} from ${from} to ${to}`;
  const events = from === to ? [] : [normal(deployment, 'ScalingReplicaSet', `Scaled ${scaling}`)];
  if (!before) {
    const note = `No ReplicaSet has the template of ${labelOf(deployment)}, so one is made, of size ${to}.`;
    const eventIfRefused = warning(deployment, 'ReplicaSetCreateError', creationFailure(set));
    return [{ ...create(set, note), events, eventIfRefused }];
  }
  const what = from === to ? `brings ${labelOf(set)} up to date` : `scales ${scaling}`;
  return [recording(update(set, `${labelOf(deployment)} ${what}.`), ...events)];
}

const creationFailure = (set: apps.ReplicaSet) => `Failed to create new replica set "${nameOf(set)}": `;

function pruneHistory(deployment: apps.Deployment, { old }: Sets): Write[] {
  const kept = old.filter((set) => !isDeleting(set)).sort((a, b) => revisionOf(a) - revisionOf(b));
  const isEmpty = (set: apps.ReplicaSet) =>
    sizeOf(set) === 0 && set.status.replicas === 0 && set.status.observedGeneration === set.metadata.generation;
  return kept
    .slice(0, Math.max(0, kept.length - (deployment.spec.revisionHistoryLimit ?? Infinity)))
    .filter(isEmpty)
    .map((set) => remove(set, `${labelOf(set)} is beyond the revision history of ${labelOf(deployment)}.`));
}

/** The revision is an annotation, but it is written with the status, so that it starts no new generation. */
function writeStatus(deployment: apps.Deployment, status: apps.DeploymentStatus, current?: apps.ReplicaSet): Write[] {
  const { metadata } = deployment;
  const { updatedReplicas = 0, availableReplicas = 0 } = status;
  const note = `${labelOf(deployment)} wants ${sizeOf(deployment)}, and has ${updatedReplicas} up to date and ${availableReplicas} available.`;
  const revision = current?.metadata.annotations?.[REVISION];
  if (!revision || revision === metadata.annotations?.[REVISION]) return updateStatus(deployment, status, note);
  const annotations = { ...metadata.annotations, [REVISION]: revision };
  return [
    { ...update({ ...deployment, metadata: { ...metadata, annotations }, status }, note), subresource: 'status' },
  ];
}

function roll(view: View, deployment: apps.Deployment, sets: Sets, now: number, refused?: Refused): Plan {
  const { paused = false } = deployment.spec;
  const onlyScales = paused || wasRescaled(deployment, sets);
  const next = nextSets(view, deployment, sets, onlyScales);
  const created = sets.current ? undefined : next.current;
  if (created && view.get(REPLICA_SET, keyOfObject(created))) {
    const collisionCount = (deployment.status.collisionCount ?? 0) + 1;
    if (collisionCount > MAX_COLLISIONS) return NOTHING;
    const status = { ...deployment.status, collisionCount };
    return { writes: updateStatus(deployment, status, `The name ${nameOf(created)} is taken, so another is tried.`) };
  }
  const setWrites = [
    ...(next.current ? writeSet(deployment, sets.current, next.current) : []),
    ...next.old.flatMap((set, index) => writeSet(deployment, sets.old[index], set)),
  ];
  if (created && refused?.verb === 'create') {
    const failed = withFailedCreation(deployment.status, creationFailure(created) + refused.message, now);
    return { writes: [...writeStatus(deployment, failed), ...setWrites] };
  }

  let status = withPause(deployment, counted(deployment, next, now), now);
  if (!paused) status = withReplicaFailure(withProgress(deployment, status, next, now), next, now);
  const mayPrune = setWrites.length === 0 && (paused || isComplete(deployment, status));
  return {
    writes: [
      ...setWrites,
      ...(mayPrune ? pruneHistory(deployment, next) : []),
      ...writeStatus(deployment, status, next.current),
    ],
    requeueAfter: untilFirst(now, [deadlineOf(deployment, status)]),
  };
}

/** Under Recreate, the new pods wait for the last old one to end. */
function keysForPod(change: Change, view: View): string[] {
  const key = controllerKey(change.previous ?? change.object, REPLICA_SET);
  const set = key && view.get(REPLICA_SET, key);
  return set && sizeOf(set) === 0 ? [controllerKey(set, DEPLOYMENT) ?? []].flat() : [];
}

export const deploymentController: Controller = {
  component: 'deployment-controller',
  watches: [DEPLOYMENT, REPLICA_SET, POD],
  keysFor: (change, view) =>
    isAbout(change, POD) ? keysForPod(change, view) : ownerKeys(change, view, DEPLOYMENT, ({ spec }) => spec.selector),
  reconcile(view, key, now, refused) {
    const deployment = view.get(DEPLOYMENT, key);
    if (!deployment) return NOTHING;
    const { owned, transfers } = claim(view, deployment, REPLICA_SET, deployment.spec.selector);
    if (transfers.length > 0) return { writes: transfers };
    const sets = sortSets(deployment, owned);
    if (isDeleting(deployment)) return { writes: writeStatus(deployment, counted(deployment, sets, now)) };
    return roll(view, deployment, sets, now, refused);
  },
};
