// What a Pod is given beyond the defaults of any pod spec.
import { hasKeys, own } from '../../../../json/json.ts';
import type { core } from '../../../generated/types.ts';
import { nanosOf } from '../../../../go/quantity.ts';
import type { Context } from '../../../strategy.ts';
import { podAffinityTerms } from '../../pod-spec/affinity.ts';
import { APP_ARMOR_PREFIX } from '../../pod-spec/annotations.ts';
import { dropGatedFields, setPodSpecDefaults } from '../../pod-spec/defaults.ts';
import { isCompute, isHugePages, peakOf } from '../../pod-spec/resources.ts';
import { allContainers, lastingContainers } from '../../pod-spec/scope.ts';
import { appArmorAnnotation, USE_APP_ARMOR_FIELD } from '../../pod-spec/warnings.ts';

function defaultPodResources(spec: core.PodSpec, resources: core.ResourceRequirements): void {
  const peaks = (list: 'requests' | 'limits', applies: (name: string) => boolean) => {
    const names = lastingContainers(spec).flatMap((container) => Object.keys(container.resources[list] ?? {}));
    return Object.fromEntries(names.filter(applies).map((name) => [name, peakOf(spec, list, name) ?? '0']));
  };
  if (!resources.limits && !resources.requests) return;
  const limits = {
    ...peaks('limits', (name) => isHugePages(name) && !resources.requests?.[name]),
    ...resources.limits,
  };
  if (Object.keys(limits).length === 0) return;
  const fromLimits = Object.entries(limits).filter(([name]) => isCompute(name) || isHugePages(name));
  resources.limits = limits;
  const requests = { ...Object.fromEntries(fromLimits), ...peaks('requests', isCompute), ...resources.requests };
  if (hasKeys(requests)) resources.requests = requests;
}

export function setPodDefaults({ spec, status }: core.Pod): void {
  setPodSpecDefaults(spec);
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources, ports = [] } of lastingContainers(spec)) {
    if (resources.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports) if (port.containerPort) port.hostPort ??= port.containerPort;
  }
  if (spec.resources) defaultPodResources(spec, spec.resources);
  // `podIP` is the first of `podIPs`, and wins where they disagree.
  if (status.podIP && status.podIP !== status.podIPs?.[0]?.ip) status.podIPs = [{ ip: status.podIP }];
  if (status.podIPs) status.podIP = status.podIPs[0]?.ip;
}

export function qosClassOf(spec: core.PodSpec): string {
  const podLevel = Object.keys({ ...spec.resources?.limits, ...spec.resources?.requests }).length > 0 && spec.resources;
  const all = podLevel ? [podLevel] : lastingContainers(spec).map(({ resources }) => resources);
  const amounts = all.flatMap(({ requests, limits }) =>
    ['cpu', 'memory'].map((name) => ({ request: nanosOf(requests?.[name]), limit: nanosOf(limits?.[name]) })),
  );
  if (amounts.every(({ request, limit }) => request <= 0n && limit <= 0n)) return 'BestEffort';
  return amounts.every(({ request, limit }) => limit > 0n && request === limit) ? 'Guaranteed' : 'Burstable';
}

/** `matchLabelKeys` are resolved once, against the labels that the pod is created with. */
function mergeLabelKeys({ metadata, spec }: core.Pod): void {
  const terms: Partial<core.PodAffinityTerm>[] = [
    ...podAffinityTerms(spec.affinity).map(([term]) => term),
    ...(spec.topologySpreadConstraints ?? []),
  ];
  const requirements = (operator: string, keys: string[] = []) =>
    keys.flatMap((key) => {
      const value = own(metadata.labels, key);
      return value === undefined ? [] : [{ key, operator, values: [value] }];
    });
  for (const { labelSelector: selector, matchLabelKeys, mismatchLabelKeys } of terms) {
    const added = [...requirements('In', matchLabelKeys), ...requirements('NotIn', mismatchLabelKeys)];
    if (selector && added.length > 0) selector.matchExpressions = [...(selector.matchExpressions ?? []), ...added];
  }
}

function appArmorProfile(annotation = ''): core.AppArmorProfile | undefined {
  if (/^localhost\/\S(.*\S)?$/.test(annotation))
    return { type: 'Localhost', localhostProfile: annotation.slice('localhost/'.length) };
  return annotation === 'unconfined'
    ? { type: 'Unconfined' }
    : annotation === 'runtime/default'
      ? { type: 'RuntimeDefault' }
      : undefined;
}

function adoptAppArmorAnnotations({ metadata, spec }: core.Pod, context: Context): void {
  const ofPod = spec.securityContext?.appArmorProfile;
  for (const container of spec.os?.name === 'windows' ? [] : allContainers(spec)) {
    const key = APP_ARMOR_PREFIX + container.name;
    const profile = appArmorProfile(metadata.annotations?.[key]);
    if (!profile || container.securityContext?.appArmorProfile) continue;
    if (ofPod && appArmorAnnotation(ofPod) === appArmorAnnotation(profile)) continue;
    container.securityContext = { ...container.securityContext, appArmorProfile: profile };
    context.warn(`metadata.annotations[${key}]: ${USE_APP_ARMOR_FIELD}`);
  }
}

export function preparePod(draft: core.Pod, context: Context): void {
  const { spec } = draft;
  dropGatedFields(spec);
  draft.status = { phase: 'Pending', qosClass: draft.status.qosClass ?? qosClassOf(spec) };
  if (spec.schedulingGates) {
    const [reason, message] = ['SchedulingGated', 'Scheduling is blocked due to non-empty scheduling gates'];
    draft.status.conditions = [
      { type: 'PodScheduled', status: 'False', lastProbeTime: null, lastTransitionTime: context.now, reason, message },
    ];
  }
  mergeLabelKeys(draft);
  adoptAppArmorAnnotations(draft, context);
}
