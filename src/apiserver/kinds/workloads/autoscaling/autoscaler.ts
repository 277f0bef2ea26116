import type { autoscaling, autoscalingV2 } from '../../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../../strategy.ts';
import { validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { validateCounts } from '../templated.ts';
import { cpuMetric, fromV1, toV1 } from './v1.ts';
import { validateAutoscalerSpec } from './validate.ts';

type Autoscaler = autoscalingV2.HorizontalPodAutoscaler;

const ALL_PODS = { type: 'Percent', value: 100, periodSeconds: 15 };
const FOUR_PODS = { type: 'Pods', value: 4, periodSeconds: 15 };

function setDefaults({ spec }: Autoscaler): void {
  const { behavior } = spec;
  spec.minReplicas ??= 1;
  spec.metrics ??= [cpuMetric(80)];
  if (!behavior) return;
  behavior.scaleUp = {
    stabilizationWindowSeconds: 0,
    selectPolicy: 'Max',
    policies: [FOUR_PODS, ALL_PODS],
    ...behavior.scaleUp,
  };
  behavior.scaleDown = { selectPolicy: 'Max', policies: [ALL_PODS], ...behavior.scaleDown };
}

function dropGated({ spec: { behavior } }: Autoscaler): void {
  delete behavior?.scaleUp?.tolerance;
  delete behavior?.scaleDown?.tolerance;
}

function describeMetric(metric: autoscalingV2.MetricSpec, status: autoscalingV2.MetricStatus | undefined): string {
  const { object, external, pods, resource, containerResource } = metric;
  const { target } = object ?? external ?? pods ?? resource ?? containerResource ?? {};
  const { current } =
    status?.object ?? status?.external ?? status?.pods ?? status?.resource ?? status?.containerResource ?? {};
  const name = (resource ?? containerResource)?.name;
  const key = target?.averageValue === undefined ? (name ? 'averageUtilization' : 'value') : 'averageValue';
  const show = (value: string | number | undefined) =>
    value === undefined ? '<unknown>' : typeof value === 'number' ? `${value}%` : value;
  const pair = `${show(current?.[key])}/${show(target?.[key])}`;
  return name ? `${name}: ${pair}` : key === 'averageValue' && !pods ? `${pair} (avg)` : pair;
}

function targetsOf({ spec: { metrics = [] }, status }: Autoscaler): string {
  const shown = metrics.slice(0, 2).map((metric, index) => describeMetric(metric, status.currentMetrics?.[index]));
  return shown.join(', ') + (metrics.length > 2 ? ` + ${metrics.length - 2} more...` : '');
}

export const horizontalPodAutoscaler = defineKind<Autoscaler>({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  setDefaults,
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  validate: ({ metadata, spec }) => [...validateMetadata(metadata), ...validateAutoscalerSpec(spec)],
  validateUpdate: ({ metadata, spec }, old) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateAutoscalerSpec(spec),
  ],
  subresources: {
    status: {
      validateUpdate: ({ metadata, status }, old) => [
        ...validateMetadataUpdate(metadata, old.metadata),
        ...validateCounts(status, 'currentReplicas', 'desiredReplicas'),
      ],
    },
  },
  columns: [
    NAME_COLUMN,
    {
      name: 'Reference',
      cell: ({
        spec: {
          scaleTargetRef: { kind, name },
        },
      }) => `${kind}/${name}`,
    },
    { name: 'Targets', cell: targetsOf },
    { name: 'MinPods', cell: ({ spec }) => `${spec.minReplicas}` },
    { name: 'MaxPods', cell: ({ spec }) => spec.maxReplicas },
    { name: 'Replicas', cell: ({ status }) => status.currentReplicas ?? 0 },
    AGE_COLUMN,
  ],
});

export const horizontalPodAutoscalerV1 = defineKind<autoscaling.HorizontalPodAutoscaler>({
  apiVersion: 'autoscaling/v1',
  kind: 'HorizontalPodAutoscaler',
  storedAs: { apiVersion: 'autoscaling/v2', toStored: fromV1, fromStored: (stored) => toV1(stored as Autoscaler) },
  setDefaults({ spec }) {
    spec.minReplicas ??= 1;
  },
});
