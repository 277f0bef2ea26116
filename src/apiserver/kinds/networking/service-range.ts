// Stored only: Services draw on one fixed range, and make no IPAddress objects.
import type { networking } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { validateIp } from '../../validation/address.ts';
import { joinOr } from '../cells.ts';
import { defineSchemaOnlyKind, STATUS_ALONE, strictMetadata } from '../schema-only.ts';

const apiVersion = 'networking.k8s.io/v1';

export const ipAddress = defineSchemaOnlyKind<networking.IPAddress>({
  apiVersion,
  kind: 'IPAddress',
  unconditionalUpdate: true,
  ...strictMetadata<networking.IPAddress>((name) => validateIp(name, '').map(({ detail }) => detail)),
  columns: [
    NAME_COLUMN,
    {
      name: 'ParentRef',
      cell: ({ spec: { parentRef: { resource, group, namespace, name } = {} } }) =>
        [group ? `${resource}.${group}` : resource, namespace, name].filter(Boolean).join('/'),
    },
  ],
});

export const serviceCidr = defineSchemaOnlyKind<networking.ServiceCIDR>({
  apiVersion,
  kind: 'ServiceCIDR',
  unconditionalUpdate: true,
  ...strictMetadata<networking.ServiceCIDR>(),
  subresources: { status: STATUS_ALONE },
  columns: [NAME_COLUMN, { name: 'CIDRs', cell: ({ spec }) => joinOr(spec.cidrs) }, AGE_COLUMN],
});
