// Which of a StatefulSet's pods to create or delete next. Unless it is `Parallel`, each waits for the one before.
import type { apps, core } from '../../apiserver/generated/types.ts';
import { isDeleting, labelOf, nameOf } from '../base/kinds.ts';
import { podFrom } from '../base/ownership.ts';
import { availableAt, BURST, hasEnded, MAX_PODS } from '../base/pods.ts';
import { templateIn } from '../base/revisions.ts';
import type { View } from '../base/view.ts';
import { create, normal, remove, warning, type Write } from '../base/writes.ts';
import { applyRetention, claimsFor, createClaims } from './claims.ts';

const REVISION_LABEL = 'controller-revision-hash';

export interface Revisions {
  /** What pods below the partition stay at. */
  readonly current: apps.ControllerRevision;
  readonly latest: apps.ControllerRevision;
}

export const revisionOf = ({ metadata }: core.Pod) => metadata.labels?.[REVISION_LABEL];

/** The set's name and the ordinal, for a pod that is named as a set's are. */
export function parsePodName(name: string): { set?: string; ordinal: number } {
  const [, set, ordinal] = /^(.*)-(\d+)$/.exec(name) ?? [];
  return { set, ordinal: Number(ordinal) };
}

const ordinalOf = (pod: core.Pod) => parsePodName(nameOf(pod)).ordinal;

function withEvents(write: Write, set: apps.StatefulSet, podName: string): Write {
  const what = `${write.verb} Pod ${podName} in StatefulSet ${nameOf(set)}`;
  const action = write.verb === 'create' ? 'Create' : 'Delete';
  return {
    ...write,
    events: [normal(set, `Successful${action}`, `${what} successful`)],
    eventIfRefused: warning(set, `Failed${action}`, `${what} failed error: `),
  };
}

const deletePod = (set: apps.StatefulSet, pod: core.Pod, why: string) =>
  isDeleting(pod) ? [] : [withEvents(remove(pod, `${labelOf(pod)} ${why}.`), set, nameOf(pod))];

function createPod(view: View, set: apps.StatefulSet, ordinal: number, revision: apps.ControllerRevision): Write[] {
  const name = `${nameOf(set)}-${ordinal}`;
  const claims = claimsFor(view, set, name);
  // The claim of an earlier pod of this name has to go before it can be made again.
  const isLeaving = (claim: core.PersistentVolumeClaim) =>
    isDeleting(claim) || claim.metadata.ownerReferences?.some((owner) => owner.kind === 'Pod' && owner.name === name);
  if (claims.some(({ claim }) => claim && isLeaving(claim))) return [];
  const labels = {
    [REVISION_LABEL]: nameOf(revision),
    'statefulset.kubernetes.io/pod-name': name,
    'apps.kubernetes.io/pod-index': String(ordinal),
  };
  const pod = podFrom(set, templateIn(revision) ?? set.spec.template, { name, labels });
  const claimed = claims.map((one) => ({ name: nameOf(one.template), persistentVolumeClaim: { claimName: one.name } }));
  const others = (pod.spec.volumes ?? []).filter((volume) => !claimed.some((one) => one.name === volume.name));
  const spec = { ...pod.spec, hostname: name, subdomain: set.spec.serviceName, volumes: [...claimed, ...others] };
  const creation = create({ ...pod, spec }, `${labelOf(set)} has no pod ${ordinal}.`);
  return [...createClaims(view, set, name), withEvents(creation, set, name)];
}

export function managePods(
  view: View,
  set: apps.StatefulSet,
  pods: readonly core.Pod[],
  revisions: Revisions,
  now: number,
): Write[] {
  const { replicas = 1, ordinals, podManagementPolicy, updateStrategy, minReadySeconds } = set.spec;
  const start = ordinals?.start ?? 0;
  const end = start + Math.min(replicas, MAX_PODS);
  const isOrdered = podManagementPolicy !== 'Parallel';
  const isRolling = updateStrategy.type === 'RollingUpdate';
  const partition = start + (updateStrategy.rollingUpdate?.partition ?? 0);
  // With no partition stated, a pod that is lost in the middle of a rollout comes back as it was.
  const firstUpdated =
    isRolling && !updateStrategy.rollingUpdate ? start + (set.status.currentReplicas ?? 0) : partition;
  const byOrdinal = new Map(pods.map((pod) => [ordinalOf(pod), pod]));
  const isCondemned = (pod: core.Pod) => ordinalOf(pod) < start || ordinalOf(pod) >= end;
  const isHealthy = (pod: core.Pod | undefined) =>
    !!pod && !isDeleting(pod) && availableAt(pod, minReadySeconds) <= now;
  const writes = pods.flatMap((pod) => applyRetention(view, set, pod, isCondemned(pod)));

  for (let ordinal = start; ordinal < end && writes.length < BURST; ordinal++) {
    const pod = byOrdinal.get(ordinal);
    if (!pod)
      writes.push(...createPod(view, set, ordinal, ordinal < firstUpdated ? revisions.current : revisions.latest));
    else if (hasEnded(pod)) writes.push(...deletePod(set, pod, 'has ended, so it is made again'));
    else if (pod.status.phase === 'Pending' && !isDeleting(pod)) writes.push(...createClaims(view, set, nameOf(pod)));
    if (isOrdered && !isHealthy(pod)) return writes;
  }

  const condemned = pods.filter(isCondemned).sort((a, b) => ordinalOf(b) - ordinalOf(a));
  for (const pod of condemned) {
    // Of several that are unhealthy, only the lowest may go out of turn.
    if (isOrdered && !isHealthy(pod) && pod !== condemned.findLast((one) => !isHealthy(one))) return writes;
    writes.push(...deletePod(set, pod, `is beyond the size of ${labelOf(set)}`));
    if (isOrdered) return writes;
  }

  for (let ordinal = end - 1; isRolling && ordinal >= partition; ordinal--) {
    const pod = byOrdinal.get(ordinal);
    if (pod && !hasEnded(pod) && revisionOf(pod) !== nameOf(revisions.latest))
      return [...writes, ...deletePod(set, pod, 'has an old template, and its turn has come')];
    if (!isHealthy(pod)) break;
  }
  return writes;
}
