import type { apps } from '../../generated/types.ts';
import { defineKind } from '../../strategy.ts';
import { immutable, nonNegative } from '../../validation/errors.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { setPodSpecDefaults } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { REPLICA_COLUMNS, validateReplicaStatus, validateSelectedTemplate } from './replicas.ts';
import {
  CONTAINER_COLUMNS,
  REPLICA_SCALE,
  SELECTOR_COLUMN,
  TEMPLATE_HOOKS,
  waiversOf,
  warnOnName,
  warnOnTemplate,
} from './templated.ts';

const validateSpec = (spec: apps.ReplicaSetSpec, waivers: Waivers) => [
  ...nonNegative('spec.replicas', spec.replicas),
  ...nonNegative('spec.minReadySeconds', spec.minReadySeconds),
  ...validateSelectedTemplate(spec, waivers),
];

export const replicaSet = defineKind<apps.ReplicaSet>({
  apiVersion: 'apps/v1',
  kind: 'ReplicaSet',
  ...TEMPLATE_HOOKS,
  setDefaults({ spec }) {
    spec.replicas ??= 1;
    setPodSpecDefaults(spec.template.spec);
  },
  validate: ({ metadata, spec }, context) => [...validateMetadata(metadata), ...validateSpec(spec, waiversOf(context))],
  validateUpdate: ({ metadata, spec }, old, context) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateSpec(spec, waiversOf(context, old)),
    ...immutable('spec.selector', spec.selector, old.spec.selector),
  ],
  warnOnCreate: (object) => [...warnOnName(object), ...warnOnTemplate(object)],
  subresources: {
    status: {
      prepareForUpdate: ({ status }) => delete status.terminatingReplicas,
      validateUpdate: validateReplicaStatus,
    },
  },
  scale: REPLICA_SCALE,
  selectableFields: { 'status.replicas': ({ status }) => `${status.replicas}` },
  columns: [...REPLICA_COLUMNS, ...CONTAINER_COLUMNS, SELECTOR_COLUMN],
});
