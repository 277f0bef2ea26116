// Stored only: Services draw on one fixed range, and make no IPAddress objects.
import type { networking } from '../../generated/types.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { validateIp } from '../../validation/address.ts';
import { immutable } from '../../validation/errors.ts';
import { each } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { joinOr } from '../cells.ts';
import { asGoStruct, immutableAs, revalidating } from '../rules.ts';
import { defineSchemaOnlyKind, fixing, STATUS_ALONE_BUT_OWNING } from '../schema-only.ts';

const apiVersion = 'networking.k8s.io/v1';

export const ipAddress = defineSchemaOnlyKind<networking.IPAddress>({
  apiVersion,
  kind: 'IPAddress',
  unconditionalUpdate: true,
  ...revalidating<networking.IPAddress>(
    ({ metadata }) => validateMetadata(metadata, (name) => validateIp(name, '').map(({ detail }) => detail)),
    ({ spec }, old) =>
      immutableAs(
        'spec.parentRef',
        spec.parentRef,
        old.spec.parentRef,
        asGoStruct(spec.parentRef, { Group: '', Resource: '', Namespace: '', Name: '' }),
      ),
  ),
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
  ...fixing<networking.ServiceCIDR>(({ spec }, old) =>
    each(old.spec.cidrs, 'spec.cidrs', (cidr, field, index) => immutable(field, spec.cidrs?.[index], cidr)),
  ),
  // Its status can be written through the main endpoint too.
  resets: [],
  subresources: { status: STATUS_ALONE_BUT_OWNING },
  columns: [NAME_COLUMN, { name: 'CIDRs', cell: ({ spec }) => joinOr(spec.cidrs) }, AGE_COLUMN],
});
