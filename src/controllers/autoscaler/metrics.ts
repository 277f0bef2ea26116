// How many replicas one metric asks for. Only CPU and memory have values here.
import type { autoscalingV2, core } from '../../apiserver/generated/types.ts';
import { usageOf } from '../../apiserver/kinds/pod-spec/usage.ts';
import { formatQuantity, nanosOf } from '../../go/quantity.ts';
import { own } from '../../json/json.ts';
import { nameOf } from '../base/kinds.ts';
import { sumOf } from '../base/numbers.ts';
import { isReady } from '../base/pods.ts';

export interface Proposal {
  readonly replicas: number;
  /** As the autoscaler's conditions name the metric. */
  readonly label: string;
  readonly status: autoscalingV2.MetricStatus;
}

export interface MetricFailure {
  readonly reason: string;
  readonly message: string;
}

/** How far from its target, as a fraction, a metric may be before anything is scaled. */
export interface Tolerances {
  readonly up: number;
  readonly down: number;
}

const NANOS_PER_MILLI = 1_000_000n;

export const millisOf = (quantity: string | undefined) => Number(nanosOf(quantity) / NANOS_PER_MILLI);

/** In thousandths: what a pod uses, if it is measured, and what it would use when exactly on target. */
interface Reading {
  readonly used: number | undefined;
  readonly requested: number;
  readonly aim: number;
  readonly isStarting: boolean;
}

/** Pods without a reading are assumed to be whatever makes the change smallest. */
function replicasFor(readings: readonly Reading[], current: number, { up, down }: Tolerances, ratio: number): number {
  const isTolerated = (value: number) => value >= 1 - down && value <= 1 + up;
  const counted = ratio > 1 ? readings : readings.filter(({ isStarting }) => !isStarting);
  if (counted.every(({ used }) => used !== undefined))
    return isTolerated(ratio) ? current : Math.ceil(ratio * counted.length);
  const assumed = ({ used, aim, requested }: Reading) => used ?? (ratio > 1 ? 0 : Math.max(aim, requested));
  const cautious = sumOf(counted, assumed) / sumOf(counted, ({ aim }) => aim);
  if (isTolerated(cautious) || cautious > 1 !== ratio > 1) return current;
  return (ratio > 1 ? Math.max : Math.min)(current, Math.ceil(cautious * counted.length));
}

export function propose(
  metric: autoscalingV2.MetricSpec,
  pods: readonly core.Pod[],
  current: number,
  tolerances: Tolerances,
): Proposal | MetricFailure {
  const failure = (message: string) => ({ reason: `FailedGet${metric.type}Metric`, message });
  const source = metric.resource ?? metric.containerResource;
  if (!source) return failure('unable to fetch metrics: only the resource metrics API is served');
  const { name, target } = source;
  const container = metric.containerResource?.container;
  const isMeant = (one: { name: string }) => (container ?? one.name) === one.name;
  const percent = target.averageValue === undefined ? target.averageUtilization : undefined;
  const cannot = (why: string) => failure(`failed to get ${name} ${percent ? 'utilization' : 'usage'}: ${why}`);

  const readings: Reading[] = [];
  for (const pod of pods) {
    const containers = (pod.spec.containers ?? []).filter(isMeant);
    const lacking = percent && containers.find(({ resources }) => !own(resources.requests, name));
    if (lacking) return cannot(`missing request for ${name} in container ${lacking.name} of Pod ${nameOf(pod)}`);
    const requested = percent ? sumOf(containers, ({ resources }) => millisOf(own(resources.requests, name))) : 0;
    const isStarting = pod.status.phase === 'Pending' || (name === 'cpu' && !isReady(pod));
    const usage = isStarting || (name !== 'cpu' && name !== 'memory') ? undefined : usageOf(pod)?.filter(isMeant);
    const used = usage?.length ? sumOf(usage, ({ cpu, memory }) => (name === 'cpu' ? cpu : memory * 1000)) : undefined;
    readings.push({
      used,
      requested,
      isStarting,
      aim: percent ? (requested * percent) / 100 : millisOf(target.averageValue),
    });
  }
  const measured = readings.filter(({ used }) => used !== undefined);
  if (sumOf(measured, ({ aim }) => aim) === 0)
    return cannot(`unable to get metrics for resource ${name}: no metrics returned from resource metrics API`);

  const total = sumOf(measured, ({ used }) => used);
  const average = Math.floor(total / measured.length);
  const averageUtilization = percent && Math.floor((100 * total) / sumOf(measured, ({ requested }) => requested));
  const ratio = percent ? (averageUtilization ?? 0) / percent : average / millisOf(target.averageValue);
  const averageValue = formatQuantity({ nanos: BigInt(average) * NANOS_PER_MILLI, format: 'decimal' });
  const reading = { name, current: { averageValue, averageUtilization } };
  return {
    replicas: replicasFor(readings, current, tolerances, ratio),
    label: `${name}${container ? ' container' : ''} resource${percent ? ' utilization (percentage of request)' : ''}`,
    status: {
      type: metric.type,
      ...(container ? { containerResource: { ...reading, container } } : { resource: reading }),
    },
  };
}
