// Dynamic resource allocation. Nothing is ever allocated.
import type { resource } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { when } from '../../validation/lists.ts';
import { joinOr } from '../cells.ts';
import { defineSchemaOnlyKind, SPEC_GENERATION, STATUS_ALONE, strictMetadata } from '../schema-only.ts';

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
  ...strictMetadata<resource.DeviceClass>(),
  ...SPEC_GENERATION,
  kind: 'DeviceClass',
  columns: [NAME_COLUMN, AGE_COLUMN],
});

export const resourceClaim = defineSchemaOnlyKind<resource.ResourceClaim>({
  ...RULES,
  ...strictMetadata<resource.ResourceClaim>(),
  kind: 'ResourceClaim',
  setDefaults: ({ spec }) => setClaimDefaults(spec),
  subresources: { status: STATUS_ALONE },
  columns: [NAME_COLUMN, { name: 'State', cell: claimState }, AGE_COLUMN],
});

export const resourceClaimTemplate = defineSchemaOnlyKind<resource.ResourceClaimTemplate>({
  ...RULES,
  ...strictMetadata<resource.ResourceClaimTemplate>(),
  kind: 'ResourceClaimTemplate',
  setDefaults: ({ spec }) => setClaimDefaults(spec.spec),
  columns: [NAME_COLUMN, AGE_COLUMN],
});

export const resourceSlice = defineSchemaOnlyKind<resource.ResourceSlice>({
  ...RULES,
  ...strictMetadata<resource.ResourceSlice>(),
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
