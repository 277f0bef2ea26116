// What `spec.os` rules out.
import type { core } from '../../generated/types.ts';
import { type FieldError, forbidden, required, unsupported } from '../../validation/errors.ts';
import { present } from './rules.ts';
import { containersAt } from './scope.ts';

const LINUX_POD_SETTINGS = ['seccompProfile', 'fsGroup', 'fsGroupChangePolicy', 'sysctls'] as const;
const LINUX_POD_IDENTITY = [
  'runAsUser',
  'runAsGroup',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'seLinuxChangePolicy',
] as const;
const LINUX_CONTAINER_SETTINGS = [
  'appArmorProfile',
  'seLinuxOptions',
  'seccompProfile',
  'capabilities',
  'readOnlyRootFilesystem',
  'privileged',
  'allowPrivilegeEscalation',
  'procMount',
  'runAsUser',
  'runAsGroup',
] as const;

function linuxOnlyFields(spec: core.PodSpec, field: string): string[] {
  const inPodContext = (keys: readonly (keyof core.PodSecurityContext)[]) =>
    present(spec.securityContext ?? {}, keys).map((key) => `${field}.securityContext.${key}`);
  const inSpec = (...keys: (keyof core.PodSpec)[]) => present(spec, keys).map((key) => `${field}.${key}`);
  return [
    ...inPodContext(['appArmorProfile', 'seLinuxOptions']),
    ...inSpec('hostUsers', 'hostPID', 'hostIPC'),
    ...inPodContext(LINUX_POD_SETTINGS),
    ...inSpec('shareProcessNamespace'),
    ...inPodContext(LINUX_POD_IDENTITY),
    ...containersAt(spec, field).flatMap(([{ securityContext = {} }, at]) =>
      present(securityContext, LINUX_CONTAINER_SETTINGS).map((key) => `${at}.securityContext.${key}`),
    ),
  ];
}

export function validateOs({ name }: core.PodOS, spec: core.PodSpec, field: string): FieldError[] {
  if (!name) return [required(`${field}.os.name`)];
  if (name === 'windows')
    return linuxOnlyFields(spec, field).map((at) => forbidden(at, 'cannot be set for a windows pod'));
  if (name !== 'linux') return [unsupported(`${field}.os`, name, ['linux', 'windows'])];
  return [[spec, field] as const, ...containersAt(spec, field)]
    .filter(([{ securityContext }]) => securityContext?.windowsOptions)
    .map(([, at]) =>
      forbidden(`${at}.securityContext.windowsOptions`, 'windows options cannot be set for a linux pod'),
    );
}
