// The rules of a set of identical pods, which a Deployment, a ReplicaSet and a ReplicationController all are.
import type { apps } from '../../generated/types.ts';
import { AGE_COLUMN, type Column, NAME_COLUMN } from '../../strategy.ts';
import { invalid } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateMetadataUpdate } from '../../validation/metadata.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { validatePodTemplate } from '../pod-spec/validate.ts';
import {
  isUsableSelector,
  type Templated,
  validateAtMost,
  validateCounts,
  validateLongRunning,
  validateSelector,
  validateTemplateLabels,
} from './templated.ts';

type Replicated = Pick<apps.ReplicaSet, 'metadata' | 'status'> & { spec: { replicas?: number } };

/** The template is not looked at until the selector is usable. */
export function validateSelectedTemplate({ selector, template }: Templated['spec'], waivers: Waivers) {
  const ofSelector = validateSelector(selector, 'deployment', waivers);
  if ((ofSelector.length > 0 || waivers.uncheckedValues) && !isUsableSelector(selector)) {
    return [...ofSelector, invalid('spec.selector', selector, 'invalid label selector')];
  }
  return collect(
    ofSelector,
    validateTemplateLabels(selector, template),
    validatePodTemplate(template, 'spec.template', waivers),
    validateLongRunning(template, 'ReplicaSet'),
  );
}

export const validateReplicaStatus = ({ metadata, status }: Replicated, old: Replicated) => [
  ...validateMetadataUpdate(metadata, old.metadata),
  ...validateCounts(
    status,
    'replicas',
    'fullyLabeledReplicas',
    'readyReplicas',
    'availableReplicas',
    'observedGeneration',
  ),
  ...validateAtMost(status, ['fullyLabeledReplicas', 'readyReplicas', 'availableReplicas'], 'replicas'),
  ...validateAtMost(status, ['availableReplicas'], 'readyReplicas', 'readyReplicas'),
];

export const REPLICA_COLUMNS: Column<Replicated>[] = [
  NAME_COLUMN,
  { name: 'Desired', type: 'integer', cell: ({ spec }) => spec.replicas ?? 0 },
  { name: 'Current', type: 'integer', cell: ({ status }) => status.replicas },
  { name: 'Ready', type: 'integer', cell: ({ status }) => status.readyReplicas ?? 0 },
  AGE_COLUMN,
];
