// Counting a Job's pods exactly once, though they may be deleted at any time. A pod that has finished is first listed as
// uncounted, then loses its finalizer, and only then moves from that list to a counter.
import type { batch, core } from '../../apiserver/generated/types.ts';
import { conditionOf, orAbsent } from '../base/conditions.ts';
import { hasFinalizer, isDeleting, keyOfObject } from '../base/kinds.ts';
import { hasEnded, isActive } from '../base/pods.ts';
import { earlierFailuresOf, formatIndexes, indexOf, isIndexed, parseIndexes } from './indexes.ts';

export const TRACKING = 'batch.kubernetes.io/job-tracking';

export const isTracked = (pod: core.Pod) => hasFinalizer(pod, TRACKING);

/** A pod whose grace period is over has stopped, whatever its last status says. */
export const isTerminating = (pod: core.Pod) =>
  isDeleting(pod) && !hasEnded(pod) && !!pod.metadata.deletionGracePeriodSeconds;

export const hasSucceeded = ({ status }: core.Pod) => status.phase === 'Succeeded';

export function hasFailed({ spec }: batch.Job, pod: core.Pod): boolean {
  if (hasEnded(pod)) return !hasSucceeded(pod);
  return isDeleting(pod) && !(spec.podReplacementPolicy === 'Failed' && isTerminating(pod));
}

function matchRule(
  pod: core.Pod,
  { onExitCodes, onPodConditions = [] }: batch.PodFailurePolicyRule,
): string | undefined {
  const { containerStatuses = [], initContainerStatuses = [] } = pod.status;
  for (const { name, state } of onExitCodes ? [...containerStatuses, ...initContainerStatuses] : []) {
    const code = state.terminated?.exitCode;
    const isMeant = code && (onExitCodes?.containerName ?? name) === name;
    if (isMeant && !!onExitCodes?.values?.includes(code) === (onExitCodes?.operator === 'In'))
      return `Container ${name} for pod ${keyOfObject(pod)} failed with exit code ${code}`;
  }
  const pattern = onPodConditions.find(({ type, status }) => conditionOf(pod, type)?.status === status);
  return pattern && `Pod ${keyOfObject(pod)} has condition ${pattern.type}`;
}

/** What the first rule of the Job's failure policy that matches a failed pod says. */
export function judge({ spec }: batch.Job, pod: core.Pod): { action: string; message?: string } {
  for (const [index, rule] of (spec.podFailurePolicy?.rules ?? []).entries()) {
    const match = matchRule(pod, rule);
    if (match) return { action: rule.action, message: `${match} matching ${rule.action} rule at index ${index}` };
  }
  return { action: 'Count' };
}

export interface Tally {
  readonly active: readonly core.Pod[];
  /** Those that have finished and still have their finalizer. */
  readonly finished: readonly core.Pod[];
  /** Counted or not. */
  readonly succeeded: number;
  readonly failed: number;
  readonly completedIndexes: ReadonlySet<number>;
  readonly failedIndexes: ReadonlySet<number>;
  readonly counts: batch.JobStatus;
}

export function tally(job: batch.Job, pods: readonly core.Pod[]): Tally {
  const { spec, status } = job;
  const tracked = pods.filter(isTracked);
  const successes = tracked.filter(hasSucceeded);
  const failures = tracked.filter((pod) => hasFailed(job, pod));
  const counting = failures.filter((pod) => judge(job, pod).action !== 'Ignore');

  const trackedUids = new Set(tracked.map(({ metadata }) => metadata.uid));
  function advance(list: 'succeeded' | 'failed', finished: readonly core.Pod[]) {
    const listed = status.uncountedTerminatedPods?.[list] ?? [];
    const staying = listed.filter((uid) => trackedUids.has(uid));
    const uncounted = [...new Set([...staying, ...finished.map(({ metadata }) => metadata.uid ?? '')])];
    return { counted: (status[list] ?? 0) + listed.length - staying.length, uncounted };
  }

  const completedIndexes = parseIndexes(status.completedIndexes, spec.completions);
  const failedIndexes = parseIndexes(status.failedIndexes, spec.completions);
  const hasIndex = (pod: core.Pod) => isIndexed(job) && indexOf(pod) < (spec.completions ?? 0);
  for (const pod of successes.filter(hasIndex)) completedIndexes.add(indexOf(pod));
  for (const pod of counting.filter(hasIndex)) {
    const isLast =
      earlierFailuresOf(pod) >= (spec.backoffLimitPerIndex ?? Infinity) || judge(job, pod).action === 'FailIndex';
    if (isLast && !completedIndexes.has(indexOf(pod))) failedIndexes.add(indexOf(pod));
  }

  // An index cannot be counted twice, so it needs no list.
  const good = isIndexed(job) ? { counted: completedIndexes.size, uncounted: [] } : advance('succeeded', successes);
  const bad = advance('failed', counting);
  return {
    active: pods.filter(isActive),
    finished: [...successes, ...failures],
    succeeded: good.counted + good.uncounted.length,
    failed: bad.counted + bad.uncounted.length,
    completedIndexes,
    failedIndexes,
    counts: {
      succeeded: good.counted || undefined,
      failed: bad.counted || undefined,
      uncountedTerminatedPods: { succeeded: orAbsent(good.uncounted), failed: orAbsent(bad.uncounted) },
      completedIndexes: formatIndexes(completedIndexes) || undefined,
      failedIndexes: spec.backoffLimitPerIndex === undefined ? undefined : formatIndexes(failedIndexes),
    },
  };
}
