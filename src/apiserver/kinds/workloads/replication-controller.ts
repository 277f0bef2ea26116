import type { core } from '../../generated/types.ts';
import { formatLabelSelector } from '../../selectors/labels.ts';
import { defineKind } from '../../strategy.ts';
import { nonNegative, required } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { formatLabels } from '../cells.ts';
import { dropGatedFields, setPodSpecDefaults } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { validatePodTemplate } from '../pod-spec/validate.ts';
import { waiversFor } from '../pod-spec/waivers.ts';
import { warnOnPod } from '../pod-spec/warnings.ts';
import { REPLICA_COLUMNS, validateReplicaStatus } from './replicas.ts';
import {
  containerColumns,
  onNewGeneration,
  REPLICA_SCALE,
  validateLongRunning,
  validateTemplateLabels,
  warnOnName,
} from './templated.ts';

type Controller = core.ReplicationController;

const validateSpec = ({ minReadySeconds, replicas, selector, template }: Controller['spec'], waivers: Waivers) =>
  collect(
    nonNegative('spec.minReadySeconds', minReadySeconds),
    !selector && required('spec.selector'),
    nonNegative('spec.replicas', replicas),
    template
      ? collect(
          validateTemplateLabels({ matchLabels: selector }, template),
          validatePodTemplate(template, 'spec.template', waivers),
          validateLongRunning(template, 'ReplicationController'),
        )
      : required('spec.template'),
  );

const dropGated = ({ spec }: Controller) => spec.template && dropGatedFields(spec.template.spec);
const warnOnTemplate = ({ spec }: Controller) => (spec.template ? warnOnPod(spec.template, 'spec.template.') : []);

export const replicationController = defineKind<Controller>({
  apiVersion: 'v1',
  kind: 'ReplicationController',
  storagePrefix: 'controllers',
  orphansByDefault: true,
  setDefaults({ metadata, spec }) {
    spec.replicas ??= 1;
    if (!spec.template) return;
    const { labels } = spec.template.metadata;
    spec.selector ??= labels;
    metadata.labels ??= labels;
    setPodSpecDefaults(spec.template.spec);
  },
  changesOnRead: ({ metadata, spec }) => !metadata.labels && !!spec.template?.metadata.labels,
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  generationFollows: ({ spec }) => spec,
  validate: ({ metadata, spec }, context) => [
    ...validateMetadata(metadata),
    ...validateSpec(spec, waiversFor(context)),
  ],
  validateUpdate({ metadata, spec }, old, context) {
    const ofSpec = validateSpec(spec, waiversFor(context, old.spec.template?.spec));
    return [...validateMetadata(metadata), ...ofSpec, ...validateMetadataUpdate(metadata, old.metadata), ...ofSpec];
  },
  warnOnCreate: (object) => [...warnOnName(object), ...warnOnTemplate(object)],
  // Unlike any other workload, it is warned about the template that it had before.
  warnOnUpdate: onNewGeneration<Controller>((_, old) => warnOnTemplate(old)),
  subresources: { status: { validateUpdate: validateReplicaStatus } },
  scale: { ...REPLICA_SCALE, selector: ({ spec }) => formatLabelSelector({ matchLabels: spec.selector }) },
  selectableFields: { 'status.replicas': ({ status }) => `${status.replicas}` },
  columns: [
    ...REPLICA_COLUMNS,
    ...containerColumns(({ spec }: Controller) => spec.template),
    { name: 'Selector', priority: 1, cell: ({ spec }) => formatLabels(spec.selector) },
  ],
});
