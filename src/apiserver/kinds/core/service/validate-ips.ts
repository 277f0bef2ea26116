import { familyOf, parseIp, validateIp } from '../../../validation/address.ts';
import { type FieldError, invalid, oneOf, optionalChoice, required } from '../../../validation/errors.ts';
import { each, noRepeats, when } from '../../../validation/lists.ts';
import { isHeadless, type Spec, usesClusterIp } from './needs.ts';

const FIELD = 'spec.clusterIPs';
const POLICIES = ['PreferDualStack', 'RequireDualStack', 'SingleStack'];

function validatePrimary({ clusterIP, clusterIPs }: Spec): FieldError[] {
  if (!clusterIP)
    return when(clusterIPs, invalid(FIELD, clusterIPs, 'must be empty when `clusterIP` is not specified'));
  if (!clusterIPs) return [required(FIELD)];
  return when(clusterIPs[0] !== clusterIP, invalid(FIELD, clusterIPs, 'first value must match `clusterIP`'));
}

export function validateClusterIps(spec: Spec): FieldError[] {
  if (!usesClusterIp(spec)) return [];
  const { clusterIPs = [], ipFamilies, ipFamilyPolicy } = spec;
  const repeated = noRepeats();
  const malformed = each(clusterIPs, FIELD, (ip, field, index) =>
    index === 0 && ip === 'None'
      ? when(clusterIPs.length > 1, invalid(FIELD, clusterIPs, "'None' must be the first and only value"))
      : validateIp(ip, field),
  );
  const errors = [
    ...validatePrimary(spec),
    ...each(ipFamilies, 'spec.ipFamilies', (family, field) => [
      ...oneOf(field, family, ['IPv4', 'IPv6']),
      ...repeated(field, family),
    ]),
    ...optionalChoice('spec.ipFamilyPolicy', ipFamilyPolicy, POLICIES),
    ...malformed,
    ...when(clusterIPs.length > 2, invalid(FIELD, clusterIPs, 'may only hold up to 2 values')),
  ];
  if (malformed.length > 0 || isHeadless(spec)) return errors;
  const families = clusterIPs.map((ip) => familyOf(parseIp(ip)));
  return [
    ...errors,
    ...when(
      families.length > 1 && new Set(families).size === 1,
      invalid(FIELD, clusterIPs, 'may specify no more than one IP for each IP family'),
    ),
    ...each(clusterIPs, FIELD, (ip, field, index) => {
      const family = ipFamilies?.[index];
      return when(
        (family === 'IPv4' || family === 'IPv6') && family !== families[index],
        invalid(field, ip, `expected an ${family} value as indicated by \`ipFamilies[${index}]\``),
      );
    }),
  ];
}

/** A second address or family may come and go, but the ones that stay may not change. */
export function validateIpChanges(spec: Spec, old: Spec): FieldError[] {
  if (!usesClusterIp(spec) || !usesClusterIp(old)) return [];
  const changes = (key: 'clusterIPs' | 'ipFamilies') =>
    each(spec[key], `spec.${key}`, (value, field, index) =>
      when(value !== (old[key]?.[index] ?? value), invalid(field, spec[key], 'may not change once set')),
    );
  return [...changes('clusterIPs'), ...(isHeadless(spec) || isHeadless(old) ? [] : changes('ipFamilies'))];
}
