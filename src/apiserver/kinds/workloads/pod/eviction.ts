// `eviction` deletes a pod if its disruption budget allows, and takes the disruption out of that budget's status.
import type { core, meta, policy } from '../../../generated/types.ts';
import type { ObjectRef } from '../../../object.ts';
import { selectsLabels } from '../../../selectors/labels.ts';
import { forbiddenRequest, Refusal, unclassified } from '../../../status.ts';
import type { Action, Context } from '../../../strategy.ts';
import { hasEnded, isTrue } from './columns.ts';

type Budget = policy.PodDisruptionBudget;

/** Evictions that the budget's controller has not yet seen take effect. */
const MAX_UNCONFIRMED = 2000;

export const budgetRef = ({ metadata: { namespace = '', name = '' } }: Budget): ObjectRef => ({
  group: 'policy',
  resource: 'poddisruptionbudgets',
  namespace,
  name,
});

/** Those of a namespace's budgets that evicting the pod is charged to. One that is not running costs nothing. */
export function budgetsGuarding(pod: core.Pod, budgets: readonly Budget[]): Budget[] {
  if (hasEnded(pod) || pod.status.phase === 'Pending' || pod.metadata.deletionTimestamp) return [];
  return budgets.filter(({ spec }) => selectsLabels(spec.selector, pod.metadata.labels));
}

function tooManyEvictions(message: string, retryAfterSeconds?: number): Refusal {
  const details = { causes: [{ reason: 'DisruptionBudget', message }], retryAfterSeconds };
  return new Refusal(
    429,
    'TooManyRequests',
    "Cannot evict pod as it would violate the pod's disruption budget.",
    details,
  );
}

function refusalBy({ metadata: { name = '', generation = 0 }, status }: Budget): Refusal | undefined {
  const { observedGeneration = 0, disruptionsAllowed, currentHealthy, desiredHealthy, disruptedPods = {} } = status;
  if (observedGeneration < generation)
    return tooManyEvictions(`The disruption budget ${name} is still being processed by the server.`, 10);
  if (Object.keys(disruptedPods).length > MAX_UNCONFIRMED) {
    const why = 'DisruptedPods map too big - too many evictions not confirmed by PDB controller';
    return forbiddenRequest({ group: 'policy', resource: 'poddisruptionbudget', name }, why);
  }
  if (disruptionsAllowed > 0) return undefined;
  return tooManyEvictions(
    `The disruption budget ${name} needs ${desiredHealthy} healthy pods and has ${currentHealthy} currently`,
  );
}

/** A pod that is not ready is not one of the healthy ones, so it may go for nothing while there are enough of those. */
function goesFree({ spec, status: { currentHealthy, desiredHealthy } }: Budget, pod: core.Pod): boolean {
  const isMet = currentHealthy >= desiredHealthy && desiredHealthy > 0;
  return !isTrue(pod, 'Ready') && (spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' || isMet);
}

/** Replaces the condition of that type, or adds it. Its time moves only if its status does. */
function withCondition<T extends meta.Condition | core.PodCondition>(conditions: T[] = [], next: T): T[] {
  const index = conditions.findIndex(({ type }) => type === next.type);
  const before = conditions[index];
  if (!before) return [...conditions, next];
  return conditions.with(
    index,
    before.status === next.status ? { ...next, lastTransitionTime: before.lastTransitionTime } : next,
  );
}

function spent(budget: Budget, podName: string, now: string): Budget {
  const { disruptionsAllowed, disruptedPods, conditions, observedGeneration } = budget.status;
  const status = {
    ...budget.status,
    disruptionsAllowed: disruptionsAllowed - 1,
    disruptedPods: { ...disruptedPods, [podName]: now },
  };
  const exhausted = {
    type: 'DisruptionAllowed',
    status: 'False',
    observedGeneration,
    lastTransitionTime: now,
    reason: 'InsufficientPods',
    message: '',
  };
  if (status.disruptionsAllowed === 0) status.conditions = withCondition(conditions, exhausted);
  return { ...budget, status };
}

function budgetOf(pod: core.Pod, context: Context): Budget | undefined {
  const [budget, another] = budgetsGuarding(
    pod,
    context.list<Budget>('policy', 'poddisruptionbudgets', pod.metadata.namespace),
  );
  if (another)
    throw unclassified(
      'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
    );
  return budget;
}

function charge(budget: Budget, { metadata: { name = '' } }: core.Pod, context: Context, dryRun: boolean): void {
  const refusal = refusalBy(budget);
  if (refusal) {
    context.note({ type: 'denial', by: 'PodDisruptionBudget', source: budgetRef(budget) });
    throw refusal;
  }
  if (!dryRun) context.storeStatus(budgetRef(budget), spent(budget, name, context.now));
}

export const eviction: Action<core.Pod> = {
  run(body, draft, context) {
    const { deleteOptions = {} } = body as policy.Eviction;
    const budget = budgetOf(draft, context);
    const isFree = budget && goesFree(budget, draft);
    if (budget && !isFree) charge(budget, draft, context, context.dryRun || !!deleteOptions.dryRun?.length);
    draft.status.conditions = withCondition(draft.status.conditions, {
      type: 'DisruptionTarget',
      status: 'True',
      lastProbeTime: null,
      lastTransitionTime: context.now,
      reason: 'EvictionByEvictionAPI',
      message: 'Eviction API: evicting',
    });
    // The server then insists on the version that it found unready, in place of any that the client named.
    const preconditions = isFree ? { uid: deleteOptions.preconditions?.uid } : deleteOptions.preconditions;
    return { store: draft, delete: { ...deleteOptions, preconditions } };
  },
};
