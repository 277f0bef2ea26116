// Environment variables, and the downward API that volumes use too.
import { configKey, dnsSubdomain, type NameRule, qualifiedName } from '../../../go/names.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, invalid, invalidIf, required, unsupported } from '../../validation/errors.ts';
import { collect, each, optionalName, requiredName } from '../../validation/lists.ts';
import { present } from './rules.ts';

const ENV_FIELDS = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
const KNOWN_FIELDS = [
  ...ENV_FIELDS,
  'metadata.annotations',
  'metadata.labels',
  'spec.restartPolicy',
  'spec.schedulerName',
  'status.phase',
  'spec.host',
];
const RESOURCES = ['limits', 'requests'].flatMap((list) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${list}.${name}`),
);
const BYTE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

const variableName: NameRule = (name) =>
  /^[ -<>-~]*$/.test(name)
    ? []
    : ["a valid environment variable name must consist only of printable ASCII characters other than '='"];

export function validateFieldRef(
  ref: core.ObjectFieldSelector,
  field: string,
  supported: readonly string[],
): FieldError[] {
  const { apiVersion, fieldPath } = ref;
  if (!fieldPath) return [required(`${field}.fieldPath`)];
  const unconvertible = (why: string) => [
    invalid(`${field}.fieldPath`, fieldPath, `error converting fieldPath: ${why}`),
  ];
  if (apiVersion !== 'v1') return unconvertible(`unsupported pod version: ${apiVersion}`);
  const [, map, key] = /^(.+?)\['(.*)'\]$/s.exec(fieldPath) ?? [];
  if (key !== undefined) {
    if (map === 'metadata.labels') return invalidIf(field, key, qualifiedName(key));
    if (map === 'metadata.annotations') return invalidIf(field, key, qualifiedName(key.toLowerCase()));
    return unconvertible(`field label does not support subscript: ${fieldPath}`);
  }
  if (!KNOWN_FIELDS.includes(fieldPath)) return unconvertible(`field label not supported: ${fieldPath}`);
  const path = fieldPath === 'spec.host' ? 'spec.nodeName' : fieldPath;
  return supported.includes(path) ? [] : [unsupported(`${field}.fieldPath`, path, supported)];
}

const isHugePages = (resource: string) => /^(limits|requests)\.hugepages-/.test(resource);

function validateDivisor({ resource, divisor }: core.ResourceFieldSelector, field: string): FieldError[] {
  if (divisor === '0' || !(RESOURCES.includes(resource) || isHugePages(resource))) return [];
  const name = isHugePages(resource)
    ? 'hugepages'
    : resource.replace(/^\w+\./, '').replace('ephemeral-', 'local ephemeral ');
  const [allowed, shown] = name === 'cpu' ? [['1m', '1'], '1m and 1'] : [BYTE_DIVISORS, BYTE_DIVISORS.join(', ')];
  if (allowed.includes(divisor)) return [];
  return [
    invalid(`${field}.divisor`, resource, `only divisor's values ${shown} are supported with the ${name} resource`),
  ];
}

export function validateResourceFieldRef(ref: core.ResourceFieldSelector, field: string, needsContainer: boolean) {
  const { resource, containerName } = ref;
  return collect(
    needsContainer && !containerName
      ? required(`${field}.containerName`)
      : resource
        ? !RESOURCES.includes(resource) &&
          !isHugePages(resource) &&
          unsupported(`${field}.resource`, resource, RESOURCES)
        : required(`${field}.resource`),
    validateDivisor(ref, field),
  );
}

const validateKeyRef = ({ name = '', key }: core.SecretKeySelector, field: string) =>
  collect(optionalName(`${field}.name`, name, dnsSubdomain), requiredName(`${field}.key`, key, configKey));

function validateValueFrom(source: core.EnvVarSource, value: string | undefined, field: string): FieldError[] {
  const { fieldRef, resourceFieldRef, configMapKeyRef, secretKeyRef } = source;
  const count = present(source, ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef']).length;
  const complaint =
    count === 0
      ? 'must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`'
      : value
        ? 'may not be specified when `value` is not empty'
        : count > 1 && 'may not have more than one field specified at a time';
  return collect(
    fieldRef && validateFieldRef(fieldRef, `${field}.fieldRef`, ENV_FIELDS),
    resourceFieldRef && validateResourceFieldRef(resourceFieldRef, `${field}.resourceFieldRef`, false),
    configMapKeyRef && validateKeyRef(configMapKeyRef, `${field}.configMapKeyRef`),
    secretKeyRef && validateKeyRef(secretKeyRef, `${field}.secretKeyRef`),
    complaint && invalid(field, '', complaint),
  );
}

export const validateEnv = (env: core.EnvVar[] | undefined, field: string) =>
  each(env, field, ({ name, value, valueFrom }, at) =>
    collect(
      requiredName(`${at}.name`, name, variableName),
      valueFrom && validateValueFrom(valueFrom, value, `${at}.valueFrom`),
    ),
  );

/** These names are checked as if they were prefixes, so a final dash passes. */
const sourceName: NameRule = (name) => dnsSubdomain(name.replace(/.-$/, 'a'));

export const validateEnvFrom = (sources: core.EnvFromSource[] | undefined, field: string) =>
  each(sources, field, ({ prefix, configMapRef, secretRef }, at) =>
    collect(
      optionalName(`${at}.prefix`, prefix, variableName),
      configMapRef && requiredName(`${at}.configMapRef.name`, configMapRef.name, sourceName),
      secretRef && requiredName(`${at}.secretRef.name`, secretRef.name, sourceName),
      !configMapRef && !secretRef && invalid(field, '', 'must specify one of: `configMapRef` or `secretRef`'),
      configMapRef && secretRef && invalid(field, '', 'may not have more than one field specified at a time'),
    ),
  );
