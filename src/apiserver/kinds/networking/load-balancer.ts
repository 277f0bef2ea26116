// `status.loadBalancer.ingress`, which Services and Ingresses both have.
import { ipWarnings, parseIp, validateIp } from '../../validation/address.ts';
import { invalid } from '../../validation/errors.ts';
import { each, optionalName, when } from '../../validation/lists.ts';
import { dnsSubdomain } from '../../../go/names.ts';

interface Entry {
  readonly ip?: string;
  readonly hostname?: string;
}

export const validateBalancerAddress = ({ ip, hostname }: Entry, field: string) => [
  ...(ip ? validateIp(ip, `${field}.ip`) : []),
  ...optionalName(`${field}.hostname`, hostname, dnsSubdomain),
  ...when(parseIp(hostname ?? ''), invalid(`${field}.hostname`, hostname, 'must be a DNS name, not an IP address')),
];

export const balancerWarnings = (entries: readonly Entry[] | undefined) =>
  each(entries, 'status.loadBalancer.ingress', ({ ip = '' }, field) => ipWarnings(ip, field));

export const balancerAddresses = (entries: readonly Entry[] = []) =>
  [...new Set(entries.flatMap(({ ip, hostname }) => ip ?? hostname ?? []))].sort();
