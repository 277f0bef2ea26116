import type { coordination } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { invalid, nonNegative } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../../validation/metadata.ts';
import { dnsSubdomain } from '../../../go/names.ts';

/** Coordinated leader election is switched off, so its fields are dropped. */
function dropElection({ spec }: coordination.Lease): void {
  delete spec.strategy;
  delete spec.preferredHolder;
}

const validateSpec = ({ leaseDurationSeconds: seconds = 1, leaseTransitions }: coordination.LeaseSpec) => [
  ...when(seconds <= 0, invalid('spec.leaseDurationSeconds', seconds, 'must be greater than 0')),
  ...nonNegative('spec.leaseTransitions', leaseTransitions),
];

export const lease = defineKind<coordination.Lease>({
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  createOnUpdate: true,
  unconditionalUpdate: false,
  prepareForCreate: dropElection,
  prepareForUpdate: dropElection,
  validate: ({ metadata, spec }) => [...validateGenericMetadata(metadata, dnsSubdomain), ...validateSpec(spec)],
  validateUpdate: ({ metadata, spec }, old) => [
    ...validateGenericMetadataUpdate(metadata, old.metadata),
    ...validateSpec(spec),
  ],
  columns: [NAME_COLUMN, { name: 'Holder', cell: ({ spec }) => spec.holderIdentity ?? '' }, AGE_COLUMN],
});
