// Which pods a Job that is still going should start or stop.
import type { batch, core } from '../../apiserver/generated/types.ts';
import { groupBy } from '../../json/group-by.ts';
import { counted } from '../../text/wording.ts';
import { conditionOf } from '../base/conditions.ts';
import { type Plan, untilFirst } from '../base/controller.ts';
import { isDeleting, labelOf, timeOf } from '../base/kinds.ts';
import { countOf } from '../base/numbers.ts';
import { createPod, deletePod, podFrom } from '../base/ownership.ts';
import { BURST, inDeletionOrder, MAX_PODS } from '../base/pods.ts';
import { patchMetadata, type Write } from '../base/writes.ts';
import { earlierFailuresOf, indexedPod, indexOf, isIndexed } from './indexes.ts';
import { hasFailed, hasSucceeded, isTerminating, isTracked, judge, type Tally, TRACKING } from './tally.ts';

export function untrack(pod: core.Pod, why: string): Write {
  const note = `${labelOf(pod)} ${why}, so its tracking finalizer comes off.`;
  return patchMetadata(pod, { '$deleteFromPrimitiveList/finalizers': [TRACKING] }, note, 'strategic');
}

function finishTimeOf(pod: core.Pod): number {
  const ends = (pod.status.containerStatuses ?? []).map(({ state }) => timeOf(state.terminated?.finishedAt));
  const { deletionTimestamp, deletionGracePeriodSeconds = 0, creationTimestamp } = pod.metadata;
  if (deletionTimestamp) ends.push(timeOf(deletionTimestamp) - Number(deletionGracePeriodSeconds) * 1000);
  return Math.max(0, ...ends) || timeOf(conditionOf(pod, 'Ready')?.lastTransitionTime ?? creationTimestamp);
}

const lastFinish = (pods: readonly core.Pod[]) => pods.reduce((last, pod) => Math.max(last, finishTimeOf(pod)), 0);

/** Ten seconds, doubling up to ten minutes. */
const backOffMs = (failures: number) => Math.min(10_000 * 2 ** (failures - 1), 600_000);

/** It grows with each failure since the last success. */
function backOffUntil(job: batch.Job, pods: readonly core.Pod[]): number {
  const since = lastFinish(pods.filter(hasSucceeded));
  const failures = pods.filter((pod) => hasFailed(job, pod) && finishTimeOf(pod) >= since);
  return failures.length && lastFinish(failures) + backOffMs(failures.length);
}

/** When the whole Job may next start a pod. */
function startTimeOf(job: batch.Job, pods: readonly core.Pod[], { succeeded, failed }: Tally): number {
  // Each index then has its own wait.
  if (job.spec.backoffLimitPerIndex !== undefined) return 0;
  // A pod that the Job itself stopped is no failure.
  const unstopped = pods.filter((pod) => isTracked(pod) || !isDeleting(pod));
  const hasLostPods = succeeded === 0 && failed > countOf(unstopped, (pod) => hasFailed(job, pod));
  // Of a pod that was deleted, nothing is left but the time of the status that counted it.
  const countedAt = timeOf(job.metadata.managedFields?.findLast(({ subresource }) => subresource === 'status')?.time);
  return Math.max(backOffUntil(job, unstopped), hasLostPods ? countedAt + backOffMs(failed) : 0);
}

function wantedOf({ spec }: batch.Job, { succeeded, active }: Tally): number {
  const { suspend, parallelism = 1, completions } = spec;
  if (suspend) return 0;
  // In a work queue, the first success means that no more pods are needed.
  if (completions === undefined) return Math.min(succeeded > 0 ? active.length : parallelism, MAX_PODS);
  return Math.max(0, Math.min(parallelism, Math.min(completions, MAX_PODS) - succeeded));
}

function surplusOf(job: batch.Job, active: readonly core.Pod[], wanted: number): core.Pod[] {
  const ordered = inDeletionOrder(active);
  const holders = new Map(ordered.map((pod) => [indexOf(pod), pod]));
  const isMisplaced = (pod: core.Pod) =>
    isIndexed(job) && !(indexOf(pod) < (job.spec.completions ?? 0) && holders.get(indexOf(pod)) === pod);
  const placed = ordered.filter((pod) => !isMisplaced(pod));
  return [...ordered.filter(isMisplaced), ...placed.slice(0, Math.max(0, placed.length - wanted))];
}

function startIndexes(job: batch.Job, pods: readonly core.Pod[], tally: Tally, count: number, now: number): Plan {
  const { completions = 0, backoffLimitPerIndex, podReplacementPolicy } = job.spec;
  const byIndex = groupBy(pods, indexOf);
  const holding = [...tally.active, ...(podReplacementPolicy === 'Failed' ? pods.filter(isTerminating) : [])];
  const taken = new Set([...holding.map(indexOf), ...tally.completedIndexes, ...tally.failedIndexes]);
  const writes: Write[] = [];
  const startTimes: number[] = [];
  for (let index = 0; index < Math.min(completions, MAX_PODS) && writes.length < count; index++) {
    if (taken.has(index)) continue;
    const earlier = byIndex.get(index) ?? [];
    const startTime = backoffLimitPerIndex === undefined ? 0 : backOffUntil(job, earlier);
    startTimes.push(startTime);
    if (startTime > now) continue;
    const failures = earlier
      .filter((pod) => hasFailed(job, pod))
      .map((pod) => earlierFailuresOf(pod) + Number(judge(job, pod).action !== 'Ignore'));
    const pod = indexedPod(job, [TRACKING], index, Math.max(0, ...failures));
    writes.push(createPod(job, pod, `${labelOf(job)} needs a pod for index ${index}.`));
  }
  return { writes, requeueAfter: untilFirst(now, startTimes) };
}

export function managePods(job: batch.Job, pods: readonly core.Pod[], tally: Tally, now: number): Plan {
  const { spec } = job;
  const wanted = wantedOf(job, tally);
  const note = `${labelOf(job)} wants ${counted(wanted, 'pod')} running and has ${tally.active.length}.`;
  const surplus = surplusOf(job, tally.active, wanted).slice(0, BURST);
  // Without its finalizer, a pod that the Job itself stops does not count as a failure.
  const stop = (pod: core.Pod) => [
    ...(isTracked(pod) ? [untrack(pod, 'is not needed')] : []),
    deletePod(job, pod, note),
  ];
  if (surplus.length > 0) return { writes: surplus.flatMap(stop) };

  const leaving = spec.podReplacementPolicy === 'Failed' ? countOf(pods, isTerminating) : 0;
  const missing = Math.min(wanted - tally.active.length - leaving, BURST);
  if (missing <= 0) return { writes: [] };
  const startTime = startTimeOf(job, pods, tally);
  if (startTime > now) return { writes: [], requeueAfter: startTime - now };
  if (isIndexed(job)) return startIndexes(job, pods, tally, missing, now);
  return {
    writes: Array<Write>(missing).fill(createPod(job, podFrom(job, spec.template, { finalizers: [TRACKING] }), note)),
  };
}
