import type { core } from '../../generated/types.ts';
import { duplicate, type FieldError, invalid, oneOf, optionalChoice, required } from '../../validation/errors.ts';
import { collect, each } from '../../validation/lists.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { validateLabelKeys } from './affinity.ts';
import type { Waivers } from './scope.ts';

export function validateSpread(
  constraints: core.TopologySpreadConstraint[],
  field: string,
  waivers: Waivers,
): FieldError[] {
  return each(constraints, field, (constraint, at, index) => {
    const { maxSkew, topologyKey, whenUnsatisfiable, minDomains } = constraint;
    const isRepeated = constraints
      .slice(index + 1)
      .some((later) => later.topologyKey === topologyKey && later.whenUnsatisfiable === whenUnsatisfiable);
    return collect(
      maxSkew <= 0 && invalid(`${at}.maxSkew`, maxSkew, 'must be greater than zero'),
      !topologyKey && required(`${at}.topologyKey`, 'can not be empty'),
      oneOf(`${at}.whenUnsatisfiable`, whenUnsatisfiable, ['DoNotSchedule', 'ScheduleAnyway']),
      isRepeated && duplicate(`${at}.{topologyKey, whenUnsatisfiable}`, `{${topologyKey}, ${whenUnsatisfiable}}`),
      minDomains !== undefined &&
        minDomains <= 0 &&
        invalid(`${at}.minDomains`, minDomains, 'must be greater than zero'),
      minDomains !== undefined &&
        whenUnsatisfiable !== 'DoNotSchedule' &&
        invalid(
          `${at}.minDomains`,
          minDomains,
          `can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${whenUnsatisfiable}`,
        ),
      optionalChoice(`${at}.nodeAffinityPolicy`, constraint.nodeAffinityPolicy, ['Honor', 'Ignore']),
      optionalChoice(`${at}.nodeTaintsPolicy`, constraint.nodeTaintsPolicy, ['Honor', 'Ignore']),
      validateLabelKeys(constraint, at),
      !waivers.uncheckedSpreadSelectors && validateLabelSelector(constraint.labelSelector, `${at}.labelSelector`),
    );
  });
}
