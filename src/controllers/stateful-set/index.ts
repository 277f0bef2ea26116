// Gives a StatefulSet its numbered pods and their claims, and replaces them from the last to the first.
import type { apps, core } from '../../apiserver/generated/types.ts';
import { counted } from '../../text/wording.ts';
import { type Controller, NOTHING, untilFirst } from '../base/controller.ts';
import {
  CLAIM,
  isAbout,
  isDeleting,
  keyIn,
  keyOfObject,
  labelOf,
  nameOf,
  POD,
  REVISION,
  STATEFUL_SET,
} from '../base/kinds.ts';
import { countOf } from '../base/numbers.ts';
import { claim, ownerKeys } from '../base/ownership.ts';
import { availableAt, isReady } from '../base/pods.ts';
import { historyOf, pruneRevisions } from '../base/revisions.ts';
import { updateStatus } from '../base/writes.ts';
import { managePods, parsePodName, revisionOf, type Revisions } from './pods.ts';

function statusOf(set: apps.StatefulSet, pods: readonly core.Pod[], { current, latest }: Revisions, now: number) {
  const { replicas = 1, minReadySeconds, updateStrategy } = set.spec;
  const countAt = (revision: apps.ControllerRevision) =>
    countOf(pods, (pod) => !isDeleting(pod) && revisionOf(pod) === nameOf(revision));
  const ready = countOf(pods, isReady);
  const isRolledOut =
    updateStrategy.type === 'RollingUpdate' &&
    [pods.length, ready, countAt(latest)].every((count) => count === replicas);
  const reached = isRolledOut ? latest : current;
  return {
    ...set.status,
    observedGeneration: set.metadata.generation,
    collisionCount: set.status.collisionCount ?? 0,
    replicas: pods.length,
    readyReplicas: ready || undefined,
    availableReplicas: countOf(pods, (pod) => availableAt(pod, minReadySeconds) <= now),
    currentRevision: nameOf(reached),
    currentReplicas: countAt(reached) || undefined,
    updateRevision: nameOf(latest),
    updatedReplicas: countAt(latest) || undefined,
  };
}

const inheritedHash = ({ metadata, status }: apps.StatefulSet) =>
  status.observedGeneration === metadata.generation ? status.updateRevision?.split('-').at(-1) : undefined;

export const statefulSetController: Controller = {
  component: 'statefulset-controller',
  watches: [STATEFUL_SET, POD, REVISION, CLAIM],
  keysFor(change, view) {
    const { namespace, name } = change.ref;
    if (isAbout(change, CLAIM)) return view.list(STATEFUL_SET, namespace).map(keyOfObject);
    // Another's pod may have been in the way of one of that name.
    const { set } = parsePodName(name);
    const namesake = set && change.type === 'DELETED' ? [keyIn(namespace, set)] : [];
    return [...namesake, ...ownerKeys(change, view, STATEFUL_SET, ({ spec }) => spec.selector)];
  },
  reconcile(view, key, now) {
    const set = view.get(STATEFUL_SET, key);
    if (!set) return NOTHING;
    const isMember = (pod: core.Pod) => parsePodName(nameOf(pod)).set === nameOf(set);
    const { owned: pods, transfers } = claim(view, set, POD, set.spec.selector, { isMember });
    if (transfers.length > 0) return { writes: transfers };
    const history = historyOf(view, set, 'controller.kubernetes.io/hash', inheritedHash(set));
    if (Array.isArray(history)) return isDeleting(set) ? NOTHING : { writes: history };

    const { revisions, latest } = history;
    const current = revisions.find((revision) => nameOf(revision) === set.status.currentRevision) ?? latest;
    const status = statusOf(set, pods, { current, latest }, now);
    const note = `${labelOf(set)} has ${counted(pods.length, 'pod')}, ${status.readyReplicas ?? 0} ready.`;
    const writes = updateStatus(set, status, note);
    if (isDeleting(set)) return { writes };
    const used = new Set([nameOf(current), nameOf(latest), ...pods.map(revisionOf)]);
    const unused = revisions.filter((revision) => !used.has(nameOf(revision)));
    return {
      writes: [
        ...writes,
        ...managePods(view, { ...set, status }, pods, { current, latest }, now),
        ...pruneRevisions(set, unused, set.spec.revisionHistoryLimit ?? Infinity),
      ],
      requeueAfter: untilFirst(
        now,
        pods.map((pod) => availableAt(pod, set.spec.minReadySeconds)),
      ),
    };
  },
};
