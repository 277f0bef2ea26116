// The security contexts of a pod and of its containers.
import { MAX_INT32 } from '../../../go/print.ts';
import type { core } from '../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  invalid,
  optionalChoice,
  required,
  tooLong,
  unsupported,
} from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { internalForm } from '../internal-form.ts';
import { validateDescendingPath } from './paths.ts';
import { between } from './rules.ts';
import { containersAt } from './scope.ts';
import { validateWindowsOptions } from './windows.ts';

const SYSCTL_SYNTAX = '([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?';
const SYSCTL = new RegExp(`^${SYSCTL_SYNTAX}$`);
const IPC_SYSCTL = /^(kernel[./](sem$|shm(all|max|mni|_rmid_forced)?$|msg(max|mnb|mni)?$)|fs[./]mqueue[./])/;
const PROFILE_TYPES = ['Localhost', 'RuntimeDefault', 'Unconfined'];

export const validateId = (field: string, id: number | bigint | undefined) => between(field, id, 0, MAX_INT32);

function validateSeccomp({ type, localhostProfile: file }: core.SeccompProfile, field: string): FieldError[] {
  const fileField = `${field}.localhostProfile`;
  return collect(
    type
      ? optionalChoice(`${field}.type`, type, PROFILE_TYPES)
      : required(`${field}.type`, 'type is required when seccompProfile is set'),
    type === 'Localhost' &&
      (file === undefined
        ? required(fileField, 'must be set when seccomp type is Localhost')
        : validateDescendingPath(fileField, file)),
    type !== 'Localhost' &&
      file !== undefined &&
      invalid(fileField, { Type: type, LocalhostProfile: file }, 'can only be set when seccomp type is Localhost'),
  );
}

function validateAppArmor({ type, localhostProfile: name }: core.AppArmorProfile, field: string): FieldError[] {
  const nameField = `${field}.localhostProfile`;
  if (!type) return [required(`${field}.type`, 'type is required when appArmorProfile is set')];
  if (!PROFILE_TYPES.includes(type)) return [unsupported(`${field}.type`, type, PROFILE_TYPES)];
  if (type !== 'Localhost')
    return collect(name !== undefined && invalid(nameField, name, 'can only be set when AppArmor type is Localhost'));
  if (!name) return [required(nameField, 'must be set when AppArmor type is Localhost')];
  return collect(
    name !== name.trim() && invalid(nameField, name, 'must not be padded with whitespace'),
    name.length > 4095 && tooLong(nameField, 4095),
  );
}

const validateProfiles = ({ seccompProfile, windowsOptions, appArmorProfile }: core.SecurityContext, field: string) =>
  collect(
    seccompProfile && validateSeccomp(seccompProfile, `${field}.seccompProfile`),
    windowsOptions && validateWindowsOptions(windowsOptions, `${field}.windowsOptions`),
    appArmorProfile && validateAppArmor(appArmorProfile, `${field}.appArmorProfile`),
  );

export function validateContainerSecurity(
  context: core.SecurityContext,
  field: string,
  spec: core.PodSpec,
): FieldError[] {
  const { procMount, privileged, capabilities, allowPrivilegeEscalation } = context;
  const escalates = (how: string) =>
    allowPrivilegeEscalation === false &&
    invalid(
      field,
      internalForm('core.v1.SecurityContext', context),
      `cannot set \`allowPrivilegeEscalation\` to false and ${how}`,
    );
  return collect(
    validateId(`${field}.runAsUser`, context.runAsUser),
    validateId(`${field}.runAsGroup`, context.runAsGroup),
    optionalChoice(`${field}.procMount`, procMount, ['Default', 'Unmasked']),
    procMount === 'Unmasked' &&
      spec.hostUsers !== false &&
      invalid(`${field}.procMount`, procMount, '`hostUsers` must be false to use `Unmasked`'),
    validateProfiles({ seccompProfile: context.seccompProfile }, field),
    privileged && escalates('`privileged` to true'),
    capabilities?.add?.includes('CAP_SYS_ADMIN') && escalates('`capabilities.Add` CAP_SYS_ADMIN'),
    validateProfiles({ ...context, seccompProfile: undefined }, field),
  );
}

function validateSysctls(sysctls: core.Sysctl[], field: string, { hostNetwork, hostIPC }: core.PodSpec): FieldError[] {
  const isRepeat = repeats();
  return each(sysctls, field, ({ name }, item) => {
    const at = `${item}.name`;
    if (!name) return required(at);
    const shared = /^net[./]/.test(name) ? hostNetwork && 'hostNetwork' : hostIPC && IPC_SYSCTL.test(name) && 'hostIPC';
    return collect(
      name.length > 253 || !SYSCTL.test(name)
        ? invalid(at, name, `must have at most 253 characters and match regex ^${SYSCTL_SYNTAX}$`)
        : isRepeat(name) && duplicate(at, name),
      shared && invalid(at, name, `may not be specified when '${shared}' is true`),
    );
  });
}

export function validatePodSecurity(spec: core.PodSpec, field: string): FieldError[] {
  const { securityContext: context = {} } = spec;
  return collect(
    validateId(`${field}.fsGroup`, context.fsGroup),
    validateId(`${field}.runAsUser`, context.runAsUser),
    validateId(`${field}.runAsGroup`, context.runAsGroup),
    each(context.supplementalGroups, `${field}.supplementalGroups`, (id, at) => validateId(at, id)),
    spec.shareProcessNamespace &&
      spec.hostPID &&
      invalid(`${field}.shareProcessNamespace`, true, 'ShareProcessNamespace and HostPID cannot both be enabled'),
    context.sysctls && validateSysctls(context.sysctls, `${field}.sysctls`, spec),
    optionalChoice(`${field}.fsGroupChangePolicy`, context.fsGroupChangePolicy, ['Always', 'OnRootMismatch']),
    validateProfiles(context, field),
    optionalChoice(`${field}.supplementalGroupsPolicy`, context.supplementalGroupsPolicy, ['Merge', 'Strict']),
    optionalChoice(`${field}.seLinuxChangePolicy`, context.seLinuxChangePolicy, ['Recursive']),
  );
}

/** A pod in its own user namespace can share none of the host's other namespaces. */
export function validateUserNamespace(spec: core.PodSpec, field: string): FieldError[] {
  const why = 'when `hostUsers` is false';
  return collect(
    spec.hostNetwork && forbidden(`${field}.hostNetwork`, why),
    spec.hostPID && forbidden(`${field}.HostPID`, why),
    spec.hostIPC && forbidden(`${field}.HostIPC`, why),
    containersAt(spec, field).flatMap(([{ volumeDevices }, at]) =>
      volumeDevices ? [forbidden(`${at}.volumeDevices`, why)] : [],
    ),
  );
}
