// Selector values were not always checked. An object stored before they were must stay updatable.
import type { core, meta } from '../../generated/types.ts';
import type { Context } from '../../strategy.ts';
import { hasMalformedValues, validateLabelSelector } from '../../validation/selector.ts';
import { podAffinityTerms, REQUIRED } from './affinity.ts';
import type { Waivers } from './scope.ts';

const NONE: Waivers = {};
const ALL: Waivers = { uncheckedValues: true, uncheckedNodeValues: true, uncheckedSpreadSelectors: true };

export function waiversFor({ quirks }: Context, old?: core.PodSpec, oldSelector?: meta.LabelSelector | null): Waivers {
  if (quirks.includes('unchecked-selector-values')) return ALL;
  if (!old?.affinity && !old?.topologySpreadConstraints && !oldSelector?.matchExpressions) return NONE;
  const selectors = podAffinityTerms(old?.affinity).flatMap(([term]) => [term.labelSelector, term.namespaceSelector]);
  return {
    uncheckedValues: [oldSelector, ...selectors].some(hasMalformedValues),
    uncheckedNodeValues: old?.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms?.some(hasMalformedValues),
    uncheckedSpreadSelectors: old?.topologySpreadConstraints?.some(
      ({ labelSelector }) => validateLabelSelector(labelSelector, '').length > 0,
    ),
  };
}
