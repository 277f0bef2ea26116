// Keeps a node's taints in step with its state, and removes the pods that can no longer stay on it.
import type { core } from '../apiserver/generated/types.ts';
import { timestamp } from '../apiserver/index.ts';
import { equal } from '../json/json.ts';
import { conditionOf, orAbsent } from './base/conditions.ts';
import { type Controller, NOTHING, untilFirst } from './base/controller.ts';
import { isDeleting, labelOf, NODE, POD, referenceTo, timeOf } from './base/kinds.ts';
import { NOT_READY, podAndNodeKeys, tolerationsFor, UNSCHEDULABLE } from './base/placement.ts';
import { normal, recording, remove, type Write } from './base/writes.ts';

const UNREACHABLE = 'node.kubernetes.io/unreachable';

function retaint(node: core.Node, now: number): Write[] {
  const ready = conditionOf(node, 'Ready')?.status;
  if (!ready) return [];
  const applies = new Map([
    [NOT_READY, ready === 'False'],
    [UNREACHABLE, ready === 'Unknown'],
    [UNSCHEDULABLE, !!node.spec.unschedulable],
  ]);
  const isOurs = ({ key, effect }: core.Taint) => effect === 'NoSchedule' && applies.has(key);
  const kept = (node.spec.taints ?? []).filter((taint) => !isOurs(taint) || applies.get(taint.key));
  const added = [...applies]
    .filter(([key, holds]) => holds && !kept.some((taint) => isOurs(taint) && taint.key === key))
    .map(([key]) => ({ key, effect: 'NoSchedule', timeAdded: timestamp(now) }));
  const taints = orAbsent([...kept, ...added]);
  if (equal(taints, node.spec.taints)) return [];
  const body = { metadata: { resourceVersion: node.metadata.resourceVersion }, spec: { taints: taints ?? null } };
  return [{ verb: 'patch', target: referenceTo(node), body, note: `The taints of ${labelOf(node)} follow its state.` }];
}

/** When the first NoExecute taint that the pod does not tolerate for ever drives it off. */
function evictionTime(pod: core.Pod, node: core.Node): number {
  const times = (node.spec.taints ?? [])
    .filter(({ effect }) => effect === 'NoExecute')
    .map((taint) => {
      const since = Math.max(timeOf(taint.timeAdded), timeOf(pod.metadata.creationTimestamp));
      const graces = tolerationsFor(pod.spec, taint).map(({ tolerationSeconds = Infinity }) =>
        Number(tolerationSeconds),
      );
      return graces.length === 0 ? 0 : since + Math.max(...graces) * 1000;
    });
  return Math.min(...times);
}

export const nodeLifecycleController: Controller = {
  component: 'node-controller',
  watches: [NODE, POD],
  keysFor: podAndNodeKeys,
  reconcile(view, key, now) {
    if (!key.includes('/')) {
      const node = view.get(NODE, key);
      return node ? { writes: retaint(node, now) } : NOTHING;
    }
    const pod = view.get(POD, key);
    if (!pod?.spec.nodeName || isDeleting(pod)) return NOTHING;
    const node = view.get(NODE, pod.spec.nodeName);
    if (!node) {
      // No kubelet has reported on a pod whose node is yet to come.
      const wasThere = pod.status.startTime ?? pod.status.phase !== 'Pending';
      const note = `The node of ${labelOf(pod)} is gone.`;
      return wasThere ? { writes: [remove(pod, note, { gracePeriodSeconds: 0 })] } : NOTHING;
    }
    const time = evictionTime(pod, node);
    if (now < time) return { writes: [], requeueAfter: untilFirst(now, [time]) };
    const eviction = remove(pod, `${labelOf(pod)} does not tolerate a taint of ${labelOf(node)}.`);
    return { writes: [recording(eviction, normal(pod, 'TaintManagerEviction', `Marking for deletion Pod ${key}`))] };
  },
};
