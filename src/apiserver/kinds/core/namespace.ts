import { dnsLabel, qualifiedName } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { invalid, invalidIf } from '../../validation/errors.ts';
import { validateFinalizerDomain, validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { revalidating } from '../rules.ts';

function labelWithName({ metadata }: core.Namespace) {
  if (metadata.name) metadata.labels = { ...metadata.labels, 'kubernetes.io/metadata.name': metadata.name };
}

function validateFinalizer(name: string, field: string) {
  return [...invalidIf(field, name, qualifiedName(name)), ...validateFinalizerDomain(name, field)];
}

const validate = ({ metadata, spec }: core.Namespace) => [
  ...validateMetadata(metadata, dnsLabel),
  ...(spec.finalizers ?? []).flatMap((name) => validateFinalizer(name, 'spec.finalizers')),
];

function validatePhase({ metadata, status }: core.Namespace) {
  const [phase, when] = metadata.deletionTimestamp ? ['Terminating', 'is not empty'] : ['Active', 'is empty'];
  if (status.phase === phase) return [];
  return [invalid('status.Phase', status.phase, `may only be '${phase}' if \`deletionTimestamp\` ${when}`)];
}

export const namespace = defineKind<core.Namespace>({
  apiVersion: 'v1',
  kind: 'Namespace',
  returnsDeletedObject: true,
  setDefaults(draft) {
    labelWithName(draft);
    draft.status.phase ??= 'Active';
  },
  prepareForCreate({ spec }) {
    if (!spec.finalizers?.includes('kubernetes')) spec.finalizers = [...(spec.finalizers ?? []), 'kubernetes'];
  },
  prepareForUpdate(draft, old) {
    draft.spec = old.spec;
  },
  ...revalidating(validate),
  subresources: {
    status: {
      validateUpdate: (object, old) => [
        ...validateMetadataUpdate(object.metadata, old.metadata),
        ...validatePhase(object),
      ],
    },
    finalize: {
      resets: ['status'],
      validateUpdate: ({ metadata, spec }, old) => [
        ...validateMetadataUpdate(metadata, old.metadata),
        ...(spec.finalizers ?? []).flatMap((name, index) => validateFinalizer(name, `spec.finalizers[${index}]`)),
      ],
    },
  },
  prepareForDelete({ metadata, status }, { now }) {
    metadata.deletionTimestamp = now;
    status.phase = 'Terminating';
  },
  holdsDeletion: ({ spec }) => spec.finalizers !== undefined,
  selectableFields: { 'status.phase': ({ status }) => status.phase ?? '' },
  columns: [NAME_COLUMN, { name: 'Status', cell: ({ status }) => status.phase ?? '' }, AGE_COLUMN],
});
