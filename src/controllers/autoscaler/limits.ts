// How far, and how soon, an autoscaler may follow what its metrics ask for.
import type { autoscalingV2 } from '../../apiserver/generated/types.ts';
import { timeOf } from '../base/kinds.ts';
import { millisOf, type Tolerances } from './metrics.ts';

type Autoscaler = autoscalingV2.HorizontalPodAutoscaler;

/** A real one looks at its metrics this often, and so scales no more often. */
const SYNC_SECONDS = 15;

const rulesOf = ({ spec }: Autoscaler, isUp: boolean) => (isUp ? spec.behavior?.scaleUp : spec.behavior?.scaleDown);

export function tolerancesOf(autoscaler: Autoscaler): Tolerances {
  const of = (isUp: boolean) => millisOf(rulesOf(autoscaler, isUp)?.tolerance ?? '0.1') / 1000;
  return { up: of(true), down: of(false) };
}

/** How long the metrics must go on asking for a change. */
export const windowMs = (autoscaler: Autoscaler, isUp: boolean) =>
  1000 * (rulesOf(autoscaler, isUp)?.stabilizationWindowSeconds ?? (isUp ? 0 : 300));

/** The furthest size that one step may reach, and when the next step may be taken. */
export function stepOf(
  autoscaler: Autoscaler,
  current: number,
  isUp: boolean,
): { furthest: number; notBefore: number } {
  const { policies = [], selectPolicy } = rulesOf(autoscaler, isUp) ?? {};
  const after = (seconds: number) => timeOf(autoscaler.status.lastScaleTime) + Math.max(seconds, SYNC_SECONDS) * 1000;
  if (selectPolicy === 'Disabled') return { furthest: current, notBefore: 0 };
  const steps = policies
    .map(({ type, value, periodSeconds }) => ({
      size: type === 'Pods' ? value : Math.ceil((current * value) / 100),
      periodSeconds,
    }))
    .sort((a, b) => a.size - b.size);
  const step = steps.at(selectPolicy === 'Min' ? 0 : -1);
  if (!step) return { furthest: isUp ? Math.max(2 * current, 4) : 0, notBefore: after(0) };
  return { furthest: current + (isUp ? step.size : -step.size), notBefore: after(step.periodSeconds) };
}
