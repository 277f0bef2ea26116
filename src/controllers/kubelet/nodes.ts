// What the kubelet reports of a node.
import type { core } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { conditionOf } from '../base/conditions.ts';
import { hashOf } from '../base/hash.ts';
import { labelOf, nameOf, NODE, typeOf } from '../base/kinds.ts';
import { normal, updateStatus, type Write } from '../base/writes.ts';

const ROOM = { cpu: '1k', memory: '1000Gi', 'ephemeral-storage': '10000Gi', pods: '10k' };

const HEALTHY = [
  ['MemoryPressure', 'False', 'KubeletHasSufficientMemory', 'kubelet has sufficient memory available'],
  ['DiskPressure', 'False', 'KubeletHasNoDiskPressure', 'kubelet has no disk pressure'],
  ['PIDPressure', 'False', 'KubeletHasSufficientPID', 'kubelet has sufficient PID available'],
  ['Ready', 'True', 'KubeletReady', 'kubelet is posting ready status'],
] as const;

const NODE_INFO = {
  machineID: '',
  systemUUID: '',
  bootID: '',
  kernelVersion: '',
  osImage: 'kuberace',
  containerRuntimeVersion: 'kuberace://1',
  kubeletVersion: 'v1.34.3',
  kubeProxyVersion: '',
  operatingSystem: 'linux',
  architecture: 'amd64',
};

export function addressOfNode(name: string, node?: core.Node): string {
  const hash = hashOf(name);
  const stated = node?.status.addresses?.find(({ type }) => type === 'InternalIP');
  return stated?.address ?? `172.18.${(hash >> 8) & 255}.${2 + (hash % 253)}`;
}

type GivenStatus = Partial<core.NodeStatus>;

/** Fills in what a node's author left out. */
function readyStatus(name: string, given: GivenStatus, now: number): core.NodeStatus {
  const time = timestamp(now);
  const conditions = HEALTHY.filter(([type]) => !conditionOf({ status: given }, type)).map(
    ([type, status, reason, message]) => ({
      type,
      status,
      reason,
      message,
      lastHeartbeatTime: time,
      lastTransitionTime: time,
    }),
  );
  const addresses = [
    { type: 'InternalIP', address: addressOfNode(name) },
    { type: 'Hostname', address: name },
  ];
  return {
    daemonEndpoints: { kubeletEndpoint: { Port: 0 } },
    ...given,
    capacity: { ...ROOM, ...given.allocatable, ...given.capacity },
    allocatable: { ...ROOM, ...given.capacity, ...given.allocatable },
    conditions: [...(given.conditions ?? []), ...conditions],
    addresses: given.addresses ?? addresses,
    nodeInfo: given.nodeInfo?.kubeletVersion ? given.nodeInfo : NODE_INFO,
  };
}

export function newNode(name: string, now: number, given: Record<string, string> = {}) {
  const hostname = name.slice(0, 63).replace(/[.-]+$/, '');
  const labels = { 'kubernetes.io/hostname': hostname, 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'amd64' };
  return { ...typeOf(NODE), metadata: { name, labels: { ...labels, ...given } }, status: readyStatus(name, {}, now) };
}

/** A node that says whether it is ready is left as it is. */
export function reportNode(node: core.Node, now: number): Write[] {
  if (conditionOf(node, 'Ready')) return [];
  const event = normal(node, 'NodeReady', `Node ${nameOf(node)} status is now: NodeReady`);
  return updateStatus(node, readyStatus(nameOf(node), node.status, now), `${labelOf(node)} is ready.`, event);
}
