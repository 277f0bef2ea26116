// Dynamic resource allocation. Nothing is ever allocated.
import type { resource } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { immutable } from '../../validation/errors.ts';
import { when } from '../../validation/lists.ts';
import { joinOr } from '../cells.ts';
import { revalidating } from '../rules.ts';
import {
  checkMetadata,
  defineSchemaOnlyKind,
  fixedSpec,
  fixing,
  SPEC_GENERATION,
  STATUS_ALONE_BUT_OWNING,
} from '../schema-only.ts';

const RULES = { apiVersion: 'resource.k8s.io/v1', unconditionalUpdate: true, returnsDeletedObject: true };

function setClaimDefaults({ devices }: resource.ResourceClaimSpec): void {
  for (const request of (devices.requests ?? []).flatMap(({ exactly, firstAvailable = [] }) => [
    ...(exactly ? [exactly] : []),
    ...firstAvailable,
  ])) {
    request.allocationMode ??= 'ExactCount';
    if (request.allocationMode === 'ExactCount') request.count ??= 1;
  }
}

const claimState = ({ metadata, status }: resource.ResourceClaim) =>
  joinOr(
    [
      ...when(metadata.deletionTimestamp, 'deleted'),
      ...when(status.allocation, 'allocated'),
      ...when(status.allocation && status.reservedFor, 'reserved'),
    ],
    'pending',
  );

export const deviceClass = defineSchemaOnlyKind<resource.DeviceClass>({
  ...RULES,
  ...revalidating<resource.DeviceClass>(checkMetadata),
  ...SPEC_GENERATION,
  kind: 'DeviceClass',
  columns: [NAME_COLUMN, AGE_COLUMN],
});

export const resourceClaim = defineSchemaOnlyKind<resource.ResourceClaim>({
  ...RULES,
  ...revalidating<resource.ResourceClaim>(checkMetadata, fixedSpec),
  kind: 'ResourceClaim',
  setDefaults: ({ spec }) => setClaimDefaults(spec),
  subresources: { status: STATUS_ALONE_BUT_OWNING },
  columns: [NAME_COLUMN, { name: 'State', cell: claimState }, AGE_COLUMN],
});

export const resourceClaimTemplate = defineSchemaOnlyKind<resource.ResourceClaimTemplate>({
  ...RULES,
  ...revalidating<resource.ResourceClaimTemplate>(checkMetadata, fixedSpec),
  kind: 'ResourceClaimTemplate',
  setDefaults: ({ spec }) => setClaimDefaults(spec.spec),
  columns: [NAME_COLUMN, AGE_COLUMN],
});

export const resourceSlice = defineSchemaOnlyKind<resource.ResourceSlice>({
  ...RULES,
  ...fixing<resource.ResourceSlice>(({ spec }, old) => [
    ...immutable('spec.pool.name', spec.pool.name, old.spec.pool.name),
    ...immutable('spec.driver', spec.driver, old.spec.driver),
    ...immutable('spec.nodeName', spec.nodeName, old.spec.nodeName),
  ]),
  ...SPEC_GENERATION,
  kind: 'ResourceSlice',
  selectableFields: { 'spec.nodeName': ({ spec }) => spec.nodeName ?? '', 'spec.driver': ({ spec }) => spec.driver },
  columns: [
    NAME_COLUMN,
    { name: 'Node', cell: ({ spec }) => spec.nodeName ?? '' },
    { name: 'Driver', cell: ({ spec }) => spec.driver },
    { name: 'Pool', cell: ({ spec }) => spec.pool.name },
    AGE_COLUMN,
  ],
});
