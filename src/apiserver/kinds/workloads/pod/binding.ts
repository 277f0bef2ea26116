// `binding` gives a pod its node.
import type { core } from '../../../generated/types.ts';
import type { ObjectMeta } from '../../../object.ts';
import { conflict, failedPrecondition, storageConflict, unclassified } from '../../../status.ts';
import type { Action } from '../../../strategy.ts';
import { describeAll, required, unsupported } from '../../../validation/errors.ts';
import { collect } from '../../../validation/lists.ts';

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
