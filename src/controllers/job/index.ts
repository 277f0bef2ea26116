// Runs a Job's pods until enough have succeeded or too many have failed.
import type { batch, core } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { isTrue, statusText, withCondition } from '../base/conditions.ts';
import { type Controller, NOTHING, type Plan, untilFirst } from '../base/controller.ts';
import { TERMS } from '../base/indexes.ts';
import { controllerOf, isDeleting, JOB, keyOfObject, labelOf, POD, versionsIn } from '../base/kinds.ts';
import { countOf } from '../base/numbers.ts';
import { claim, controllerKey, deletePod, ownerKeys } from '../base/ownership.ts';
import { isReady } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import { normal, type PlannedEvent, updateStatus, warning } from '../base/writes.ts';
import { deadlineOf, type Ending, endingOf, finalConditionOf } from './ending.ts';
import { managePods, untrack } from './pods.ts';
import { isTerminating, isTracked, type Tally, tally } from './tally.ts';

const isOurs = ({ spec }: batch.Job) =>
  (spec.managedBy ?? 'kubernetes.io/job-controller') === 'kubernetes.io/job-controller';

function nextStatus(job: batch.Job, pods: readonly core.Pod[], counts: Tally, ending: Ending | undefined, now: number) {
  const { suspend = false } = job.spec;
  const time = timestamp(now);
  const events: PlannedEvent[] = [];
  const status: batch.JobStatus = {
    ...job.status,
    ...counts.counts,
    active: counts.active.length || undefined,
    ready: countOf(counts.active, isReady),
    terminating: countOf(pods, isTerminating),
    // The deadline counts from the last time that it was resumed.
    startTime: suspend && !ending ? undefined : (job.status.startTime ?? time),
  };
  function say(type: string, holds: boolean, reason: string, message: string): void {
    const condition = { type, status: statusText(holds), reason, message, lastProbeTime: time };
    status.conditions = withCondition(status.conditions, condition, now);
  }

  if (!ending) {
    const word = suspend ? 'Suspended' : 'Resumed';
    if (suspend === isTrue(job, 'Suspended')) return { status, events };
    say('Suspended', suspend, `Job${word}`, `Job ${word.toLowerCase()}`);
    return { status, events: [normal(job, word, `Job ${word.toLowerCase()}`)] };
  }
  const { type, reason, message } = ending;
  if (!isTrue(job, type)) say(type, true, reason, message);
  if (status.active || status.terminating || counts.finished.length > 0) return { status, events };
  const isSuccess = type === 'SuccessCriteriaMet';
  say(isSuccess ? 'Complete' : 'Failed', true, reason, message);
  if (isSuccess) status.completionTime = time;
  return { status, events: [isSuccess ? normal(job, 'Completed', 'Job completed') : warning(job, reason, message)] };
}

function runJob(view: View, job: batch.Job, now: number): Plan {
  const { owned: pods, transfers } = claim(view, job, POD, job.spec.selector);
  if (transfers.length > 0) return { writes: transfers };
  const counts = tally(job, pods);
  const ending = endingOf(job, counts, now);
  const { status, events } = nextStatus(job, pods, counts, ending, now);
  const note = `${labelOf(job)} has ${counts.active.length} active, ${counts.succeeded} succeeded and ${counts.failed} failed.`;
  const bookkeeping = [
    ...updateStatus(job, status, note, ...events),
    ...counts.finished.map((pod) => untrack(pod, 'has been noted by its Job')),
  ];
  if (ending) {
    const spared = ending.type === 'SuccessCriteriaMet' ? counts.active.filter(isTracked) : [];
    const stopping = counts.active.map((pod) =>
      deletePod(job, pod, `${labelOf(job)} is over, so its pods are stopped.`),
    );
    return { writes: [...bookkeeping, ...spared.map((pod) => untrack(pod, 'is not needed')), ...stopping] };
  }
  const { writes, requeueAfter = Infinity } = managePods(job, pods, counts, now);
  return {
    writes: [...bookkeeping, ...writes],
    requeueAfter: untilFirst(now, [now + requeueAfter, deadlineOf({ ...job, status })]),
  };
}

/** No Job will count a pod whose own is gone, going or over. */
function releaseStray(view: View, pod: core.Pod): Plan {
  const job = view.get(JOB, controllerKey(pod, JOB) ?? '');
  const isCounted =
    job &&
    job.metadata.uid === controllerOf(pod)?.uid &&
    (!isOurs(job) || (!isDeleting(job) && !finalConditionOf(job)));
  return isTracked(pod) && !isCounted ? { writes: [untrack(pod, 'has no Job to count it')] } : NOTHING;
}

const STRAY = 'pod ';

export const jobController: Controller = {
  component: 'job-controller',
  watches: [JOB, POD],
  keysFor(change, view) {
    const [job] = versionsIn(change, JOB);
    const isOver = job && (change.type === 'DELETED' || isDeleting(job) || finalConditionOf(job));
    const pods = isOver ? view.find(POD, TERMS.owner(job.metadata.uid)) : versionsIn(change, POD).slice(0, 1);
    const strays = pods.filter(isTracked).map((pod) => STRAY + keyOfObject(pod));
    return [...strays, ...ownerKeys(change, view, JOB, ({ spec }) => spec.selector)];
  },
  reconcile(view, key, now) {
    if (key.startsWith(STRAY)) {
      const pod = view.get(POD, key.slice(STRAY.length));
      return pod ? releaseStray(view, pod) : NOTHING;
    }
    const job = view.get(JOB, key);
    return job && isOurs(job) && !isDeleting(job) && !finalConditionOf(job) ? runJob(view, job, now) : NOTHING;
  },
};
