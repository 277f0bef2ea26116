import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { ipWarnings, validateIp, validateRoutableIp } from '../../validation/address.ts';
import { required } from '../../validation/errors.ts';
import { each, optionalName, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../go/names.ts';
import { validatePortNumber, validateProtocol } from '../../validation/ports.ts';
import { firstThree } from '../cells.ts';
import { revalidating } from '../rules.ts';

const ADDRESS_LISTS = ['addresses', 'notReadyAddresses'] as const;

const validateAddress = ({ ip, hostname, nodeName }: core.EndpointAddress, field: string) => [
  ...validateIp(ip, `${field}.ip`),
  ...optionalName(`${field}.hostname`, hostname, dnsLabel),
  ...optionalName(`${field}.nodeName`, nodeName, dnsSubdomain),
  ...validateRoutableIp(ip, `${field}.ip`),
];

const validateSubset = (subset: core.EndpointSubset, field: string) => [
  ...when(
    !subset.addresses && !subset.notReadyAddresses,
    required(field, 'must specify `addresses` or `notReadyAddresses`'),
  ),
  ...ADDRESS_LISTS.flatMap((key) => each(subset[key], `${field}.${key}`, validateAddress)),
  ...each(subset.ports, `${field}.ports`, ({ name, port, protocol, appProtocol }, at) => [
    ...(name || subset.ports?.length !== 1 ? requiredName(`${at}.name`, name, dnsLabel) : []),
    ...validatePortNumber(port, `${at}.port`),
    ...validateProtocol(protocol, `${at}.protocol`),
    ...optionalName(`${at}.appProtocol`, appProtocol, qualifiedName),
  ]),
];

const warnings = ({ subsets }: core.Endpoints) =>
  each(subsets, 'subsets', (subset, field) =>
    ADDRESS_LISTS.flatMap((key) => each(subset[key], `${field}.${key}`, ({ ip }, at) => ipWarnings(ip, `${at}.ip`))),
  );

function targets({ subsets }: core.Endpoints): string {
  const all = subsets?.flatMap(({ addresses = [], ports }) => {
    if (!ports) return addresses.map(({ ip }) => ip);
    return ports.flatMap(({ port }) => addresses.map(({ ip }) => `${ip.includes(':') ? `[${ip}]` : ip}:${port}`));
  });
  return all ? firstThree(all, '') : '<none>';
}

export const endpoints = defineKind<core.Endpoints>({
  apiVersion: 'v1',
  kind: 'Endpoints',
  createOnUpdate: true,
  storagePrefix: 'services/endpoints',
  deprecation: 'v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice',
  setDefaults({ subsets = [] }) {
    for (const port of subsets.flatMap(({ ports = [] }) => ports)) port.protocol ??= 'TCP';
  },
  ...revalidating<core.Endpoints>(({ metadata, subsets }) => [
    ...validateMetadata(metadata),
    ...each(subsets, 'subsets', validateSubset),
  ]),
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  columns: [NAME_COLUMN, { name: 'Endpoints', cell: targets }, AGE_COLUMN],
});
