// Questions about pods that several controllers ask.
import type { core } from '../../apiserver/generated/types.ts';
import { peakOf } from '../../apiserver/kinds/pod-spec/resources.ts';
import { NANOS_PER_UNIT, nanosOf } from '../../go/quantity.ts';
import { own } from '../../json/json.ts';
import { conditionOf, isTrue } from './conditions.ts';
import { isDeleting, nameOf, oldestFirst, timeOf } from './kinds.ts';

/** The most pods that one workload is given, whatever it asks for. */
export const MAX_PODS = 10_000;

/** The most pods that one reconcile creates or deletes before it looks again. */
export const BURST = 500;

export const hasEnded = ({ status }: core.Pod) => status.phase === 'Succeeded' || status.phase === 'Failed';

export const isActive = (pod: core.Pod) => !hasEnded(pod) && !isDeleting(pod);

export const isReady = (pod: core.Pod) => isTrue(pod, 'Ready');

/** The scheduler has found no node for it. */
export const wasTurnedDown = (pod: core.Pod) => conditionOf(pod, 'PodScheduled')?.reason === 'Unschedulable';

/** When a ready pod counts as available. */
export function availableAt(pod: core.Pod, minReadySeconds = 0): number {
  if (!isReady(pod)) return Infinity;
  return minReadySeconds && timeOf(conditionOf(pod, 'Ready')?.lastTransitionTime) + minReadySeconds * 1000;
}

export const claimNamesOf = (pod: core.Pod) =>
  (pod.spec.volumes ?? []).flatMap(
    ({ name, persistentVolumeClaim, ephemeral }) =>
      persistentVolumeClaim?.claimName ?? (ephemeral ? `${nameOf(pod)}-${name}` : []),
  );

/** By resource name, in billionths. */
export type Amounts = Readonly<Record<string, bigint>>;

/** What a pod takes of its node, one of its `pods` included. */
export function requestsOf(spec: core.PodSpec): Amounts {
  const containers = [...(spec.initContainers ?? []), ...(spec.containers ?? [])];
  const lists = [spec.resources?.requests, spec.overhead, ...containers.map(({ resources }) => resources.requests)];
  const amounts = lists
    .flatMap((list) => Object.keys(list ?? {}))
    .map((name) => {
      const requested = own(spec.resources?.requests, name) ?? peakOf(spec, 'requests', name);
      return [name, nanosOf(requested) + nanosOf(own(spec.overhead, name))] as const;
    });
  return { ...Object.fromEntries(amounts), pods: NANOS_PER_UNIT };
}

export const restartsOf = ({ status }: core.Pod) =>
  [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].reduce(
    (sum, { restartCount }) => sum + restartCount,
    0,
  );

/** In the documented order of a scale-down: those that are least use, and then the newest, come first. */
export function inDeletionOrder(pods: readonly core.Pod[], podsOnNode: (pod: core.Pod) => number = () => 0) {
  const ranks: ((pod: core.Pod) => number)[] = [
    ({ spec }) => Number(!!spec.nodeName),
    ({ status }) => ['Pending', 'Unknown', 'Running'].indexOf(status.phase ?? 'Pending'),
    (pod) => Number(isReady(pod)),
    ({ metadata }) => Number(metadata.annotations?.['controller.kubernetes.io/pod-deletion-cost']) || 0,
    (pod) => -podsOnNode(pod),
    (pod) => (isReady(pod) ? -timeOf(conditionOf(pod, 'Ready')?.lastTransitionTime) : 0),
    (pod) => -restartsOf(pod),
  ];
  return pods.toSorted((a, b) => ranks.reduce((order, rank) => order || rank(a) - rank(b), 0) || oldestFirst(b, a));
}
