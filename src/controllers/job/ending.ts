// Whether a Job has succeeded or failed, and why.
import type { batch } from '../../apiserver/generated/types.ts';
import { conditionOf, isTrue } from '../base/conditions.ts';
import { timeOf } from '../base/kinds.ts';
import { countOf, sumOf } from '../base/numbers.ts';
import { restartsOf } from '../base/pods.ts';
import { parseIndexes } from './indexes.ts';
import { hasFailed, judge, type Tally } from './tally.ts';

export interface Ending {
  /** The condition that says so while pods are still stopping. */
  readonly type: 'SuccessCriteriaMet' | 'FailureTarget';
  readonly reason: string;
  readonly message: string;
}

/** The Complete or Failed condition of a Job that is over. */
export const finalConditionOf = (job: batch.Job) =>
  job.status.conditions?.find(({ type, status }) => (type === 'Complete' || type === 'Failed') && status === 'True');

export const deadlineOf = ({ spec, status }: batch.Job) =>
  status.startTime && !spec.suspend
    ? timeOf(status.startTime) + Number(spec.activeDeadlineSeconds ?? Infinity) * 1000
    : Infinity;

function failureOf(job: batch.Job, tally: Tally, now: number): [reason: string, message: string] | undefined {
  const { backoffLimit = 6, maxFailedIndexes = Infinity, completions = 0, template } = job.spec;
  const { failedIndexes, completedIndexes } = tally;
  const fatal = tally.finished
    .filter((pod) => hasFailed(job, pod))
    .map((pod) => judge(job, pod))
    .find(({ action }) => action === 'FailJob');
  if (fatal) return ['PodFailurePolicy', fatal.message ?? ''];
  const restarts = template.spec.restartPolicy === 'OnFailure' ? sumOf(tally.active, restartsOf) : 0;
  if (tally.failed > backoffLimit || restarts >= Math.max(backoffLimit, 1))
    return ['BackoffLimitExceeded', 'Job has reached the specified backoff limit'];
  if (now >= deadlineOf(job)) return ['DeadlineExceeded', 'Job was active longer than specified deadline'];
  if (failedIndexes.size > maxFailedIndexes)
    return ['MaxFailedIndexesExceeded', 'Job has exceeded the specified maximal number of failed indexes'];
  const isExhausted = failedIndexes.size > 0 && failedIndexes.size + completedIndexes.size >= completions;
  return isExhausted ? ['FailedIndexes', 'Job has failed indexes'] : undefined;
}

function successOf(
  { spec }: batch.Job,
  { completedIndexes, succeeded, active }: Tally,
): [reason: string, message: string] | undefined {
  const rule = (spec.successPolicy?.rules ?? []).findIndex(({ succeededIndexes, succeededCount }) => {
    const named = succeededIndexes === undefined ? completedIndexes : parseIndexes(succeededIndexes, spec.completions);
    return countOf([...named], (index) => completedIndexes.has(index)) >= (succeededCount ?? named.size);
  });
  if (rule >= 0) return ['SuccessPolicy', `Matched rules at index ${rule}`];
  const isDone = active.length === 0 && succeeded >= (spec.completions ?? 1);
  return isDone ? ['CompletionsReached', 'Reached expected number of succeeded pods'] : undefined;
}

export function endingOf(job: batch.Job, tally: Tally, now: number): Ending | undefined {
  const decided = (['SuccessCriteriaMet', 'FailureTarget'] as const).find((type) => isTrue(job, type));
  if (decided) {
    const { reason = '', message = '' } = conditionOf(job, decided) ?? {};
    return { type: decided, reason, message };
  }
  const failure = failureOf(job, tally, now);
  const [reason, message = ''] = failure ?? successOf(job, tally) ?? [];
  return reason ? { type: failure ? 'FailureTarget' : 'SuccessCriteriaMet', reason, message } : undefined;
}
