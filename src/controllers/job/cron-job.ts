// Makes a CronJob's Jobs on its schedule, and keeps only so many that are over.
import type { batch } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { counted } from '../../text/wording.ts';
import { orAbsent } from '../base/conditions.ts';
import { type Controller, NOTHING, untilFirst } from '../base/controller.ts';
import { CRON_JOB, isDeleting, JOB, keyOfObject, labelOf, nameOf, referenceTo, timeOf, typeOf } from '../base/kinds.ts';
import { controlled, controlledBy, ownerKeys } from '../base/ownership.ts';
import { create, normal, recording, remove, updateStatus, warning, type Write } from '../base/writes.ts';
import { finalConditionOf } from './ending.ts';
import { timesAround } from './schedule.ts';

const SCHEDULED_FOR = 'batch.kubernetes.io/cronjob-scheduled-timestamp';

function deleteJob(cronJob: batch.CronJob, job: batch.Job, why: string): Write {
  const deletion = remove(job, `${labelOf(job)} ${why}.`, { propagationPolicy: 'Background' });
  return recording(deletion, normal(cronJob, 'SuccessfulDelete', `Deleted job ${nameOf(job)}`));
}

function pruneHistory(cronJob: batch.CronJob, jobs: readonly batch.Job[]): Write[] {
  const limits = { Complete: cronJob.spec.successfulJobsHistoryLimit, Failed: cronJob.spec.failedJobsHistoryLimit };
  return Object.entries(limits).flatMap(([type, limit = Infinity]) =>
    jobs
      .filter((job) => finalConditionOf(job)?.type === type && !isDeleting(job))
      .sort((a, b) => timeOf(a.status.startTime) - timeOf(b.status.startTime))
      .slice(0, limit === 0 ? undefined : -limit)
      .map((job) => deleteJob(cronJob, job, `is beyond the history of ${labelOf(cronJob)}`)),
  );
}

/** Its name has the minute that it is for, so it cannot be made twice. */
function jobFor(cronJob: batch.CronJob, time: number) {
  const { metadata, spec } = cronJob.spec.jobTemplate;
  return {
    ...typeOf(JOB),
    metadata: {
      name: `${nameOf(cronJob)}-${Math.floor(time / 60_000)}`,
      namespace: cronJob.metadata.namespace,
      labels: metadata.labels,
      annotations: { ...metadata.annotations, [SCHEDULED_FOR]: timestamp(time) },
      ownerReferences: [controlledBy(cronJob)],
    },
    spec,
  };
}

const latestOf = (times: readonly (string | undefined)[]) =>
  times.reduce((latest, time) => (timeOf(time) > timeOf(latest) ? time : latest), undefined);

/** A Job that `kubectl create job --from` made is owned, but was never scheduled and so is not listed as active. */
const isScheduled = ({ status }: batch.CronJob, { metadata }: batch.Job) =>
  !!metadata.annotations?.[SCHEDULED_FOR] || !!status.active?.some(({ uid }) => uid === metadata.uid);

export const cronJobController: Controller = {
  component: 'cronjob-controller',
  watches: [CRON_JOB, JOB],
  keysFor: (change, view) => ownerKeys(change, view, CRON_JOB, () => undefined),
  reconcile(view, key, now) {
    const cronJob = view.get(CRON_JOB, key);
    if (!cronJob) return NOTHING;
    const { metadata, spec, status: old } = cronJob;
    const jobs = controlled(view, cronJob, JOB);
    const active = jobs.filter((job) => !finalConditionOf(job) && isScheduled(cronJob, job));
    const listed = (job: batch.Job) => old.active?.find(({ uid }) => uid === job.metadata.uid);
    const status = {
      active: orAbsent(active.map((job) => listed(job) ?? referenceTo(job))),
      lastScheduleTime: latestOf([
        old.lastScheduleTime,
        ...jobs.map((job) => job.metadata.annotations?.[SCHEDULED_FOR]),
      ]),
      lastSuccessfulTime: latestOf([old.lastSuccessfulTime, ...jobs.map((job) => job.status.completionTime)]),
    };
    const events = jobs
      .filter((job) => listed(job) && finalConditionOf(job))
      .map((job) =>
        normal(
          cronJob,
          'SawCompletedJob',
          `Saw completed job: ${nameOf(job)}, condition: ${finalConditionOf(job)?.type}`,
        ),
      );
    const note = `${labelOf(cronJob)} has ${counted(active.length, 'active Job')}.`;
    const writes = [...updateStatus(cronJob, status, note, ...events), ...pruneHistory(cronJob, jobs)];
    if (spec.suspend || isDeleting(cronJob)) return { writes };

    const since = timeOf(status.lastScheduleTime ?? metadata.creationTimestamp);
    const { last, next } = timesAround(spec.schedule, spec.timeZone, since, now);
    const requeueAfter = untilFirst(now, [next]);
    const isDue = last !== undefined && now <= last + Number(spec.startingDeadlineSeconds ?? Infinity) * 1000;
    if (!isDue || (spec.concurrencyPolicy === 'Forbid' && active.length > 0)) return { writes, requeueAfter };
    const job = jobFor(cronJob, last);
    if (view.get(JOB, keyOfObject(job))) return { writes, requeueAfter };
    const replaced = spec.concurrencyPolicy === 'Replace' ? active : [];
    const creation = {
      ...create(job, `${labelOf(cronJob)} is due at ${timestamp(last)}.`),
      events: [normal(cronJob, 'SuccessfulCreate', `Created job ${nameOf(job)}`)],
      eventIfRefused: warning(cronJob, 'FailedCreate', 'Error creating job: '),
    };
    return {
      writes: [...writes, ...replaced.map((one) => deleteJob(cronJob, one, 'makes way for the next')), creation],
      requeueAfter,
    };
  },
};
