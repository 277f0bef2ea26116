// The baseline and restricted Pod Security Standards, in the order that violations are listed.
import type { core } from '../../generated/types.ts';
import { quote } from '../../../go/print.ts';
import { collect } from '../../validation/lists.ts';
import { APP_ARMOR_PREFIX } from '../../kinds/pod-spec/annotations.ts';
import { PROBES } from '../../kinds/pod-spec/probes.ts';
import { present } from '../../kinds/pod-spec/rules.ts';
import { allContainers } from '../../kinds/pod-spec/scope.ts';
import {
  containersWhere,
  distinct,
  listed,
  offenders,
  plural,
  quoted,
  type SecuritySettings,
  usersOf,
} from './offenders.ts';

type Check = (spec: core.PodSpec, annotations: Record<string, string>) => string | false | undefined;

const DEFAULT_CAPABILITIES =
  /^(AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID|SETPCAP|SETUID|SYS_CHROOT)$/;
const SAFE_SYSCTLS =
  /^(kernel\.shm_rmid_forced|net\.ipv4\.(ip_local_(port_range|reserved_ports)|ip_unprivileged_port_start|ping_group_range|tcp_(syncookies|fin_timeout|keepalive_(time|intvl|probes)|[rw]mem)))$/;
const SAFE_VOLUMES = /^(name|configMap|csi|downwardAPI|emptyDir|ephemeral|persistentVolumeClaim|projected|secret)$/;
const SAFE_SELINUX_TYPES = /^(container_(init_|kvm_|engine_)?t)?$/;

const unsafeProfile = (profile: core.SeccompProfile | undefined) => profile?.type === 'Unconfined' && profile.type;

const appArmor: Check = (spec, annotations) => {
  const { who, values } = offenders(spec, ({ appArmorProfile }) => unsafeProfile(appArmorProfile));
  const annotated = Object.entries(annotations)
    .filter(([key, value]) => key.startsWith(APP_ARMOR_PREFIX) && value === 'unconfined')
    .map(([key, value]) => `${key}=${quote(value)}`);
  const setters = collect<string>(who, annotated.length > 0 && plural('annotation', annotated)).join(' and ');
  const all = [...values, ...annotated];
  return (
    setters &&
    `forbidden AppArmor ${plural('profile', all)} (${setters} must not set AppArmor profile type to ${all.map((value) => `"${value}"`).join(', ')})`
  );
};

function addedCapabilities(spec: core.PodSpec, allowed: RegExp) {
  const { who, values } = offenders(spec, ({ capabilities }) =>
    capabilities?.add?.filter((name) => !allowed.test(name)),
  );
  return who && `${who} must not include ${quoted(values)} in securityContext.capabilities.add`;
}

const defaultCapabilities: Check = (spec) => {
  const added = addedCapabilities(spec, DEFAULT_CAPABILITIES);
  return added && `non-default capabilities (${added})`;
};

const hostNamespaces: Check = (spec) => {
  const shared = present(spec, ['hostNetwork', 'hostPID', 'hostIPC']).map((key) => `${key}=true`);
  return shared.length > 0 && `host namespaces (${shared.join(', ')})`;
};

const hostPaths: Check = ({ volumes = [] }) => {
  const bad = volumes.filter(({ hostPath }) => hostPath);
  return bad.length > 0 && `hostPath volumes (${listed('volume', bad)})`;
};

function usage(spec: core.PodSpec, noun: string, valuesOf: (container: core.Container) => string[]) {
  const containers = allContainers(spec).filter((container) => valuesOf(container).length > 0);
  const values = distinct(containers.flatMap(valuesOf));
  return containers.length > 0 && `${usersOf('container', containers)} ${plural(noun, values)} ${values.join(', ')}`;
}

const hostPorts: Check = (spec) => {
  const detail = usage(spec, 'hostPort', ({ ports = [] }) =>
    ports.flatMap(({ hostPort }) => (hostPort ? `${hostPort}` : [])),
  );
  return detail && `hostPort (${detail})`;
};

const probeHosts: Check = (spec) => {
  const detail = usage(spec, 'probe or lifecycle host', (container) =>
    [...PROBES.map((key) => container[key]), container.lifecycle?.postStart, container.lifecycle?.preStop]
      .flatMap((handler) => handler?.httpGet?.host ?? handler?.tcpSocket?.host ?? [])
      .map(quote),
  );
  return detail && `probe or lifecycle host (${detail})`;
};

/** A check that nobody has the setting. */
const bans =
  (title: string, setting: string, isSet: (settings: SecuritySettings) => boolean | undefined): Check =>
  (spec) => {
    const { who } = offenders(spec, (settings) => isSet(settings) && setting);
    return who && `${title} (${who} must not set ${setting})`;
  };

const seLinux: Check = (spec) => {
  const { who, values } = offenders(
    spec,
    ({ seLinuxOptions: { type = '' } = {} }) => !SAFE_SELINUX_TYPES.test(type) && type,
  );
  const any = offenders(spec, ({ seLinuxOptions: options = {} }) =>
    collect<string>(present(options, ['user', 'role']), !SAFE_SELINUX_TYPES.test(options.type ?? '') && 'type'),
  );
  const details = collect<string>(
    who && `${plural('type', values)} ${quoted(values)}`,
    ['user', 'role'].filter((key) => any.values.includes(key)).map((key) => `${key} may not be set`),
  );
  return any.who && `seLinuxOptions (${any.who} set forbidden securityContext.seLinuxOptions: ${details.join('; ')})`;
};

const confined = bans(
  'seccompProfile',
  'securityContext.seccompProfile.type to "Unconfined"',
  ({ seccompProfile }) => !!unsafeProfile(seccompProfile),
);

const sysctls: Check = ({ securityContext }) => {
  const bad = securityContext?.sysctls?.map(({ name }) => name).filter((name) => !SAFE_SYSCTLS.test(name)) ?? [];
  return bad.length > 0 && `forbidden sysctls (${bad.join(', ')})`;
};

const noEscalation: Check = (spec) => {
  const who = containersWhere(spec, ({ allowPrivilegeEscalation }) => allowPrivilegeEscalation !== false);
  return who && `allowPrivilegeEscalation != false (${who} must set securityContext.allowPrivilegeEscalation=false)`;
};

const noCapabilities: Check = (spec) => {
  const who = containersWhere(spec, ({ capabilities }) => !capabilities?.drop?.includes('ALL'));
  const details = collect<string>(
    who && `${who} must set securityContext.capabilities.drop=["ALL"]`,
    addedCapabilities(spec, /^NET_BIND_SERVICE$/),
  );
  return details.length > 0 && `unrestricted capabilities (${details.join('; ')})`;
};

const safeVolumes: Check = ({ volumes = [] }) => {
  const unsafeTypes = (volume: core.Volume) => Object.keys(volume).filter((key) => !SAFE_VOLUMES.test(key));
  const bad = volumes.filter((volume) => unsafeTypes(volume).length > 0);
  const types = distinct(bad.flatMap(unsafeTypes));
  return (
    bad.length > 0 &&
    `restricted volume types (${usersOf('volume', bad)} ${plural('restricted volume type', types)} ${quoted(types)})`
  );
};

/** A check that the pod, or else every container, has the setting. */
const demands =
  (title: string, key: 'runAsNonRoot' | 'seccompProfile', setting: string): Check =>
  (spec) => {
    const who =
      spec.securityContext?.[key] === undefined && containersWhere(spec, (settings) => settings[key] === undefined);
    return who && `${title} (pod or ${who} must set securityContext.${key}${setting})`;
  };

const either =
  (first: Check, second: Check): Check =>
  (spec, annotations) =>
    first(spec, annotations) || second(spec, annotations);
const unlessWindows =
  (check: Check): Check =>
  (spec, annotations) =>
    spec.os?.name !== 'windows' && check(spec, annotations);

const BASELINE = [
  appArmor,
  defaultCapabilities,
  hostNamespaces,
  hostPaths,
  hostPorts,
  probeHosts,
  bans('privileged', 'securityContext.privileged=true', ({ privileged }) => privileged),
  bans('procMount', 'securityContext.procMount to "Unmasked"', ({ procMount }) => procMount === 'Unmasked'),
  seLinux,
  confined,
  sysctls,
  bans(
    'hostProcess',
    'securityContext.windowsOptions.hostProcess=true',
    ({ windowsOptions }) => windowsOptions?.hostProcess,
  ),
];

const RESTRICTED = [
  ...BASELINE.filter((check) => ![defaultCapabilities, hostPaths, confined].includes(check)),
  unlessWindows(noEscalation),
  unlessWindows(noCapabilities),
  safeVolumes,
  either(
    bans('runAsNonRoot != true', 'securityContext.runAsNonRoot=false', ({ runAsNonRoot }) => runAsNonRoot === false),
    demands('runAsNonRoot != true', 'runAsNonRoot', '=true'),
  ),
  bans('runAsUser=0', 'runAsUser=0', ({ runAsUser }) => runAsUser === 0),
  unlessWindows(
    either(confined, demands('seccompProfile', 'seccompProfile', '.type to "RuntimeDefault" or "Localhost"')),
  ),
];

export const violationsOf = ({ metadata: { annotations = {} }, spec }: core.PodTemplateSpec, isRestricted: boolean) =>
  collect<string>(...(isRestricted ? RESTRICTED : BASELINE).map((check) => check(spec, annotations)));
