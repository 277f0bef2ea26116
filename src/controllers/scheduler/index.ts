// Binds each pending pod to the node with the fewest pods among those that it fits, or says why there is none.
import type { core } from '../../apiserver/generated/types.ts';
import { type Change, type ClusterState, hasMalformedValues, listStored } from '../../apiserver/index.ts';
import { groupBy } from '../../json/group-by.ts';
import { equal } from '../../json/json.ts';
import { conditionOf, withCondition } from '../base/conditions.ts';
import { type Controller, NOTHING } from '../base/controller.ts';
import { TERMS } from '../base/indexes.ts';
import {
  type ApiObject,
  CLAIM,
  isAbout,
  isDeleting,
  keyOfObject,
  labelOf,
  nameOf,
  NAMESPACE,
  NODE,
  POD,
  referenceTo,
  STORAGE_CLASS,
  versionsIn,
  VOLUME,
} from '../base/kinds.ts';
import { hasEnded, wasTurnedDown } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import { normal, warning, type Write } from '../base/writes.ts';
import { claimObstacle, type Obstacle, obstaclesTo } from './filters.ts';

export const PANIC = 'invalid memory address or nil pointer dereference';

function isPending(pod: core.Pod): boolean {
  const { schedulerName, schedulingGates, nodeName } = pod.spec;
  return (
    schedulerName === 'default-scheduler' && !schedulingGates?.length && !nodeName && !isDeleting(pod) && !hasEnded(pod)
  );
}

function hasBrokenAffinity({ spec }: core.Pod): boolean {
  const terms = spec.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.some(({ labelSelector }) => hasMalformedValues(labelSelector));
}

function turnDown(pod: core.Pod, message: string, now: number): Write[] {
  if (conditionOf(pod, 'PodScheduled')?.message === message) return [];
  const { uid, generation: observedGeneration } = pod.metadata;
  const type = 'PodScheduled';
  const condition = {
    type,
    status: 'False',
    reason: 'Unschedulable',
    message,
    observedGeneration,
    lastProbeTime: null,
  };
  const conditions = withCondition(pod.status.conditions, condition, now).filter((one) => one.type === type);
  return [
    {
      verb: 'patch',
      target: referenceTo(pod),
      subresource: 'status',
      patchType: 'strategic',
      body: { metadata: { uid }, status: { conditions } },
      note: `FailedScheduling for ${labelOf(pod)}: ${message}`,
      events: [warning(pod, 'FailedScheduling', message)],
    },
  ];
}

function bind(pod: core.Pod, node: string): Write {
  const { name, uid } = pod.metadata;
  return {
    verb: 'create',
    target: referenceTo(pod),
    subresource: 'binding',
    body: { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { kind: 'Node', name: node } },
    note: `${labelOf(pod)} fits on ${node}.`,
    events: [normal(pod, 'Scheduled', `Successfully assigned ${keyOfObject(pod)} to ${node}`)],
  };
}

const noneOf = (nodes: number, why: string) => `0/${nodes} nodes are available: ${why}.`;

function summarize(obstacles: readonly Obstacle[]): string {
  const tally = (reasons: readonly string[]) =>
    noneOf(
      obstacles.length,
      [...groupBy(reasons, String)]
        .map(([reason, all]) => `${all.length} ${reason}`)
        .sort()
        .join(', '),
    );
  const preemption = obstacles.map(({ isCrowding }) =>
    isCrowding ? 'No preemption victims found for incoming pod' : 'Preemption is not helpful for scheduling',
  );
  return `${tally(obstacles.flatMap(({ reasons }) => reasons))} no new claims to deallocate, preemption: ${tally(preemption)}`;
}

function schedule(view: View, pod: core.Pod, now: number): Write[] {
  const nodes = view.list(NODE);
  if (nodes.length === 0) return turnDown(pod, 'no nodes available to schedule pods', now);
  if (hasBrokenAffinity(pod))
    return turnDown(pod, noneOf(nodes.length, 'its pod affinity has an invalid label value'), now);
  const unbound = claimObstacle(view, pod);
  if (unbound) return turnDown(pod, `${noneOf(nodes.length, unbound)} not found`, now);

  const obstacles = nodes.map(obstaclesTo(view, pod));
  const podsOn = (name: string) => Number(view.loadOf(name).pods ?? 0n);
  const [emptiest] = nodes
    .filter((_, index) => !obstacles[index])
    .map(nameOf)
    .sort((a, b) => podsOn(a) - podsOn(b));
  return emptiest ? [bind(pod, emptiest)] : turnDown(pod, summarize(obstacles.filter((one) => !!one)), now);
}

/** Whether the change can alter where some other pod fits. */
function mayAffectOthers(change: Change): boolean {
  const [pod, before] = versionsIn(change, POD);
  if (!pod) return true;
  if (!pod.spec.nodeName) return false;
  const footprintOf = (one: core.Pod) => [one.spec, one.metadata.labels, hasEnded(one)];
  return change.type === 'DELETED' || !before || !equal(footprintOf(pod), footprintOf(before));
}

export const scheduler: Controller = {
  component: 'default-scheduler',
  manager: 'kube-scheduler',
  watches: [POD, NODE, NAMESPACE, CLAIM, VOLUME, STORAGE_CLASS],
  keysFor(change, view) {
    const own = isAbout(change, POD) ? [keyOfObject(change.object)] : [];
    if (!mayAffectOthers(change)) return own;
    // A pod that has not been turned down is queued already.
    return own.concat(view.keys(TERMS.turnedDown()));
  },
  reconcile(view, key, now) {
    const pod = view.get(POD, key);
    return pod && isPending(pod) ? { writes: schedule(view, pod, now) } : NOTHING;
  },
};

/**
 * Under the quirk, the scheduler is that of 1.20. When a pod lands on a node, it matches that pod against the affinity
 * of each pod that it could not schedule, with a selector that it failed to parse.
 */
export function causesPanic(cluster: ClusterState, change: Change): boolean {
  const [pod, before] = versionsIn(change, POD);
  const isAssigned = change.type !== 'DELETED' && pod?.spec.nodeName && !before?.spec.nodeName;
  if (!isAssigned || !cluster.settings.quirks.includes('unchecked-selector-values')) return false;
  const neighbours: ApiObject[] = listStored(cluster, '', 'pods', change.ref.namespace).map(({ object }) => object);
  return (neighbours as core.Pod[]).some((one) => isPending(one) && hasBrokenAffinity(one) && wasTurnedDown(one));
}
