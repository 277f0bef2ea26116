import { atMost, dnsSubdomain, patternRule } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { validateIp } from '../../validation/address.ts';
import { type FieldError, invalid, required } from '../../validation/errors.ts';
import { collect, each, optionalName } from '../../validation/lists.ts';

const SEARCH_LABEL = '_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?';
const searchSyntax = patternRule(
  `${SEARCH_LABEL}(\\.${SEARCH_LABEL})*`,
  "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.', and must start and end with an alphanumeric character",
  'example.com',
);
const searchDomain = atMost(253, searchSyntax);

export function validateDnsConfig({ dnsPolicy, dnsConfig }: core.PodSpec, field: string): FieldError[] {
  if (!dnsConfig)
    return dnsPolicy === 'None' ? [required(field, 'must provide `dnsConfig` when `dnsPolicy` is None')] : [];
  const { nameservers = [], searches = [], options } = dnsConfig;
  if (dnsPolicy === 'None' && nameservers.length === 0) {
    return [required(`${field}.nameservers`, 'must provide at least one DNS nameserver when `dnsPolicy` is None')];
  }
  return collect(
    nameservers.length > 3 && invalid(`${field}.nameservers`, nameservers, 'must not have more than 3 nameservers'),
    each(nameservers, `${field}.nameservers`, (ip, at) => validateIp(ip, at)),
    searches.length > 32 && invalid(`${field}.searches`, searches, 'must not have more than 32 search paths'),
    searches.join(' ').length > 2048 &&
      invalid(
        `${field}.searches`,
        searches,
        'must not have more than 2048 characters (including spaces) in the search list',
      ),
    each(
      searches,
      `${field}.searches`,
      (domain, at) => domain !== '.' && optionalName(at, domain.replace(/\.$/, ''), searchDomain),
    ),
    each(options, `${field}.options`, ({ name }, at) => !name && required(at, 'must not be empty')),
  );
}

export const validateHostAliases = (aliases: core.HostAlias[] | undefined, field: string) =>
  each(aliases, field, ({ ip, hostnames }, at) =>
    collect(
      validateIp(ip, `${at}.ip`),
      each(hostnames, `${at}.hostnames`, (name, item) => optionalName(item, name, dnsSubdomain)),
    ),
  );
