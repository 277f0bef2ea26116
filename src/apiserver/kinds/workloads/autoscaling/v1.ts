// `autoscaling/v1` has a field for a CPU target only. The rest of a v2 autoscaler travels in annotations.
import { marshal } from '../../../../go/print.ts';
import { isObject, type Json, type JsonObject } from '../../../../json/json.ts';
import { readJson } from '../../../../json/text.ts';
import type { autoscaling, autoscalingV2, meta } from '../../../generated/types.ts';
import { structNamed } from '../../../schema/built-in.ts';
import { decode } from '../../../schema/decode.ts';
import { internalForm } from '../../internal-form.ts';

type V1 = autoscaling.HorizontalPodAutoscaler;
type V2 = autoscalingV2.HorizontalPodAutoscaler;

/** A metric's source as the annotations spell it. Which fields are set depends on the type. */
interface FlatSource {
  name?: string;
  container?: string;
  target?: autoscalingV2.CrossVersionObjectReference;
  metricName?: string;
  selector?: meta.LabelSelector;
  metricSelector?: meta.LabelSelector;
  averageValue?: string;
  [amount: `${'target' | 'current'}${string}`]: unknown;
}
type Source = Partial<
  autoscalingV2.ObjectMetricSource & autoscalingV2.ObjectMetricStatus & { name: string; container: string }
>;
type Side = 'target' | 'current';

const PREFIX = 'autoscaling.alpha.kubernetes.io/';
export const CARRIED_SPEC = [`${PREFIX}metrics`, `${PREFIX}behavior`];
export const CARRIED_STATUS = [`${PREFIX}current-metrics`, `${PREFIX}conditions`];

export const cpuMetric = (averageUtilization: number): autoscalingV2.MetricSpec => ({
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } },
});

function flatten(key: string, source: Source, side: Side): FlatSource {
  const { name, container, metric, describedObject } = source;
  const { value, averageValue, averageUtilization }: autoscalingV2.MetricValueStatus = source[side] ?? {};
  const [metricName, selector] = [metric?.name, metric?.selector];
  const [total, average] = [`${side}Value`, `${side}AverageValue`];
  const zero = side === 'current' ? '0' : undefined;
  if (key === 'object') return { target: describedObject, metricName, [total]: value ?? '0', selector, averageValue };
  if (key === 'pods') return { metricName, [average]: averageValue ?? '0', selector };
  if (key === 'external')
    return { metricName, metricSelector: selector, [total]: value ?? zero, [average]: averageValue };
  return { name, [`${side}AverageUtilization`]: averageUtilization, [average]: averageValue ?? zero, container };
}

function unflatten(key: string, flat: FlatSource, side: Side): object {
  const [value, averageUtilization] = [flat[`${side}Value`], flat[`${side}AverageUtilization`]];
  const averageValue = flat.averageValue ?? flat[`${side}AverageValue`];
  const isTotal = key === 'object' ? averageValue === undefined : value !== undefined;
  const type = isTotal ? 'Value' : averageUtilization === undefined ? 'AverageValue' : 'Utilization';
  const metric = { name: flat.metricName, selector: flat.selector ?? flat.metricSelector };
  return {
    name: flat.name,
    container: flat.container,
    describedObject: flat.target,
    metric,
    [side]: { type, value, averageValue, averageUtilization },
  };
}

/** Converts the source of each metric, and keeps its `type`. */
const mapSources = (metrics: unknown, convert: (key: string, source: JsonObject) => object) =>
  Array.isArray(metrics)
    ? metrics
        .filter(isObject)
        .map((metric) =>
          Object.fromEntries(
            Object.entries(metric).map(([key, value]) => [key, isObject(value) ? convert(key, value) : value]),
          ),
        )
    : [];

const isCpuTarget = ({ resource }: autoscalingV2.MetricSpec) =>
  resource?.name === 'cpu' && resource.target.averageUtilization !== undefined;

const withoutCarried = (annotations: Record<string, string> = {}) =>
  Object.fromEntries(
    Object.entries(annotations).filter(([key]) => !CARRIED_SPEC.includes(key) && !CARRIED_STATUS.includes(key)),
  );

export function toV1({ metadata, spec, status }: V2): V1 {
  const { metrics = [], behavior, ...restOfSpec } = spec;
  const { currentMetrics, conditions, ...restOfStatus } = status;
  const carried = {
    metrics: mapSources(
      metrics.filter((metric) => !isCpuTarget(metric)),
      (key, source) => flatten(key, source, 'target'),
    ),
    'current-metrics': mapSources(currentMetrics, (key, source) => flatten(key, source, 'current')),
    conditions,
    behavior: internalForm('autoscaling.v2.HorizontalPodAutoscalerBehavior', behavior),
  };
  const annotations = withoutCarried(metadata.annotations);
  for (const [name, value] of Object.entries(carried))
    if (value && Object.keys(value).length > 0) annotations[PREFIX + name] = marshal(value);
  const cpu = currentMetrics?.findLast(
    ({ resource }) => resource?.name === 'cpu' && resource.current.averageUtilization !== undefined,
  );
  return {
    metadata: { ...metadata, annotations: Object.keys(annotations).length > 0 ? annotations : undefined },
    spec: {
      ...restOfSpec,
      targetCPUUtilizationPercentage: metrics.find(isCpuTarget)?.resource?.target.averageUtilization,
    },
    status: {
      currentReplicas: 0,
      ...restOfStatus,
      currentCPUUtilizationPercentage: cpu?.resource?.current.averageUtilization,
    },
  };
}

/** The behavior annotation has Go's field names. */
const withWireKeys = (_: string, value: unknown) =>
  isObject(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key.replace(/^./, (first) => first.toLowerCase()), item]),
      )
    : value;

const decodeAs = <T>(struct: string, json: unknown) =>
  decode(structNamed(`autoscaling.v2.${struct}`), json as Json) as T;

/** An annotation that cannot be read is dropped, as the real server drops it. */
function readCarried<T>({ annotations }: meta.ObjectMeta, name: string, read: (text: string) => T): T | undefined {
  const text = annotations?.[PREFIX + name];
  try {
    return text === undefined ? undefined : read(text);
  } catch {
    return undefined;
  }
}

const readMetrics =
  <T>(struct: string, side: Side) =>
  (text: string) =>
    mapSources(readJson(text), (key, source) => unflatten(key, source as FlatSource, side)).map((metric) =>
      decodeAs<T>(struct, metric),
    );

export function fromV1({ metadata, spec, status }: V1): V2 {
  const { targetCPUUtilizationPercentage: target, ...restOfSpec } = spec;
  const { currentCPUUtilizationPercentage: averageUtilization, ...restOfStatus } = status;
  const others = readCarried(metadata, 'metrics', readMetrics<autoscalingV2.MetricSpec>('MetricSpec', 'target')) ?? [];
  const currentCpu =
    averageUtilization === undefined
      ? null
      : [{ type: 'Resource', resource: { name: 'cpu', current: { averageUtilization } } }];
  return {
    metadata: { ...metadata, annotations: withoutCarried(metadata.annotations) },
    spec: {
      ...restOfSpec,
      metrics: target === undefined && others.length > 0 ? others : [...others, cpuMetric(target ?? 80)],
      behavior: readCarried(metadata, 'behavior', (text) =>
        decodeAs<autoscalingV2.HorizontalPodAutoscalerBehavior>(
          'HorizontalPodAutoscalerBehavior',
          // oxlint-disable-next-line no-restricted-properties -- Its integers have 32 bits.
          JSON.parse(text, withWireKeys),
        ),
      ),
    },
    status: {
      ...restOfStatus,
      currentMetrics:
        readCarried(metadata, 'current-metrics', readMetrics<autoscalingV2.MetricStatus>('MetricStatus', 'current')) ??
        currentCpu,
      conditions: readCarried(
        metadata,
        'conditions',
        (text) => decodeAs<V2['status']>('HorizontalPodAutoscalerStatus', { conditions: readJson(text) }).conditions,
      ),
    },
  };
}
