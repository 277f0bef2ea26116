// What the real server accepts in a pod spec, but warns about.
import { quote } from '../../../go/print.ts';
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { ipWarnings } from '../../validation/address.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { podAffinityTerms, PREFERRED, REQUIRED } from './affinity.ts';
import { APP_ARMOR_PREFIX, POD_SECCOMP, SECCOMP_PREFIX } from './annotations.ts';
import { adviceOn, warnOnNodeLabel, warnOnNodeTerm } from './node-labels.ts';
import { present } from './rules.ts';
import { containersAt } from './scope.ts';
import { warnOnUsage } from './usage.ts';
import { warnOnFraction, warnOnVolumes } from './volume-warnings.ts';

const DEAD_ANNOTATIONS = {
  'scheduler.alpha.kubernetes.io/critical-pod': 'non-functional in v1.16+; use the "priorityClassName" field instead',
  'security.alpha.kubernetes.io/sysctls': 'non-functional in v1.11+; use the "sysctls" field instead',
  'security.alpha.kubernetes.io/unsafe-sysctls': 'non-functional in v1.11+; use the "sysctls" field instead',
};
const USE_SECCOMP_FIELD = 'non-functional in v1.27+; use the "seccompProfile" field instead';
export const USE_APP_ARMOR_FIELD = 'deprecated since v1.30; use the "appArmorProfile" field instead';
const MATCHES_NO_POD = 'a null labelSelector results in matching no pod';

type Placed = ReturnType<typeof containersAt>;

const warnings = collect<string>;

const warnOnContainers = (containers: Placed, warn: (container: core.Container, field: string) => string[]) =>
  each(containers, '', ([container, field]) => warn(container, field));

function warnOnPlacement(
  { nodeSelector = {}, affinity, topologySpreadConstraints }: core.PodSpec,
  field: string,
): string[] {
  const [node, nodeField] = [affinity?.nodeAffinity, `${field}.affinity.nodeAffinity`];
  return warnings(
    Object.keys(nodeSelector)
      .filter(adviceOn)
      .map((key) => `${field}.nodeSelector[${key}]: ${adviceOn(key)}`),
    each(node?.[REQUIRED]?.nodeSelectorTerms, `${nodeField}.${REQUIRED}.nodeSelectorTerms`, (term, at) =>
      warnOnNodeTerm(term, at),
    ),
    each(node?.[PREFERRED], `${nodeField}.${PREFERRED}`, ({ preference }, at) =>
      warnOnNodeTerm(preference, `${at}.preference`, true),
    ),
    each(topologySpreadConstraints, `${field}.topologySpreadConstraints`, ({ topologyKey, labelSelector }, at) =>
      warnings(
        warnOnNodeLabel(`${at}.topologyKey`, topologyKey),
        !labelSelector && `${at}.labelSelector: ${MATCHES_NO_POD}`,
      ),
    ),
  );
}

function warnOnRepeats<Item>(
  items: Item[] | undefined,
  field: string,
  keyOf: (item: Item) => string,
  word: (key: string) => string,
) {
  if (!items) return [];
  const isRepeat = repeats();
  return each(items, field, (item, at) => isRepeat(keyOf(item)) && at + word(keyOf(item)));
}

const warnOnFractionalBytes = (resources: core.ResourceRequirements, field: string) =>
  !resources.limits && !resources.requests
    ? []
    : ['memory', 'ephemeral-storage'].flatMap((name) =>
        present(resources, ['limits', 'requests']).flatMap((list) =>
          warnOnFraction(`${field}.${list}[${name}]`, resources[list]?.[name]),
        ),
      );

/** A variable may be redefined in terms of itself, as in `PATH=$(PATH):/opt/bin`. */
function warnOnEnv(env: core.EnvVar[], field: string): string[] {
  const isRepeat = repeats();
  return each(
    env,
    field,
    ({ name, value = '' }, at) =>
      isRepeat(name) &&
      (value === `$(${name})` || !value.includes(`$(${name})`)) &&
      `${at}: hides previous definition of ${quote(name)}, which may be dropped when using apply`,
  );
}

function warnOnPorts(containers: Placed): string[] {
  const earlier = new Map<string, [core.ContainerPort, string][]>();
  const show = ({ name = '', hostPort = 0, containerPort, protocol, hostIP = '' }: core.ContainerPort) =>
    `{Name:${name} HostPort:${hostPort} ContainerPort:${containerPort} Protocol:${protocol} HostIP:${hostIP}}`;
  return warnOnContainers(containers, ({ ports }, field) =>
    each(ports, `${field}.ports`, (port, at) => {
      const key = `${port.containerPort}/${port.protocol}`;
      const same = earlier.get(key) ?? [];
      earlier.set(key, [...same, [port, at]]);
      return warnings(
        port.hostIP && !port.hostPort && `${at}: hostIP set without hostPort: ${show(port)}`,
        ...same.map(([other, place]) => {
          if (port.hostIP === other.hostIP && port.hostPort === other.hostPort)
            return `${at}: duplicate port definition with ${place}`;
          if (!port.hostPort || !other.hostPort) return `${at}: overlapping port definition with ${place}`;
          return (
            port.hostPort === other.hostPort &&
            !port.hostIP !== !other.hostIP &&
            `${at}: dangerously ambiguous port definition with ${place}`
          );
        }),
      );
    }),
  );
}

function warnOnPortNames(containers: Placed): string[] {
  const firstAt = new Map<string, string>();
  return warnOnContainers(containers, ({ ports }, field) =>
    each(ports, `${field}.ports`, ({ name }, at) => {
      if (!name) return undefined;
      const first = firstAt.get(name);
      firstAt.set(name, first ?? at);
      return (
        first &&
        `${at}: duplicate port name ${quote(name)} with ${first}, services and probes that select ports by name will use ${first}`
      );
    }),
  );
}

/** The AppArmor annotation that says the same as a profile. */
export const appArmorAnnotation = ({ type, localhostProfile }: core.AppArmorProfile) =>
  type === 'Localhost' ? `localhost/${localhostProfile}` : type === 'Unconfined' ? 'unconfined' : 'runtime/default';

/** `prefix` is empty for a Pod, and ends in a dot for a template. */
export function warnOnPod({ metadata: { annotations }, spec }: core.PodTemplateSpec, prefix: string): string[] {
  const field = `${prefix}spec`;
  const containers = containersAt(spec, field);
  const annotated = (key: string, advice: string) =>
    own(annotations, key) !== undefined && `${prefix}metadata.annotations[${key}]: ${advice}`;
  const podProfile = spec.securityContext?.appArmorProfile;
  const warnOnProfiles = ({ name, securityContext }: core.Container) =>
    warnings(
      !securityContext?.seccompProfile && annotated(SECCOMP_PREFIX + name, USE_SECCOMP_FIELD),
      !securityContext?.appArmorProfile &&
        !(podProfile && own(annotations, APP_ARMOR_PREFIX + name) === appArmorAnnotation(podProfile)) &&
        annotated(APP_ARMOR_PREFIX + name, USE_APP_ARMOR_FIELD),
    );
  return warnings(
    warnOnPlacement(spec, field),
    annotations && warnings(...Object.entries(DEAD_ANNOTATIONS).map(([key, advice]) => annotated(key, advice))),
    annotations && warnOnUsage(annotations, prefix),
    spec.volumes && warnOnVolumes(spec.volumes, `${field}.volumes`),
    warnOnRepeats(
      spec.hostAliases,
      `${field}.hostAliases`,
      ({ ip }) => ip,
      (ip) => `.ip: duplicate ip ${quote(ip)}`,
    ),
    warnOnRepeats(
      spec.imagePullSecrets,
      `${field}.imagePullSecrets`,
      ({ name = '' }) => name,
      (name) => `.name: duplicate name ${quote(name)}`,
    ),
    each(
      spec.imagePullSecrets,
      `${field}.imagePullSecrets`,
      ({ name }, at) => !name && `${at}.name: invalid empty name ""`,
    ),
    spec.overhead &&
      warnOnFractionalBytes({ limits: spec.overhead }, field).map((text) => text.replace('.limits[', '.overhead[')),
    !spec.securityContext?.seccompProfile && annotated(POD_SECCOMP, USE_SECCOMP_FIELD),
    warnOnContainers(containers, (container, at) =>
      warnings(
        annotations && warnOnProfiles(container),
        warnOnFractionalBytes(container.resources, `${at}.resources`),
        container.env && warnOnEnv(container.env, `${at}.env`),
      ),
    ),
    warnOnPorts(containers),
    warnOnPortNames(containers),
    (spec.terminationGracePeriodSeconds ?? 0) < 0 &&
      `${field}.terminationGracePeriodSeconds: must be >= 0; negative values are invalid and will be treated as 1`,
    spec.affinity &&
      podAffinityTerms(spec.affinity)
        .filter(([term]) => !term.labelSelector)
        .map(([, at]) => `${field}.affinity.${at}.labelSelector: ${MATCHES_NO_POD}`),
    each(spec.dnsConfig?.nameservers, `${field}.dnsConfig.nameservers`, ipWarnings),
    each(spec.hostAliases, `${field}.hostAliases`, ({ ip }, at) => ipWarnings(ip, `${at}.ip`)),
  );
}
