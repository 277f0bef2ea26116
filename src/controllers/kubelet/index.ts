// A pretend kubelet for every node. It runs nothing: it reports what a pod's fate says, and finishes deletions.
import type { core } from '../../apiserver/generated/types.ts';
import { createMergePatch } from '../../apiserver/index.ts';
import { equal, type JsonObject } from '../../json/json.ts';
import { conditionOf } from '../base/conditions.ts';
import { type Controller, NOTHING, type Plan, untilFirst } from '../base/controller.ts';
import { FATE_ANNOTATION, isFate, POD_FATES } from '../base/fates.ts';
import { isDeleting, labelOf, NODE, POD, referenceTo, timeOf } from '../base/kinds.ts';
import { podAndNodeKeys } from '../base/placement.ts';
import { hasEnded, isReady } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import { normal, type PlannedEvent, recording, remove, warning, type Write } from '../base/writes.ts';
import { isForeign } from './containers.ts';
import { reportNode } from './nodes.ts';
import { chosenFor, stepPod, withConditions } from './pod-status.ts';

const OVERDUE = 'Pod was active on the node longer than the specified deadline';

function describe(pod: core.Pod): string {
  const { phase = '', initContainerStatuses = [], containerStatuses = [] } = pod.status;
  const waiting = [...initContainerStatuses, ...containerStatuses].find(({ state }) => state.waiting)?.state.waiting;
  if (hasEnded(pod)) return `has ${phase.toLowerCase()}`;
  return waiting ? `is in ${waiting.reason}` : `is running, ${isReady(pod) ? 'and' : 'but not'} ready`;
}

/** A patch that names no version, as a real kubelet's: it never conflicts, but it makes others' updates stale. */
function report(pod: core.Pod, status: core.PodStatus, events: readonly PlannedEvent[]): Write[] {
  if (equal(pod.status, status)) return [];
  const conditions = status.conditions
    ?.filter((condition) => !equal(condition, conditionOf(pod, condition.type)))
    .map((condition) => ({ ...condition, reason: condition.reason ?? null, message: condition.message ?? null }));
  const changed = createMergePatch(pod.status, status) as JsonObject;
  return [
    {
      verb: 'patch',
      target: referenceTo(pod),
      subresource: 'status',
      patchType: 'strategic',
      body: { metadata: { uid: pod.metadata.uid }, status: { ...changed, conditions } },
      note: `${labelOf(pod)} ${describe({ ...pod, status })}.`,
      events,
    },
  ];
}

function finishDeletion(pod: core.Pod): Plan {
  if (!pod.metadata.deletionGracePeriodSeconds) return NOTHING;
  const events = (pod.status.containerStatuses ?? [])
    .filter(({ state }) => state.running)
    .map(({ name }) => normal(pod, 'Killing', `Stopping container ${name}`));
  const note = `The containers of ${labelOf(pod)} have stopped, so it can go.`;
  return { writes: [recording(remove(pod, note, { gracePeriodSeconds: 0 }), ...events)] };
}

/** A status that came with the pod stays until a fate is chosen for it. */
function hasForeignStatus({ status }: core.Pod): boolean {
  return status.containerStatuses?.some(isForeign) ?? status.phase !== 'Pending';
}

function misspeltFate(pod: core.Pod): PlannedEvent[] {
  const fate = pod.metadata.annotations?.[FATE_ANNOTATION];
  if (fate === undefined || isFate(fate)) return [];
  return [
    warning(pod, 'UnknownFate', `${FATE_ANNOTATION} takes ${POD_FATES.join(', ')}; not "${fate.slice(0, 100)}".`),
  ];
}

function runPod(view: View, pod: core.Pod, now: number): Plan {
  const choice = chosenFor(view, pod);
  if (hasEnded(pod) || (!choice && hasForeignStatus(pod))) return NOTHING;
  const { activeDeadlineSeconds = Infinity } = pod.spec;
  const deadline = pod.status.startTime
    ? timeOf(pod.status.startTime) + Number(activeDeadlineSeconds) * 1000
    : Infinity;
  if (now >= deadline) {
    const stopped = stepPod(view, { ...pod, spec: { ...pod.spec, restartPolicy: 'Never' } }, { fate: 'fail' }, now);
    const status = withConditions(pod, { ...stopped.status, reason: 'DeadlineExceeded', message: OVERDUE }, false, now);
    return { writes: report(pod, status, [normal(pod, 'DeadlineExceeded', OVERDUE)]) };
  }
  const { status, events, restartTimes } = stepPod(view, pod, choice, now);
  return {
    writes: report(pod, status, [...misspeltFate(pod), ...events]),
    requeueAfter: untilFirst(now, [deadline, ...restartTimes]),
  };
}

export const kubelet: Controller = {
  component: 'kubelet',
  manager: 'kubelet',
  watches: [POD, NODE],
  keysFor: podAndNodeKeys,
  reconcile(view, key, now) {
    const node = key.includes('/') ? undefined : view.get(NODE, key);
    if (node) return { writes: reportNode(node, now) };
    const pod = view.get(POD, key);
    if (!pod?.spec.nodeName) return NOTHING;
    if (isDeleting(pod)) return finishDeletion(pod);
    return view.get(NODE, pod.spec.nodeName) ? runPod(view, pod, now) : NOTHING;
  },
};
