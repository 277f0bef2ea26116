import type { Json } from '../../../../json/json.ts';
import type { autoscaling, autoscalingV2 } from '../../../generated/types.ts';
import { isEmptyAt } from '../../../paths.ts';
import { AGE_COLUMN, type Column, defineKind, NAME_COLUMN } from '../../../strategy.ts';
import { validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { present } from '../../pod-spec/rules.ts';
import { validateCounts } from '../templated.ts';
import { CARRIED_SPEC, CARRIED_STATUS, cpuMetric, fromV1, toV1 } from './v1.ts';
import { validateAutoscalerSpec } from './validate.ts';

type V1 = autoscaling.HorizontalPodAutoscaler;
type Autoscaler = autoscalingV2.HorizontalPodAutoscaler;

const ALL_PODS = { type: 'Percent', value: 100, periodSeconds: 15 };
const FOUR_PODS = { type: 'Pods', value: 4, periodSeconds: 15 };

/** Only policies that were left out get the default. An empty list stays, to be refused. */
function keepEmptyPolicies({ spec: { behavior } }: Autoscaler, body: Json): void {
  for (const direction of ['scaleUp', 'scaleDown'] as const) {
    const rules = behavior?.[direction];
    if (rules && isEmptyAt(body, `spec.behavior.${direction}.policies`)) rules.policies = [];
  }
}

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
  const [source = 'resource'] = present(metric, ['object', 'external', 'pods', 'resource', 'containerResource']);
  const [target, current] = [metric[source]?.target, status?.[source]?.current];
  const name = (metric.resource ?? metric.containerResource)?.name;
  const key = target?.averageValue === undefined ? (name ? 'averageUtilization' : 'value') : 'averageValue';
  const show = (value: string | number | undefined) =>
    value === undefined ? '<unknown>' : typeof value === 'number' ? `${value}%` : value;
  const pair = `${show(current?.[key])}/${show(target?.[key])}`;
  return name ? `${name}: ${pair}` : key === 'averageValue' && source !== 'pods' ? `${pair} (avg)` : pair;
}

function targetsOf({ spec: { metrics = [] }, status }: Autoscaler): string {
  const shown = metrics.slice(0, 2).map((metric, index) => describeMetric(metric, status.currentMetrics?.[index]));
  return shown.join(', ') + (metrics.length > 2 ? ` + ${metrics.length - 2} more...` : '');
}

const COLUMNS: Column<Autoscaler>[] = [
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
];

const validateStatus = ({ metadata, status }: Autoscaler | V1, old: Autoscaler | V1) => [
  ...validateMetadataUpdate(metadata, old.metadata),
  ...validateCounts(status, 'currentReplicas', 'desiredReplicas'),
];

export const horizontalPodAutoscaler = defineKind<Autoscaler>({
  apiVersion: 'autoscaling/v2',
  kind: 'HorizontalPodAutoscaler',
  decodeRaw: keepEmptyPolicies,
  setDefaults,
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  validate: ({ metadata, spec }) => [...validateMetadata(metadata), ...validateAutoscalerSpec(spec)],
  validateUpdate: ({ metadata, spec }, old) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateAutoscalerSpec(spec),
  ],
  subresources: { status: { validateUpdate: validateStatus } },
  columns: COLUMNS,
});

/** Takes the annotations that carry one half of the object from the stored one, since this write ignores that half. */
function keepCarried(keys: readonly string[], { metadata }: V1, old?: V1): void {
  const others = Object.entries(metadata.annotations ?? {}).filter(([key]) => !keys.includes(key));
  const kept = Object.entries(old?.metadata.annotations ?? {}).filter(([key]) => keys.includes(key));
  metadata.annotations = Object.fromEntries([...others, ...kept]);
}

export const horizontalPodAutoscalerV1 = defineKind<V1>({
  apiVersion: 'autoscaling/v1',
  kind: 'HorizontalPodAutoscaler',
  storedAs: { apiVersion: 'autoscaling/v2', toStored: fromV1, fromStored: (stored) => toV1(stored as Autoscaler) },
  setDefaults(draft) {
    const stored = fromV1(draft);
    setDefaults(stored);
    Object.assign(draft, toV1(stored));
  },
  prepareForCreate: (draft) => keepCarried(CARRIED_STATUS, draft),
  prepareForUpdate: (draft, old) => keepCarried(CARRIED_STATUS, draft, old),
  validate: (object, context) => horizontalPodAutoscaler.validate(fromV1(object), context),
  validateUpdate: (object, old, context) =>
    horizontalPodAutoscaler.validateUpdate(fromV1(object), fromV1(old), context),
  subresources: {
    status: { prepareForUpdate: (draft, old) => keepCarried(CARRIED_SPEC, draft, old), validateUpdate: validateStatus },
  },
  annotationsFromFields: [...CARRIED_SPEC, ...CARRIED_STATUS],
  columns: COLUMNS.map((column) => ({ ...column, cell: (object, age) => column.cell(fromV1(object), age) })),
});
