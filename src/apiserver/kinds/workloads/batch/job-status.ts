// A Job's status. Most rules hold only for what an update changes, so that an old fault does not block the controller.
import { equal } from '../../../../json/json.ts';
import type { batch } from '../../../generated/types.ts';
import { duplicate, type FieldError, invalid, required } from '../../../validation/errors.ts';
import { collect, each, repeats } from '../../../validation/lists.ts';
import { validateMetadataUpdate } from '../../../validation/metadata.ts';
import { internalForm } from '../../internal-form.ts';
import { invalidField } from '../../pod-spec/rules.ts';
import { validateCounts } from '../templated.ts';
import { countIndexes } from './indexes.ts';

export const hasCondition = ({ status }: batch.Job, type: string) =>
  status.conditions?.some((condition) => condition.type === type && condition.status === 'True') ?? false;

const isFinished = (job: batch.Job) => hasCondition(job, 'Complete') || hasCondition(job, 'Failed');
const conditionError = (detail: string) => invalidField('status.conditions', detail);

function validateUncounted({ uncountedTerminatedPods: pods }: batch.JobStatus): FieldError[] {
  const isRepeat = repeats();
  return (['succeeded', 'failed'] as const).flatMap((list) =>
    each(pods?.[list], `status.uncountedTerminatedPods.${list}`, (uid, at) =>
      uid ? isRepeat(uid) && duplicate(at, uid) : invalid(at, uid, 'must not be empty'),
    ),
  );
}

function validateIndexes({ spec, status }: batch.Job, old: batch.Job): FieldError[] {
  const changed = (['completedIndexes', 'failedIndexes'] as const).filter(
    (key) => status[key] !== undefined && status[key] !== old.status[key],
  );
  return collect(
    ...changed.map((key) => {
      const count = spec.completions !== undefined && countIndexes(status[key] ?? '', spec.completions);
      return typeof count === 'string' && invalid(`status.${key}`, status[key], `error parsing ${key}: ${count}`);
    }),
    changed.includes('completedIndexes') &&
      spec.completionMode !== 'Indexed' &&
      invalid(
        'status.completedIndexes',
        status.completedIndexes,
        'cannot set non-empty completedIndexes when non-indexed completion mode',
      ),
    changed.includes('failedIndexes') &&
      spec.backoffLimitPerIndex === undefined &&
      invalid(
        'status.failedIndexes',
        status.failedIndexes,
        'cannot set non-null failedIndexes when backoffLimitPerIndex is null',
      ),
  );
}

function validateConsistency(job: batch.Job, old: batch.Job): FieldError[] {
  const { spec, status } = job;
  const {
    startTime,
    completionTime,
    active = 0,
    ready = 0,
    terminating = 0,
    uncountedTerminatedPods: uncounted,
  } = status;
  const is = (type: string) => hasCondition(job, type);
  const flips = (...types: string[]) => types.some((type) => is(type) !== hasCondition(old, type));
  const changes = (...keys: (keyof batch.JobStatus)[]) => keys.some((key) => !equal(status[key], old.status[key]));
  const endsWith = (key: keyof batch.JobStatus) => isFinished(job) && (!isFinished(old) || changes(key));
  const excludes = (one: string, other: string, detail: string) =>
    is(one) && is(other) && flips(one, other) && conditionError(detail);
  const needs = (end: string, step: string, word: string) =>
    is(end) &&
    !is(step) &&
    flips(end, step) &&
    conditionError(`cannot set ${end}=True condition without the ${step}=${word} condition`);
  const isCompletionNew = flips('Complete') || changes('completionTime');
  return collect(
    excludes('Complete', 'Failed', 'cannot set Complete=True and Failed=true conditions'),
    excludes('Complete', 'FailureTarget', 'cannot set Complete=True and FailureTarget=true conditions'),
    isCompletionNew &&
      completionTime &&
      !is('Complete') &&
      invalid(
        'status.completionTime',
        completionTime,
        'cannot set completionTime when there is no Complete=True condition',
      ),
    isCompletionNew &&
      !completionTime &&
      is('Complete') &&
      required('status.completionTime', 'completionTime is required for Complete jobs'),
    changes('startTime', 'completionTime') &&
      startTime &&
      completionTime &&
      completionTime < startTime &&
      invalid('status.completionTime', completionTime, 'must be equal to or after `startTime`'),
    needs('Failed', 'FailureTarget', 'true'),
    needs('Complete', 'SuccessCriteriaMet', 'true'),
    endsWith('active') && active > 0 && invalid('status.active', active, 'active>0 is invalid for finished job'),
    endsWith('startTime') &&
      !startTime &&
      !(spec.suspend && spec.completions === 0) &&
      required('status.startTime', 'startTime is required for finished job'),
    endsWith('uncountedTerminatedPods') &&
      (uncounted?.failed ?? uncounted?.succeeded) &&
      invalid(
        'status.uncountedTerminatedPods',
        internalForm('batch.v1.UncountedTerminatedPods', uncounted),
        'must be empty for finished job',
      ),
    validateIndexes(job, old),
    endsWith('terminating') &&
      terminating > 0 &&
      invalid('status.terminating', terminating, 'terminating>0 is invalid for finished job'),
    changes('ready', 'active') &&
      job.status.ready !== undefined &&
      ready > active &&
      invalid('status.ready', ready, 'cannot set more ready pods than active'),
    is('SuccessCriteriaMet') &&
      is('Failed') &&
      conditionError('cannot set SuccessCriteriaMet=True and Failed=true conditions'),
    is('SuccessCriteriaMet') &&
      is('FailureTarget') &&
      conditionError('cannot set SuccessCriteriaMet=True and FailureTarget=true conditions'),
    spec.successPolicy &&
      is('Complete') &&
      !is('SuccessCriteriaMet') &&
      conditionError('cannot set Complete=True for Job with SuccessPolicy unless SuccessCriteriaMet=True'),
  );
}

export function validateJobStatus(job: batch.Job, old: batch.Job): FieldError[] {
  const { spec, status } = job;
  const isWithdrawn = (type: string) => hasCondition(old, type) && !hasCondition(job, type);
  const decreases = (key: 'failed' | 'succeeded') =>
    (status[key] ?? 0) < (old.status[key] ?? 0) &&
    invalid(`status.${key}`, status[key] ?? 0, `cannot decrease the ${key} counter`);
  return collect(
    validateMetadataUpdate(job.metadata, old.metadata),
    validateCounts(status, 'active', 'succeeded', 'failed', 'ready', 'terminating'),
    validateUncounted(status),
    validateConsistency(job, old),
    ['Failed', 'Complete', 'FailureTarget']
      .filter(isWithdrawn)
      .map((type) => conditionError(`cannot disable the terminal ${type}=True condition`)),
    decreases('failed'),
    // An elastic Indexed Job forgets the successes of the indexes that it is scaled down from.
    !(spec.completionMode === 'Indexed' && spec.completions === spec.parallelism) && decreases('succeeded'),
    old.status.completionTime &&
      status.completionTime &&
      status.completionTime !== old.status.completionTime &&
      invalid('status.completionTime', status.completionTime, 'field is immutable'),
    old.status.startTime &&
      status.startTime !== old.status.startTime &&
      !spec.suspend &&
      required('status.startTime', 'startTime cannot be removed for unsuspended job'),
    isWithdrawn('SuccessCriteriaMet') && conditionError('cannot disable the SuccessCriteriaMet=True condition'),
    hasCondition(old, 'Complete') &&
      !hasCondition(old, 'SuccessCriteriaMet') &&
      hasCondition(job, 'SuccessCriteriaMet') &&
      conditionError('cannot set SuccessCriteriaMet=True for Job already has Complete=true conditions'),
  );
}
