// Runs the expressions of a policy or a webhook against one write.
import { toCel } from '../../../cel/json.ts';
import { evaluateTyped } from '../../../cel/kubernetes.ts';
import type { Inputs } from '../../../cel/meter.ts';
import { clone, own } from '../../../json/json.ts';
import { askerOf, authorize } from '../../auth/authorize.ts';
import { type Authorize, authorizerFor, resourceCheckFor } from '../../expressions/authorizer.ts';
import type { Expression } from '../../expressions/compile.ts';
import { accessTo } from '../../user.ts';
import { aggregate } from '../../validation/errors.ts';
import type { Admission } from '../plugin.ts';
import type { Shown } from './request.ts';

/** For all the match conditions of one policy or webhook. */
const CONDITIONS_BUDGET = 2_500_000;

export const OVER_BUDGET =
  'validation failed due to running out of cost budget, no further validation rules will be run';

export type Result = { readonly value: unknown } | { readonly error: string };

/** What is left for a set of expressions to spend together. */
export interface Budget {
  left: number;
}

/** Each variable is worked out when it is first read. */
export function inputsFrom(variables: Readonly<Record<string, (() => unknown) | undefined>>, outer?: Inputs): Inputs {
  const known = new Map<string, unknown>();
  return {
    variable(name) {
      const compute = own(variables, name);
      if (!compute) return Object.hasOwn(variables, name) ? undefined : outer?.variable(name);
      if (!known.has(name)) known.set(name, compute());
      return known.get(name);
    },
  };
}

/** The variables that every expression has. A draft is copied, because it may yet change and conversions are remembered. */
export function inputsOf(admission: Admission, { request, object, oldObject }: Shown): Inputs {
  const { cluster, handling, resource, subresource } = admission;
  const ask: Authorize = (user, access) => authorize({ ...askerOf(cluster, handling), user }, access);
  const { name = '', namespace = '' } = request as { name?: string; namespace?: string };
  const access = accessTo('', resource.group, resource.info.name, { subresource, namespace, name });
  return inputsFrom({
    object: () => toCel(clone(object)),
    oldObject: () => toCel(oldObject),
    request: () => toCel(request),
    namespaceObject: () => null,
    authorizer: () => authorizerFor(ask, handling.user),
    'authorizer.requestResource': () => resourceCheckFor(ask, handling.user, access),
  });
}

export function evaluate({ program }: Expression, inputs: Inputs, budget: Budget): Result {
  if (typeof program === 'string') return { error: `compilation error: ${program}` };
  const evaluation = evaluateTyped(program, inputs);
  budget.left -= evaluation.cost;
  return evaluation;
}

export const errorOf = ({ source, program }: Expression, error: string) =>
  typeof program === 'string' ? error : `expression '${source}' resulted in error: ${error}`;

/** An expression that could not be evaluated, or that was false. */
export interface Fault {
  readonly message: string;
  readonly expression?: Expression;
}

/** Whether all hold. One that is false outweighs any that cannot be evaluated. */
export function testConditions(conditions: readonly Expression[], inputs: Inputs): boolean | Fault {
  const budget = { left: CONDITIONS_BUDGET };
  const faults: Fault[] = [];
  let isFalse = false;
  for (const expression of conditions) {
    const result = evaluate(expression, inputs, budget);
    if (budget.left < 0) return { message: OVER_BUDGET, expression };
    if ('error' in result) faults.push({ message: errorOf(expression, result.error), expression });
    else isFalse ||= result.value === false;
  }
  if (isFalse || faults.length === 0) return !isFalse;
  return { ...faults[0], message: aggregate(faults.map(({ message }) => message)) };
}
