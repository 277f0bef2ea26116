// The kinds of metrics.k8s.io. They are never stored: each is worked out from pods when it is read.
import { formatQuantity, NANOS_PER_UNIT, nanosOf } from '../../../go/quantity.ts';
import type { core } from '../../generated/types.ts';
import { type HasMetadata, type KubeObject, timestamp } from '../../object.ts';
import type { DiscoveredResource } from '../../schema/table.ts';
import { type Column, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type Usage, usageOf } from '../pod-spec/usage.ts';

export const METRICS_VERSION = 'metrics.k8s.io/v1beta1';

export const METRICS_RESOURCES: readonly DiscoveredResource[] = [
  { name: 'nodes', singularName: '', namespaced: false, kind: 'NodeMetrics', verbs: ['get', 'list'] },
  { name: 'pods', singularName: '', namespaced: true, kind: 'PodMetrics', verbs: ['get', 'list'] },
];

type Quantities = Record<keyof Usage, string>;

interface Metrics extends HasMetadata {
  window: string;
  usage?: Quantities;
  containers?: { usage: Quantities }[];
}

const quantitiesOf = ({ cpu, memory }: Usage): Quantities => ({
  cpu: formatQuantity({ nanos: (BigInt(cpu) * NANOS_PER_UNIT) / 1000n, format: 'decimal' }),
  memory: formatQuantity({ nanos: BigInt(memory) * NANOS_PER_UNIT, format: 'binary' }),
});

function measured(kind: string, { metadata: { name, namespace, labels } }: HasMetadata, now: number) {
  const metadata = { name, namespace, creationTimestamp: timestamp(now), labels };
  return { kind, apiVersion: METRICS_VERSION, metadata, timestamp: timestamp(now), window: '15s' };
}

export function metricsOfPod(pod: core.Pod, now: number): KubeObject | undefined {
  const containers = usageOf(pod)?.map(({ name, ...usage }) => ({ name, usage: quantitiesOf(usage) }));
  return containers && ({ ...measured('PodMetrics', pod, now), containers } as KubeObject);
}

/** A node uses what its pods do. */
export function metricsOfNode(node: HasMetadata, pods: readonly core.Pod[], now: number): KubeObject {
  const containers = pods.flatMap((pod) => usageOf(pod) ?? []);
  const total = (name: keyof Usage) => containers.reduce((sum, usage) => sum + usage[name], 0);
  const usage = quantitiesOf({ cpu: total('cpu'), memory: total('memory') });
  return { ...measured('NodeMetrics', node, now), usage } as KubeObject;
}

const totalColumn = (name: keyof Usage, format: 'decimal' | 'binary'): Column<Metrics> => ({
  name,
  format: 'quantity',
  cell(metrics) {
    const nanos = (metrics.containers ?? [metrics]).reduce((sum, { usage }) => sum + nanosOf(usage?.[name]), 0n);
    return formatQuantity({ nanos, format });
  },
});

const columns: Column<Metrics>[] = [
  NAME_COLUMN,
  totalColumn('cpu', 'decimal'),
  totalColumn('memory', 'binary'),
  { name: 'Window', format: 'duration', cell: ({ window }) => window },
];

export const metrics = METRICS_RESOURCES.map(({ kind }) =>
  defineKind<Metrics>({ apiVersion: METRICS_VERSION, kind, columns }),
);
