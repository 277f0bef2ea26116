// `binding` gives a pod its node; `eviction` deletes it if its disruption budget allows.
import type { core, policy } from '../../../generated/types.ts';
import type { ObjectMeta } from '../../../object.ts';
import { conflict, failedPrecondition, Refusal, storageConflict, unclassified } from '../../../status.ts';
import type { Action } from '../../../strategy.ts';
import { describeAll, required, unsupported } from '../../../validation/errors.ts';
import { selectsLabels } from '../../../selectors/labels.ts';
import { collect } from '../../../validation/lists.ts';
import { hasEnded, isTrue } from './columns.ts';

/** A scheduler names the pod that it saw, so that it cannot bind a later one of the same name. */
function checkPreconditions(given: ObjectMeta, stored: ObjectMeta): void {
  const { name = '', namespace } = stored;
  for (const [key, label] of [
    ['uid', 'UID'],
    ['resourceVersion', 'ResourceVersion'],
  ] as const) {
    if (!given[key] || given[key] === stored[key]) continue;
    throw storageConflict(
      { group: '', resource: 'pods', name },
      `/registry/pods/${namespace}/${name}`,
      failedPrecondition(label, given[key], stored[key]),
    );
  }
}

export const binding: Action<core.Pod> = {
  run(body, draft, { now }) {
    const { metadata: given, target } = body as unknown as core.Binding;
    const { metadata, spec, status } = draft;
    const { name = '' } = metadata;
    const errors = collect(
      target.kind && target.kind !== 'Node' && unsupported('target.kind', target.kind, ['Node', '<empty>']),
      !target.name && required('target.name'),
    );
    if (errors.length > 0) throw unclassified(describeAll(errors));
    checkPreconditions(given, metadata);
    const obstacle = metadata.deletionTimestamp
      ? 'is being deleted, cannot be assigned to a host'
      : spec.nodeName
        ? `is already assigned to node "${spec.nodeName}"`
        : spec.schedulingGates && 'has non-empty .spec.schedulingGates';
    if (obstacle) throw conflict({ group: '', resource: 'pods/binding', name }, `pod ${name} ${obstacle}`);

    spec.nodeName = target.name;
    metadata.annotations = { ...metadata.annotations, ...given.annotations };
    const { conditions = [] } = status;
    const before = conditions.find(({ type }) => type === 'PodScheduled');
    const lastTransitionTime = before?.status === 'True' ? before.lastTransitionTime : now;
    const scheduled = { type: 'PodScheduled', status: 'True', lastProbeTime: null, lastTransitionTime };
    status.conditions = before ? conditions.with(conditions.indexOf(before), scheduled) : [...conditions, scheduled];
    return { store: draft };
  },
};

function refuseEviction(message: string, retryAfterSeconds?: number): Refusal {
  const details = { causes: [{ reason: 'DisruptionBudget', message }], retryAfterSeconds };
  return new Refusal(
    429,
    'TooManyRequests',
    "Cannot evict pod as it would violate the pod's disruption budget.",
    details,
  );
}

function checkBudget({ metadata, spec, status }: policy.PodDisruptionBudget, pod: core.Pod): void {
  const { currentHealthy, desiredHealthy } = status;
  const isMet = currentHealthy >= desiredHealthy && desiredHealthy > 0;
  if (!isTrue(pod, 'Ready') && (spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' || isMet)) return;
  const budget = `The disruption budget ${metadata.name}`;
  if ((status.observedGeneration ?? 0) < (metadata.generation ?? 0))
    throw refuseEviction(`${budget} is still being processed by the server.`, 10);
  if (status.disruptionsAllowed === 0)
    throw refuseEviction(`${budget} needs ${desiredHealthy} healthy pods and has ${currentHealthy} currently`);
}

export const eviction: Action<core.Pod> = {
  run(body, pod, context) {
    const { deleteOptions = {} } = body as policy.Eviction;
    const { metadata, status } = pod;
    if (hasEnded(pod) || status.phase === 'Pending' || metadata.deletionTimestamp) return { delete: deleteOptions };
    const [budget, another] = context
      .list<policy.PodDisruptionBudget>('policy', 'poddisruptionbudgets', metadata.namespace)
      .filter(({ spec }) => selectsLabels(spec.selector, metadata.labels));
    if (another)
      throw unclassified(
        'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
      );
    if (budget) checkBudget(budget, pod);
    return { delete: deleteOptions };
  },
};
