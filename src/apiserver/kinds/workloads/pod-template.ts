import type { core } from '../../generated/types.ts';
import { defineKind, NAME_COLUMN } from '../../strategy.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { formatLabels } from '../cells.ts';
import { dropGatedFields, setPodSpecDefaults } from '../pod-spec/defaults.ts';
import { validatePodTemplate } from '../pod-spec/validate.ts';
import { waiversFor } from '../pod-spec/waivers.ts';
import { warnOnPod } from '../pod-spec/warnings.ts';
import { containerColumns, onNewGeneration } from './templated.ts';

const dropGated = ({ template }: core.PodTemplate) => dropGatedFields(template.spec);
const warn = ({ template }: core.PodTemplate) => warnOnPod(template, 'template.');

export const podTemplate = defineKind<core.PodTemplate>({
  apiVersion: 'v1',
  kind: 'PodTemplate',
  resets: [],
  returnsDeletedObject: true,
  setDefaults: ({ template }) => setPodSpecDefaults(template.spec),
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  generationFollows: ({ template }) => template,
  validate: ({ metadata, template }, context) => [
    ...validateMetadata(metadata),
    ...validatePodTemplate(template, 'template', waiversFor(context)),
  ],
  validateUpdate: ({ metadata, template }, old, context) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validatePodTemplate(template, 'template', waiversFor(context, old.template.spec)),
  ],
  warnOnCreate: warn,
  warnOnUpdate: onNewGeneration(warn),
  columns: [
    NAME_COLUMN,
    ...containerColumns(({ template }: core.PodTemplate) => template, 0),
    { name: 'Pod Labels', cell: ({ template }) => formatLabels(template.metadata.labels) },
  ],
});
