// What `spec.os` rules out, and Windows host processes.
import type { core } from '../../../generated/types.ts';
import { type FieldError, forbidden, invalid, required, unsupported } from '../../../validation/errors.ts';
import { collect } from '../../../validation/lists.ts';
import { present } from '../rules.ts';
import { allContainers, containersAt } from './scope.ts';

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

export function validateHostProcess(spec: core.PodSpec, field: string): FieldError[] {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  if (!ofPod && !allContainers(spec).some(({ securityContext }) => securityContext?.windowsOptions)) return [];
  const containers = containersAt(spec, field).map(([{ securityContext }, at]) => ({
    at,
    own: securityContext?.windowsOptions?.hostProcess,
  }));
  const onHost = containers.filter(({ own }) => own ?? ofPod).length;
  const detail = `pod hostProcess value must be identical if both are specified, was ${ofPod}`;
  return collect(
    ofPod !== undefined &&
      containers
        .filter(({ own }) => own === !ofPod)
        .map(({ at, own }) => invalid(`${at}.securityContext.windowsOptions.hostProcess`, own, detail)),
    onHost > 0 &&
      onHost < containers.length &&
      invalid(
        field,
        '',
        'If pod contains any hostProcess containers then all containers must be HostProcess containers',
      ),
    onHost > 0 &&
      !spec.hostNetwork &&
      invalid(`${field}.hostNetwork`, false, 'hostNetwork must be true if pod contains any hostProcess containers'),
  );
}
