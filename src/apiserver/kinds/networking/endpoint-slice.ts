import { equal } from '../../../json/json.ts';
import type { discovery } from '../../generated/types.ts';
import { startGeneration } from '../../object.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { familyOf, ipWarnings, parseIp, validateTargetIp } from '../../validation/address.ts';
import {
  type FieldError,
  immutable,
  invalid,
  invalidIf,
  oneOf,
  required,
  requiredChoice,
  tooMany,
} from '../../validation/errors.ts';
import { each, noRepeats, optionalName, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { dnsLabel, dnsSubdomain, labelValue, type NameRule, qualifiedName } from '../../../go/names.ts';
import { PROTOCOLS } from '../../validation/ports.ts';
import { firstThree } from '../cells.ts';

type Slice = discovery.EndpointSlice;

function validateAddress(address: string, type: string, field: string): FieldError[] {
  if (type === 'FQDN') {
    const name = address.replace(/\.$/, '');
    const errors = requiredName(field, name, dnsSubdomain);
    return errors.length > 0
      ? errors
      : when(
          !name.includes('.'),
          invalid(field, name, 'should be a domain with at least two segments separated by dots'),
        );
  }
  if (type !== 'IPv4' && type !== 'IPv6') return [];
  const family = familyOf(parseIp(address));
  if (!family || family === type) return validateTargetIp(address, field);
  return [invalid(field.replace(/\[\d+\]$/, ''), address, `must be an ${type} address`)];
}

function validateHints(hints: readonly { name: string }[] | undefined, field: string, rule: NameRule): FieldError[] {
  if (hints && hints.length > 8) return [tooMany(field, hints.length, 8)];
  const repeated = noRepeats();
  return each(hints, field, ({ name }, at) => [
    ...repeated(`${at}.name`, name),
    ...invalidIf(`${at}.name`, name, rule(name)),
  ]);
}

function validateEndpoint(
  { addresses, nodeName, hostname, hints }: discovery.Endpoint,
  type: string,
  field: string,
): FieldError[] {
  const count = addresses?.length ?? 0;
  return [
    ...when(count === 0, required(`${field}.addresses`, 'must contain at least 1 address')),
    ...when(count > 100, tooMany(`${field}.addresses`, count, 100)),
    ...each(addresses, `${field}.addresses`, (address, at) => validateAddress(address, type, at)),
    ...optionalName(`${field}.nodeName`, nodeName, dnsSubdomain),
    ...optionalName(`${field}.hostname`, hostname, dnsLabel),
    ...validateHints(hints?.forZones, `${field}.hints.forZones`, labelValue),
    ...validateHints(hints?.forNodes, `${field}.hints.forNodes`, dnsSubdomain),
  ];
}

function validateEndpoints({ addressType, endpoints }: Slice): FieldError[] {
  if (endpoints && endpoints.length > 1000) return [tooMany('endpoints', endpoints.length, 1000)];
  return each(endpoints, 'endpoints', (endpoint, field) => validateEndpoint(endpoint, addressType, field));
}

function validate(slice: Slice, old?: Slice): FieldError[] {
  const { metadata, addressType, endpoints, ports } = slice;
  const repeated = noRepeats();
  return [
    ...validateMetadata(metadata),
    ...requiredChoice('addressType', addressType, ['FQDN', 'IPv4', 'IPv6']),
    ...(old && equal(endpoints, old.endpoints) ? [] : validateEndpoints(slice)),
    ...each(ports, 'ports', ({ name, protocol, appProtocol }, field) => [
      ...optionalName(`${field}.name`, name || undefined, dnsLabel),
      ...repeated(`${field}.name`, name),
      ...oneOf(`${field}.protocol`, protocol, PROTOCOLS),
      ...optionalName(`${field}.appProtocol`, appProtocol, qualifiedName),
    ]),
  ];
}

function dropTopology({ endpoints }: Slice): void {
  for (const endpoint of endpoints ?? []) delete endpoint.deprecatedTopology;
}

const addressWarnings = ({ endpoints }: Slice) =>
  each(endpoints, 'endpoints', ({ addresses }, field) => each(addresses, `${field}.addresses`, ipWarnings));

export const endpointSlice = defineKind<Slice>({
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  generationFollows: ({ metadata, addressType, endpoints, ports }) => [
    metadata.labels,
    addressType,
    endpoints ?? [],
    ports ?? [],
  ],
  setDefaults({ ports }) {
    for (const port of ports ?? []) {
      port.name ??= '';
      port.protocol ??= 'TCP';
    }
  },
  prepareForCreate: dropTopology,
  prepareForUpdate(draft, old) {
    // The real server looks for a change before it drops the field.
    if (draft.endpoints?.some(({ deprecatedTopology }) => deprecatedTopology)) startGeneration(draft, old);
    dropTopology(draft);
  },
  validate: (slice) => validate(slice),
  validateUpdate: (object, old) => [
    ...validate(object, old),
    ...immutable('addressType', object.addressType, old.addressType),
  ],
  warnOnCreate: (slice) => [
    ...when(slice.addressType === 'FQDN', 'spec.addressType: FQDN endpoints are deprecated'),
    ...addressWarnings(slice),
  ],
  warnOnUpdate: addressWarnings,
  columns: [
    NAME_COLUMN,
    { name: 'AddressType', cell: ({ addressType }) => addressType },
    {
      name: 'Ports',
      cell: ({ ports }) => firstThree(ports?.map(({ port, name }) => port ?? name ?? '*') ?? [], '<unset>'),
    },
    {
      name: 'Endpoints',
      cell: ({ endpoints }) => firstThree(endpoints?.flatMap(({ addresses }) => addresses ?? []) ?? [], '<unset>'),
    },
    AGE_COLUMN,
  ],
});
