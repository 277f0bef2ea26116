// What an object uses of a quota, and which quotas count it.
import { NANOS_PER_UNIT, nanosOf } from '../../../go/quantity.ts';
import { groupBy } from '../../../json/group-by.ts';
import { own } from '../../../json/json.ts';
import type { core, resource } from '../../generated/types.ts';
import { storageClassOf } from '../../kinds/core/persistent-volume-claim.ts';
import { isContainerResource, type ResourceList } from '../../kinds/pod-spec/resource-list.ts';
import { peakOf } from '../../kinds/pod-spec/resources.ts';
import { lastingContainers } from '../../kinds/pod-spec/scope.ts';
import { hasEnded } from '../../kinds/workloads/pod/columns.ts';
import type { KubeObject, ObjectRef } from '../../object.ts';
import { listResources } from '../../routing/catalog.ts';
import { type ClusterState, listStored } from '../../store/cluster.ts';
import { plus } from './amounts.ts';
import { isInScope } from './scopes.ts';

type ResourceId = Pick<ObjectRef, 'group' | 'resource'>;

/** How a resource is counted beyond `count/RESOURCE`, which every one has. */
interface Meter<T = never> {
  /** The other names in a quota that it is counted under. */
  readonly names: RegExp;
  usage(object: T, now: number): ResourceList;
}

const EXTENDED_REQUEST = 'requests\\.(?!.*kubernetes\\.io/).+/.+';

/** Names of the resources that any part of a pod asks for. */
function resourcesIn(spec: core.PodSpec, list: 'requests' | 'limits'): string[] {
  const lists = [...lastingContainers(spec).map(({ resources }) => resources[list]), spec.resources?.[list]];
  return [
    ...new Set([...lists, list === 'requests' ? spec.overhead : {}].flatMap((amounts) => Object.keys(amounts ?? {}))),
  ];
}

function podAmount(spec: core.PodSpec, list: 'requests' | 'limits', name: string): string {
  const amount = own(spec.resources?.[list], name) ?? peakOf(spec, list, name);
  const isUnlimited = list === 'limits' && nanosOf(amount) === 0n;
  return plus(amount, isUnlimited ? undefined : own(spec.overhead, name));
}

/** A pod that has ended, or has outstayed its grace period, is counted as an object and uses nothing else. */
function podUsage(pod: core.Pod, now: number): ResourceList {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = pod.metadata;
  if (
    hasEnded(pod) ||
    (deletionTimestamp && now > Date.parse(deletionTimestamp) + Number(deletionGracePeriodSeconds) * 1000)
  )
    return {};
  const usage: ResourceList = { pods: '1' };
  for (const name of resourcesIn(pod.spec, 'requests')) {
    const amount = podAmount(pod.spec, 'requests', name);
    usage[`requests.${name}`] = amount;
    if (isContainerResource(name)) usage[name] = amount;
  }
  for (const name of resourcesIn(pod.spec, 'limits')) usage[`limits.${name}`] = podAmount(pod.spec, 'limits', name);
  return usage;
}

function serviceUsage({ spec: { type, ports = [], allocateLoadBalancerNodePorts } }: core.Service): ResourceList {
  const allocates = type === 'NodePort' || (type === 'LoadBalancer' && allocateLoadBalancerNodePorts !== false);
  const nodePorts = ports.filter(({ nodePort }) => allocates || nodePort).length;
  return {
    services: '1',
    'services.loadbalancers': type === 'LoadBalancer' ? '1' : '0',
    'services.nodeports': String(nodePorts),
  };
}

function claimUsage(claim: core.PersistentVolumeClaim): ResourceList {
  const [requested = '0', allocated] = [
    claim.spec.resources.requests?.storage,
    claim.status.allocatedResources?.storage,
  ];
  const larger = allocated && nanosOf(allocated) > nanosOf(requested) ? allocated : requested;
  const fraction = nanosOf(larger) % NANOS_PER_UNIT;
  const storage = fraction > 0n ? plus(larger, `${NANOS_PER_UNIT - fraction}n`) : larger;
  const itsClass = storageClassOf(claim);
  const prefixes = itsClass ? ['', `${itsClass}.storageclass.storage.k8s.io/`] : [''];
  return Object.fromEntries(
    prefixes.flatMap((prefix) => [
      [`${prefix}persistentvolumeclaims`, '1'],
      [`${prefix}requests.storage`, storage],
    ]),
  );
}

/** The most devices that one claim can be given. */
const ALL_DEVICES = 32;

/** Of a request's alternatives, the largest of each class counts. */
function deviceUsage({ spec }: resource.ResourceClaim): ResourceList {
  const usage: ResourceList = {};
  for (const { exactly, firstAvailable = [] } of spec.devices.requests ?? []) {
    const alternatives: resource.ExactDeviceRequest[] = exactly ? [exactly] : firstAvailable;
    for (const [deviceClass, choices] of groupBy(alternatives, (choice) => choice.deviceClassName)) {
      const counts = choices.map(({ allocationMode, count = 1 }) =>
        allocationMode === 'All' ? ALL_DEVICES : Number(count),
      );
      const name = `${deviceClass}.deviceclass.resource.k8s.io/devices`;
      usage[name] = plus(usage[name], String(Math.max(...counts)));
    }
  }
  return usage;
}

const counted = (plural: string): Meter => ({ names: new RegExp(`^${plural}$`), usage: () => ({ [plural]: '1' }) });

/** By the resource's name as it follows `count/`. */
const METERS: Record<string, Meter> = {
  pods: {
    names: new RegExp(
      `^(pods|(requests\\.|limits\\.)?(cpu|memory|ephemeral-storage)|(requests\\.)?hugepages-.*|${EXTENDED_REQUEST})$`,
    ),
    usage: podUsage,
  },
  services: { names: /^services(\.loadbalancers|\.nodeports)?$/, usage: serviceUsage },
  persistentvolumeclaims: {
    names: /^(.+\.storageclass\.storage\.k8s\.io\/)?(persistentvolumeclaims|requests\.storage)$/,
    usage: claimUsage,
  },
  'resourceclaims.resource.k8s.io': { names: /\.deviceclass\.resource\.k8s\.io\/devices$/, usage: deviceUsage },
  configmaps: counted('configmaps'),
  replicationcontrollers: counted('replicationcontrollers'),
  resourcequotas: counted('resourcequotas'),
  secrets: counted('secrets'),
};

const NEVER_COUNTED = ['bindings', 'events', 'events.events.k8s.io', 'localsubjectaccessreviews.authorization.k8s.io'];

const nameOf = ({ group, resource }: ResourceId) => (group ? `${resource}.${group}` : resource);

/** Those of a quota's limits that objects of this resource count towards, in order. */
export function namesCounting(id: ResourceId, hard: ResourceList = {}): string[] {
  const name = nameOf(id);
  if (NEVER_COUNTED.includes(name)) return [];
  return Object.keys(hard)
    .filter((limit) => limit === `count/${name}` || own(METERS, name)?.names.test(limit))
    .sort();
}

export const usageOf = (id: ResourceId, object: KubeObject, now: number): ResourceList => ({
  [`count/${nameOf(id)}`]: '1',
  ...own(METERS, nameOf(id))?.usage(object as never, now),
});

/** What a quota's `status.used` should be: each of its limits that the server can count, summed over its namespace. */
export function quotaUsage(cluster: ClusterState, quota: core.ResourceQuota): ResourceList {
  const countable = listResources(cluster).filter(({ info }) => info.namespaced && info.verbs.includes('list'));
  const ids = new Map(countable.map(({ group, info }) => [`${info.name}.${group}`, { group, resource: info.name }]));
  const used: ResourceList = {};
  for (const id of ids.values()) {
    const names = namesCounting(id, quota.spec.hard);
    for (const name of names) used[name] ??= '0';
    if (names.length === 0) continue;
    for (const { object } of listStored(cluster, id.group, id.resource, quota.metadata.namespace)) {
      if (!isInScope(quota, id, object)) continue;
      const usage = usageOf(id, object, cluster.now);
      for (const name of names) used[name] = plus(used[name], usage[name]);
    }
  }
  return used;
}
