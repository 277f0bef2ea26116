import type { policy } from '../../generated/types.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, invalid, optionalChoice } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { internalForm } from '../internal-form.ts';
import { present } from '../pod-spec/rules.ts';
import { waiversFor } from '../pod-spec/waivers.ts';
import { validateConditions } from './conditions.ts';
import { atMostAll, validateIntOrPercent } from './int-or-percent.ts';
import { validateCounts } from './templated.ts';

type Budget = policy.PodDisruptionBudget;

function validate({ spec }: Budget, context: Context, old?: Budget): FieldError[] {
  const bounds = present(spec, ['minAvailable', 'maxUnavailable']);
  return collect(
    bounds.length > 1 &&
      invalid(
        'spec',
        internalForm('policy.v1.PodDisruptionBudgetSpec', spec),
        'minAvailable and maxUnavailable cannot be both set',
      ),
    bounds.flatMap((key) => [
      ...validateIntOrPercent(`spec.${key}`, spec[key]),
      ...atMostAll(`spec.${key}`, spec[key]),
    ]),
    validateLabelSelector(spec.selector, 'spec.selector', waiversFor(context, undefined, old?.spec.selector)),
    optionalChoice('spec.unhealthyPodEvictionPolicy', spec.unhealthyPodEvictionPolicy, [
      'AlwaysAllow',
      'IfHealthyBudget',
    ]),
  );
}

export const podDisruptionBudget = defineKind<Budget>({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  unconditionalUpdate: false,
  generationFollows: ({ spec }) => spec,
  validate,
  validateUpdate: (object, old, context) => validate(object, context, old),
  subresources: {
    status: {
      validateUpdate: ({ status }) => [
        ...validateConditions(status.conditions, 'status.conditions'),
        ...validateCounts(status, 'disruptionsAllowed', 'currentHealthy', 'desiredHealthy', 'expectedPods'),
      ],
    },
  },
  columns: [
    NAME_COLUMN,
    { name: 'Min Available', cell: ({ spec }) => `${spec.minAvailable ?? 'N/A'}` },
    { name: 'Max Unavailable', cell: ({ spec }) => `${spec.maxUnavailable ?? 'N/A'}` },
    { name: 'Allowed Disruptions', type: 'integer', cell: ({ status }) => status.disruptionsAllowed },
    AGE_COLUMN,
  ],
});
