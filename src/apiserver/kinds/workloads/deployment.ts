import type { apps } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, forbidden, immutable, invalid, nonNegative, unsupported } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { internalForm } from '../internal-form.ts';
import { setPodSpecDefaults } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { amountOf, atMostAll, validateIntOrPercent } from './int-or-percent.ts';
import { validateSelectedTemplate } from './replicas.ts';
import {
  CONTAINER_COLUMNS,
  REPLICA_SCALE,
  SELECTOR_COLUMN,
  TEMPLATE_HOOKS,
  validateAtMost,
  validateCollisions,
  validateCounts,
  waiversOf,
  warnOnName,
  warnOnTemplate,
} from './templated.ts';

function validateStrategy(strategy: apps.DeploymentStrategy): FieldError[] {
  const { type, rollingUpdate } = strategy;
  const field = 'spec.strategy.rollingUpdate';
  if (type === 'Recreate')
    return collect(rollingUpdate && forbidden(field, "may not be specified when strategy `type` is 'Recreate'"));
  if (type !== 'RollingUpdate') {
    const shown = {
      Type: type,
      RollingUpdate: internalForm(
        'apps.v1.RollingUpdateDeployment',
        rollingUpdate && { maxUnavailable: 0, maxSurge: 0, ...rollingUpdate },
      ),
    };
    return [unsupported('spec.strategy', shown, ['Recreate', 'RollingUpdate'])];
  }
  const { maxUnavailable, maxSurge } = rollingUpdate ?? {};
  return collect(
    validateIntOrPercent(`${field}.maxUnavailable`, maxUnavailable),
    validateIntOrPercent(`${field}.maxSurge`, maxSurge),
    amountOf(maxUnavailable) === 0 &&
      amountOf(maxSurge) === 0 &&
      invalid(`${field}.maxUnavailable`, maxUnavailable, 'may not be 0 when `maxSurge` is 0'),
    atMostAll(`${field}.maxUnavailable`, maxUnavailable),
  );
}

function validateSpec(spec: apps.DeploymentSpec, waivers: Waivers): FieldError[] {
  const { minReadySeconds = 0, progressDeadlineSeconds: deadline = 0 } = spec;
  return collect(
    nonNegative('spec.replicas', spec.replicas),
    validateSelectedTemplate(spec, waivers),
    validateStrategy(spec.strategy),
    nonNegative('spec.minReadySeconds', minReadySeconds),
    nonNegative('spec.revisionHistoryLimit', spec.revisionHistoryLimit),
    nonNegative('spec.progressDeadlineSeconds', deadline),
    deadline <= minReadySeconds &&
      invalid('spec.progressDeadlineSeconds', deadline, 'must be greater than minReadySeconds'),
  );
}

export const deployment = defineKind<apps.Deployment>({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  ...TEMPLATE_HOOKS,
  setDefaults({ spec }) {
    const { strategy } = spec;
    spec.replicas ??= 1;
    spec.revisionHistoryLimit ??= 10;
    spec.progressDeadlineSeconds ??= 600;
    strategy.type ??= 'RollingUpdate';
    if (strategy.type === 'RollingUpdate')
      strategy.rollingUpdate = { maxUnavailable: '25%', maxSurge: '25%', ...strategy.rollingUpdate };
    setPodSpecDefaults(spec.template.spec);
  },
  // Annotations count, because the controller copies them to its ReplicaSets.
  generationFollows: ({ metadata, spec }) => [spec, metadata.annotations],
  validate: ({ metadata, spec }, context) => [...validateMetadata(metadata), ...validateSpec(spec, waiversOf(context))],
  validateUpdate: ({ metadata, spec }, old, context) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateSpec(spec, waiversOf(context, old)),
    ...immutable('spec.selector', spec.selector, old.spec.selector),
  ],
  warnOnCreate: (object) => [...warnOnName(object), ...warnOnTemplate(object)],
  subresources: {
    status: {
      resets: ['spec', 'metadata.labels'],
      prepareForUpdate: ({ status }) => delete status.terminatingReplicas,
      validateUpdate: ({ metadata, status }, old) =>
        collect(
          validateMetadataUpdate(metadata, old.metadata),
          validateCounts(
            status,
            'observedGeneration',
            'replicas',
            'updatedReplicas',
            'readyReplicas',
            'availableReplicas',
            'unavailableReplicas',
            'collisionCount',
          ),
          validateAtMost(status, ['updatedReplicas', 'readyReplicas', 'availableReplicas'], 'replicas'),
          validateAtMost(status, ['availableReplicas'], 'readyReplicas', 'readyReplicas'),
          validateCollisions(status, old.status),
        ),
    },
  },
  scale: REPLICA_SCALE,
  columns: [
    NAME_COLUMN,
    { name: 'Ready', cell: ({ spec, status }) => `${status.readyReplicas ?? 0}/${spec.replicas}` },
    { name: 'Up-to-date', cell: ({ status }) => status.updatedReplicas ?? 0 },
    { name: 'Available', cell: ({ status }) => status.availableReplicas ?? 0 },
    AGE_COLUMN,
    ...CONTAINER_COLUMNS,
    SELECTOR_COLUMN,
  ],
});
