// A Deployment's counts and conditions.
import type { apps } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { conditionOf, withCondition, withoutCondition } from '../base/conditions.ts';
import { nameOf, timeOf } from '../base/kinds.ts';
import { sumOf } from '../base/numbers.ts';
import { allOf, marginsOf, type Sets, sizeOf } from './sets.ts';

type Status = apps.DeploymentStatus;
type Said = readonly [status: string, reason: string, message: string];

const PROGRESSING = 'Progressing';
const REPLICA_FAILURE = 'ReplicaFailure';
const COMPLETE = 'NewReplicaSetAvailable';
const TIMED_OUT = 'ProgressDeadlineExceeded';
const PAUSED = 'DeploymentPaused';
/** The value of `progressDeadlineSeconds` that turns the Progressing condition off. */
const NO_DEADLINE = 2 ** 31 - 1;

const progressOf = (status: Status) => conditionOf({ status }, PROGRESSING);

/** A condition that changes goes to the end of the list. */
function stamped(before: Status, type: string, [status, reason, message]: Said, now: number): Status {
  const old = before.conditions?.filter((condition) => condition.type === type);
  const condition = withCondition(old, { type, status, reason, message, lastUpdateTime: timestamp(now) }, now);
  return { ...before, conditions: [...(withoutCondition(before.conditions, type) ?? []), ...condition] };
}

function saying(status: Status, type: string, said: Said, now: number): Status {
  const old = conditionOf({ status }, type);
  return old?.status === said[0] && old.reason === said[1] ? status : stamped(status, type, said, now);
}

export function counted(deployment: apps.Deployment, sets: Sets, now: number): Status {
  const all = allOf(sets);
  const total = (field: 'replicas' | 'readyReplicas' | 'availableReplicas') =>
    sumOf(all, ({ status }) => status[field]);
  const available = total('availableReplicas');
  const status = {
    ...deployment.status,
    observedGeneration: deployment.metadata.generation,
    replicas: total('replicas') || undefined,
    updatedReplicas: sets.current?.status.replicas || undefined,
    readyReplicas: total('readyReplicas') || undefined,
    availableReplicas: available || undefined,
    unavailableReplicas: Math.max(0, sumOf(all, sizeOf) - available) || undefined,
  };
  const said: Said =
    available >= sizeOf(deployment) - marginsOf(deployment).unavailable
      ? ['True', 'MinimumReplicasAvailable', 'Deployment has minimum availability.']
      : ['False', 'MinimumReplicasUnavailable', 'Deployment does not have minimum availability.'];
  return saying(status, 'Available', said, now);
}

export const isComplete = (deployment: apps.Deployment, status: Status) =>
  [status.replicas, status.updatedReplicas, status.availableReplicas].every(
    (count = 0) => count === sizeOf(deployment),
  );

function hasAdvanced(before: Status, after: Status): boolean {
  const outdated = ({ replicas = 0, updatedReplicas = 0 }: Status) => replicas - updatedReplicas;
  const fields = ['updatedReplicas', 'readyReplicas', 'availableReplicas'] as const;
  return outdated(after) < outdated(before) || fields.some((field) => (after[field] ?? 0) > (before[field] ?? 0));
}

/** When a rollout that gets no further will have timed out. */
export function deadlineOf({ spec }: apps.Deployment, status: Status): number | undefined {
  const progress = progressOf(status);
  if (!progress || spec.paused || progress.reason === COMPLETE || progress.reason === TIMED_OUT) return undefined;
  // The time is cut to the second, so one more has to pass.
  return timeOf(progress.lastUpdateTime) + ((spec.progressDeadlineSeconds ?? NO_DEADLINE) + 1) * 1000;
}

const hasDeadline = ({ spec }: apps.Deployment) => spec.progressDeadlineSeconds !== NO_DEADLINE;

export function withPause(deployment: apps.Deployment, status: Status, now: number): Status {
  const reason = progressOf(status)?.reason;
  if (!hasDeadline(deployment) || reason === TIMED_OUT) return status;
  if (deployment.spec.paused) return saying(status, PROGRESSING, ['Unknown', PAUSED, 'Deployment is paused'], now);
  if (reason !== PAUSED) return status;
  return stamped(status, PROGRESSING, ['Unknown', 'DeploymentResumed', 'Deployment is resumed'], now);
}

export function withFailedCreation(status: Status, message: string, now: number): Status {
  return saying(status, PROGRESSING, ['False', 'ReplicaSetCreateError', message], now);
}

export function withProgress(deployment: apps.Deployment, counts: Status, { current }: Sets, now: number): Status {
  if (!hasDeadline(deployment)) return { ...counts, conditions: withoutCondition(counts.conditions, PROGRESSING) };
  const name = `"${nameOf(current ?? deployment)}"`;
  const subject = `${current ? 'ReplicaSet' : 'Deployment'} ${name}`;
  const say = (status: Status, ...said: Said) => saying(status, PROGRESSING, said, now);

  let status = counts;
  if (current && !current.metadata.uid)
    status = stamped(status, PROGRESSING, ['True', 'NewReplicaSetCreated', `Created new replica set ${name}`], now);
  else if (current && !progressOf(status))
    status = say(status, 'True', 'FoundNewReplicaSet', `Found new replica set ${name}`);

  // Once a rollout is complete, scaling and losing pods do not start another.
  if (progressOf(status)?.reason === COMPLETE && status.replicas === status.updatedReplicas) return status;
  if (isComplete(deployment, status)) return say(status, 'True', COMPLETE, `${subject} has successfully progressed.`);
  if (hasAdvanced(deployment.status, status))
    return stamped(status, PROGRESSING, ['True', 'ReplicaSetUpdated', `${subject} is progressing.`], now);
  const hasTimedOut = now >= (deadlineOf(deployment, status) ?? Infinity);
  return hasTimedOut ? say(status, 'False', TIMED_OUT, `${subject} has timed out progressing.`) : status;
}

/** Repeats a set's failure to make or delete pods, the current set's before any other. */
export function withReplicaFailure(status: Status, sets: Sets, now: number): Status {
  const failure = allOf(sets)
    .map((set) => conditionOf(set, REPLICA_FAILURE))
    .findLast(Boolean);
  if (!failure) return { ...status, conditions: withoutCondition(status.conditions, REPLICA_FAILURE) };
  return saying(status, REPLICA_FAILURE, [failure.status, failure.reason ?? '', failure.message ?? ''], now);
}
