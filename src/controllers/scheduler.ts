// A minimal scheduler: it binds each pending pod to the emptiest node that its nodeSelector allows.
import type { core } from '../apiserver/generated/types.ts';
import { type Change, type ClusterState, getObject, hasMalformedValues, listStored } from '../apiserver/index.ts';
import { type ControllerWrite, writerFor } from './write.ts';

export const PANIC = 'invalid memory address or nil pointer dereference';

const write = writerFor('scheduler');

const all = <T>(cluster: ClusterState, resource: string) =>
  listStored(cluster, '', resource).map(({ object }) => object as T);

function isPending({ metadata, spec }: core.Pod): boolean {
  const isOurs = spec?.schedulerName === 'default-scheduler' && !spec.schedulingGates?.length;
  return isOurs && !spec.nodeName && !metadata?.deletionTimestamp;
}

function hasBrokenAffinity({ spec }: core.Pod): boolean {
  const terms = spec?.affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.some(({ labelSelector }) => hasMalformedValues(labelSelector));
}

const eventRef = ({ metadata: { namespace = '', name = '', uid = '' } }: core.Pod) => ({
  group: '',
  resource: 'events',
  namespace,
  name: `${name.slice(0, 200)}.${uid.slice(0, 8)}`,
});

function reportFailure(cluster: ClusterState, pod: core.Pod, message: string): ControllerWrite[] {
  const ref = eventRef(pod);
  if (getObject(cluster, ref)) return [];
  const { name, namespace, uid } = pod.metadata ?? {};
  const event = {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: ref.name },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', namespace, name, uid },
    type: 'Warning',
    reason: 'FailedScheduling',
    message,
    source: { component: 'default-scheduler' },
  };
  return [
    write('create', `/api/v1/namespaces/${namespace}/events`, event, `FailedScheduling for pod/${name}: ${message}`),
  ];
}

export function schedulePods(cluster: ClusterState): ControllerWrite[] {
  const [pods, nodes] = [all<core.Pod>(cluster, 'pods'), all<core.Node>(cluster, 'nodes')];
  const loads = new Map<string | undefined, number>();
  for (const { spec } of pods) loads.set(spec?.nodeName, (loads.get(spec?.nodeName) ?? 0) + 1);
  const loadOf = ({ metadata }: core.Node) => loads.get(metadata?.name) ?? 0;
  const open = nodes.filter(({ spec }) => !spec?.unschedulable).sort((a, b) => loadOf(a) - loadOf(b));

  return pods.filter(isPending).flatMap((pod) => {
    if (nodes.length === 0) return reportFailure(cluster, pod, 'no nodes available to schedule pods');
    if (hasBrokenAffinity(pod))
      return reportFailure(
        cluster,
        pod,
        `0/${nodes.length} nodes are available: its pod affinity has an invalid label value.`,
      );
    const wanted = Object.entries(pod.spec?.nodeSelector ?? {});
    const node = open.find(({ metadata }) => wanted.every(([key, value]) => metadata?.labels?.[key] === value))
      ?.metadata?.name;
    if (!node) return reportFailure(cluster, pod, `0/${nodes.length} nodes are available.`);
    const { name, namespace, uid } = pod.metadata ?? {};
    const binding = {
      apiVersion: 'v1',
      kind: 'Binding',
      metadata: { name, uid },
      target: { kind: 'Node', name: node },
    };
    return write(
      'create',
      `/api/v1/namespaces/${namespace}/pods/${name}/binding`,
      binding,
      `pod/${name} fits on ${node}.`,
    );
  });
}

/**
 * Under the quirk, the scheduler is that of 1.20. When a pod lands on a node, it matches that pod against the affinity
 * of each pod that it could not schedule, with a selector that it failed to parse.
 */
export function causesPanic(cluster: ClusterState, { type, object, previous }: Change): boolean {
  const nodeOf = (pod: unknown) => (pod as core.Pod | undefined)?.spec?.nodeName;
  const isAssigned = object.kind === 'Pod' && type !== 'DELETED' && nodeOf(object) && !nodeOf(previous);
  if (!isAssigned || !cluster.settings.quirks.includes('unchecked-selector-values')) return false;
  const isStuck = (pod: core.Pod) => isPending(pod) && hasBrokenAffinity(pod) && getObject(cluster, eventRef(pod));
  return all<core.Pod>(cluster, 'pods').some(
    (pod) => pod.metadata?.namespace === object.metadata.namespace && isStuck(pod),
  );
}
