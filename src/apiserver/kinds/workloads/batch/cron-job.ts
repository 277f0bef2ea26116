import type { batch } from '../../../generated/types.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../../strategy.ts';
import { type FieldError, invalid, nonNegative, oneOf, required, unsupported } from '../../../validation/errors.ts';
import { collect } from '../../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { dropGatedFields } from '../../pod-spec/defaults.ts';
import { containerColumns, onNewGeneration, waiversOf, warnOnName } from '../templated.ts';
import { setJobSpecDefaults, validateJobSpec, warnOnJobSpec } from './job-spec.ts';
import { scheduleComplaint, timeZoneComplaint } from './schedule.ts';

const JOB = 'spec.jobTemplate.spec';
/** Leaves room for the suffix that the controller gives each Job's name. */
const MAX_NAME = 52;

function validateSchedule(schedule: string): FieldError[] {
  if (!schedule) return [required('spec.schedule')];
  return collect<string>(
    scheduleComplaint(schedule),
    schedule.includes('TZ') && 'cannot use TZ or CRON_TZ in schedule, use timeZone field instead',
  ).map((complaint) => invalid('spec.schedule', schedule, complaint));
}

function validateSpec({ spec }: batch.CronJob, context: Context, old?: batch.CronJob): FieldError[] {
  const {
    timeZone,
    jobTemplate: { spec: job },
  } = spec;
  const ofZone = timeZone !== undefined && timeZoneComplaint(timeZone);
  return collect(
    validateSchedule(spec.schedule),
    nonNegative('spec.startingDeadlineSeconds', spec.startingDeadlineSeconds),
    ofZone && invalid('spec.timeZone', timeZone, ofZone),
    oneOf('spec.concurrencyPolicy', spec.concurrencyPolicy, ['Allow', 'Forbid', 'Replace']),
    validateJobSpec(job, JOB, waiversOf(context, old?.spec.jobTemplate)),
    job.selector && invalid(`${JOB}.selector`, job.selector, '`selector` will be auto-generated'),
    job.manualSelector && unsupported(`${JOB}.manualSelector`, true, ['nil', 'false']),
    nonNegative('spec.successfulJobsHistoryLimit', spec.successfulJobsHistoryLimit),
    nonNegative('spec.failedJobsHistoryLimit', spec.failedJobsHistoryLimit),
  );
}

const templateOf = ({ spec }: batch.CronJob) => spec.jobTemplate.spec.template;
const dropGated = (draft: batch.CronJob) => dropGatedFields(templateOf(draft).spec);
const warn = ({ spec }: batch.CronJob) => warnOnJobSpec(spec.jobTemplate.spec, JOB);

export const cronJob = defineKind<batch.CronJob>({
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  setDefaults({ spec }) {
    spec.concurrencyPolicy ??= 'Allow';
    spec.suspend ??= false;
    spec.successfulJobsHistoryLimit ??= 3;
    spec.failedJobsHistoryLimit ??= 1;
    setJobSpecDefaults(spec.jobTemplate.spec);
  },
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  generationFollows: ({ spec }) => spec,
  validate(object, context) {
    const { name = '' } = object.metadata;
    return collect(
      validateMetadata(object.metadata),
      validateSpec(object, context),
      name.length > MAX_NAME && invalid('metadata.name', name, `must be no more than ${MAX_NAME} characters`),
    );
  },
  validateUpdate: (object, old, context) => [
    ...validateMetadataUpdate(object.metadata, old.metadata),
    ...validateSpec(object, context, old),
  ],
  warnOnCreate: (object) => [...warnOnName(object), ...warn(object)],
  warnOnUpdate: onNewGeneration(warn),
  subresources: { status: { validateUpdate: () => [] } },
  columns: [
    NAME_COLUMN,
    { name: 'Schedule', cell: ({ spec }) => spec.schedule },
    { name: 'Timezone', cell: ({ spec }) => spec.timeZone ?? '<none>' },
    { name: 'Suspend', type: 'boolean', cell: ({ spec }) => (spec.suspend ? 'True' : 'False') },
    { name: 'Active', type: 'integer', cell: ({ status }) => status.active?.length ?? 0 },
    {
      name: 'Last Schedule',
      cell: ({ status }, age) => (status.lastScheduleTime ? age(status.lastScheduleTime) : '<none>'),
    },
    AGE_COLUMN,
    ...containerColumns(templateOf),
    { name: 'Selector', priority: 1, cell: () => '<none>' },
  ],
});
