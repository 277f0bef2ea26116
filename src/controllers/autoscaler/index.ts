// Scales a workload to what its pods use. A real autoscaler remembers its recent recommendations. This one notes, as
// the time of its AbleToScale condition, since when they have all pointed the same way.
import type { autoscaling, autoscalingV2 } from '../../apiserver/generated/types.ts';
import { matchesLabels, parseLabelSelector, timestamp } from '../../apiserver/index.ts';
import { conditionOf, statusText, withCondition } from '../base/conditions.ts';
import { type Controller, NOTHING, untilFirst } from '../base/controller.ts';
import { AUTOSCALER, isAbout, keyOfObject, labelOf, POD, timeOf } from '../base/kinds.ts';
import { isActive } from '../base/pods.ts';
import { scaleOf } from '../base/scale.ts';
import type { View } from '../base/view.ts';
import { normal, type PlannedEvent, updateStatus, warning, type Write } from '../base/writes.ts';
import { stepOf, tolerancesOf, windowMs } from './limits.ts';
import { propose } from './metrics.ts';

type Autoscaler = autoscalingV2.HorizontalPodAutoscaler;
type Said = readonly [holds: boolean, reason: string, message: string];

interface Decision {
  readonly replicas: number;
  readonly why?: string;
  readonly metrics?: autoscalingV2.MetricStatus[];
  readonly conditions: Partial<Record<'AbleToScale' | 'ScalingActive' | 'ScalingLimited', Said>>;
  readonly events?: readonly PlannedEvent[];
  readonly looksAgainAt?: number;
}

const GOT_SCALE: Said = [true, 'SucceededGetScale', "the HPA controller was able to get the target's current scale"];
const READY: Said = [true, 'ReadyForNewScale', 'recommended size matches current size'];
const HELD_UP: Said = [
  true,
  'ScaleDownStabilized',
  'recent recommendations were higher than current one, applying the highest recent recommendation',
];
const HELD_DOWN: Said = [
  true,
  'ScaleUpStabilized',
  'recent recommendations were lower than current one, applying the lowest recent recommendation',
];

/** Takes the metrics' wish as far as the stabilization window, the bounds and the rate allow. */
function follow(autoscaler: Autoscaler, current: number, wanted: number, now: number): Decision {
  const { minReplicas = 1, maxReplicas } = autoscaler.spec;
  const isUp = wanted > current;
  const { furthest, notBefore } = stepOf(autoscaler, current, isUp);
  const [least, most] = isUp
    ? [minReplicas, Math.min(maxReplicas, furthest)]
    : [Math.max(minReplicas, Math.min(furthest, current)), maxReplicas];
  const bounded = Math.min(Math.max(wanted, least), most);
  const limited = (reason: string, what: string): Said => [true, reason, `the desired replica count is ${what}`];
  let ScalingLimited: Said = [false, 'DesiredWithinRange', 'the desired count is within the acceptable range'];
  if (wanted > most)
    ScalingLimited =
      most === maxReplicas
        ? limited('TooManyReplicas', 'more than the maximum replica count')
        : limited('ScaleUpLimit', 'increasing faster than the maximum scale rate');
  else if (wanted < least)
    ScalingLimited =
      least === minReplicas
        ? limited('TooFewReplicas', 'less than the minimum replica count')
        : limited('ScaleDownLimit', 'decreasing faster than the maximum scale rate');
  if (bounded === current) return { replicas: current, conditions: { AbleToScale: READY, ScalingLimited } };

  const held = isUp ? HELD_DOWN : HELD_UP;
  const able = conditionOf(autoscaler, 'AbleToScale');
  const isHeld = able?.reason === held[1];
  const window = windowMs(autoscaler, isUp);
  const steadyAt = window && timeOf(isHeld ? able.lastTransitionTime : timestamp(now)) + window;
  const looksAgainAt = Math.max(steadyAt, notBefore);
  const conditions = { AbleToScale: window ? held : READY, ScalingLimited };
  return now < looksAgainAt ? { replicas: current, conditions, looksAgainAt } : { replicas: bounded, conditions };
}

function decide(view: View, autoscaler: Autoscaler, scale: autoscaling.Scale, now: number): Decision {
  const { minReplicas = 1, maxReplicas, metrics = [] } = autoscaler.spec;
  const current = scale.spec.replicas ?? 0;
  const inactive = (reason: string, message: string): Decision => ({
    replicas: current,
    conditions: { AbleToScale: GOT_SCALE, ScalingActive: [false, reason, message] },
  });
  if (current === 0)
    return inactive('ScalingDisabled', 'scaling is disabled since the replica count of the target is zero');
  if (current > maxReplicas)
    return { replicas: maxReplicas, why: 'Current number of replicas above Spec.MaxReplicas', conditions: {} };
  if (current < minReplicas)
    return { replicas: minReplicas, why: 'Current number of replicas below Spec.MinReplicas', conditions: {} };
  const requirements = selectorOf(scale);
  if (!requirements) return inactive('InvalidSelector', "the HPA target's scale is missing a selector");

  const pods = view
    .list(POD, autoscaler.metadata.namespace)
    .filter((pod) => isActive(pod) && matchesLabels(requirements, pod.metadata.labels));
  const results = metrics.map((metric) => propose(metric, pods, current, tolerancesOf(autoscaler)));
  const statuses = results.map((result) => ('status' in result ? result.status : { type: '' }));
  const [highest] = results.filter((result) => 'status' in result).sort((a, b) => b.replicas - a.replicas);
  const failure = results.find((result) => 'reason' in result);
  // A metric that cannot be read might have asked for more, so it stops a scale-down.
  if (!highest || (failure && highest.replicas < current)) {
    const { reason = '', message = '' } = failure ?? {};
    const events = [warning(autoscaler, reason, message)];
    return {
      ...inactive(reason, `the HPA was unable to compute the replica count: ${message}`),
      metrics: statuses,
      events,
    };
  }
  const followed = follow(autoscaler, current, highest.replicas, now);
  const ScalingActive: Said = [
    true,
    'ValidMetricFound',
    `the HPA was able to successfully calculate a replica count from ${highest.label}`,
  ];
  const { AbleToScale, ScalingLimited } = followed.conditions;
  const why = followed.replicas > current ? `${highest.label} above target` : 'All metrics below target';
  return { ...followed, why, metrics: statuses, conditions: { AbleToScale, ScalingActive, ScalingLimited } };
}

/** A custom resource's status may hold any text at all. */
function selectorOf({ status }: autoscaling.Scale) {
  try {
    return status.selector ? parseLabelSelector(status.selector) : undefined;
  } catch {
    return undefined;
  }
}

function conditionsAfter({ status }: Autoscaler, said: Decision['conditions'], now: number) {
  let { conditions } = status;
  for (const [type, [holds, reason, message]] of Object.entries(said)) {
    const startsWait = reason.endsWith('Stabilized') && conditionOf({ status }, type)?.reason !== reason;
    conditions = withCondition(conditions, { type, status: statusText(holds), reason, message }, now).map((one) =>
      startsWait && one.type === type ? { ...one, lastTransitionTime: timestamp(now) } : one,
    );
  }
  return conditions;
}

export const autoscalerController: Controller = {
  component: 'horizontal-pod-autoscaler',
  // Its target may be of any kind.
  watches: 'everything',
  keysFor(change, view) {
    const { object, ref } = change;
    if (isAbout(change, AUTOSCALER)) return [keyOfObject(object)];
    const isConcerned = ({ spec }: Autoscaler) => isAbout(change, POD) || spec.scaleTargetRef.name === ref.name;
    return ref.namespace ? view.list(AUTOSCALER, ref.namespace).filter(isConcerned).map(keyOfObject) : [];
  },
  reconcile(view, key, now) {
    const autoscaler = view.get(AUTOSCALER, key);
    if (!autoscaler) return NOTHING;
    const { metadata, spec, status: old } = autoscaler;
    const found = scaleOf(view, metadata.namespace, spec.scaleTargetRef);
    if (typeof found === 'string') {
      const AbleToScale: Said = [
        false,
        'FailedGetScale',
        `the HPA controller was unable to get the target's current scale: ${found}`,
      ];
      const status = { ...old, conditions: conditionsAfter(autoscaler, { AbleToScale }, now) };
      return {
        writes: updateStatus(
          autoscaler,
          status,
          `${labelOf(autoscaler)} cannot find its target.`,
          warning(autoscaler, 'FailedGetScale', found),
        ),
      };
    }

    const { scale, apiVersion } = found;
    const { replicas, why, metrics, conditions, events = [], looksAgainAt } = decide(view, autoscaler, scale, now);
    const current = scale.spec.replicas ?? 0;
    const isRescaling = replicas !== current;
    const rescaled: Said = [
      true,
      'SucceededRescale',
      `the HPA controller was able to update the target scale to ${replicas}`,
    ];
    const status = {
      ...old,
      currentReplicas: current || undefined,
      desiredReplicas: replicas,
      currentMetrics: metrics ?? null,
      lastScaleTime: isRescaling ? timestamp(now) : old.lastScaleTime,
      conditions: conditionsAfter(autoscaler, isRescaling ? { ...conditions, AbleToScale: rescaled } : conditions, now),
    };
    const rescale: Write = {
      verb: 'put',
      target: { ...spec.scaleTargetRef, apiVersion, namespace: metadata.namespace },
      subresource: 'scale',
      body: { ...scale, spec: { replicas } },
      note: `${labelOf(autoscaler)} scales its target from ${current} to ${replicas}: ${why}.`,
      events: [normal(autoscaler, 'SuccessfulRescale', `New size: ${replicas}; reason: ${why}`)],
      eventIfRefused: warning(autoscaler, 'FailedRescale', `New size: ${replicas}; reason: ${why}; error: `),
    };
    return {
      writes: [
        ...(isRescaling ? [rescale] : []),
        ...updateStatus(autoscaler, status, `${labelOf(autoscaler)} wants ${replicas}.`, ...events),
      ],
      requeueAfter: untilFirst(now, [looksAgainAt]),
    };
  },
};
