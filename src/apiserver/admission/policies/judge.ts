// One policy's verdict on one write, with one set of parameters.
import { toCel } from '../../../cel/json.ts';
import type { Inputs } from '../../../cel/meter.ts';
import { Failure } from '../../../cel/values.ts';
import { byteLength, quote } from '../../../go/print.ts';
import { type CompiledPolicy, compilePolicy } from '../../expressions/compile.ts';
import type { admissionregistration } from '../../generated/types.ts';
import type { KubeObject } from '../../object.ts';
import {
  type Budget,
  errorOf,
  evaluate,
  type Fault,
  inputsFrom,
  OVER_BUDGET,
  type Result,
  testConditions,
} from '../matching/evaluate.ts';

export type Policy = admissionregistration.ValidatingAdmissionPolicy;

export interface Violation extends Fault {
  /** Of a validation that is false. */
  readonly reason?: string;
  /** It refuses the write whatever the binding's actions are. */
  readonly isFatal?: boolean;
}

const BUDGET = 10_000_000;
const MAX_MESSAGE_BYTES = 5 * 1024;

/** `variables`. Each is evaluated when it is first read, so one that would fail is harmless until then. */
class Variables extends Map<string, unknown> {
  readonly #compute: (name: string) => Result | undefined;
  readonly #known = new Map<string, Result | undefined>();

  constructor(compute: (name: string) => Result | undefined) {
    super();
    this.#compute = compute;
  }

  override get(name: string): unknown {
    if (!this.#known.has(name)) {
      // With `dyn`, one could reach itself.
      this.#known.set(name, undefined);
      this.#known.set(name, this.#compute(name));
    }
    const result = this.#known.get(name);
    if (!result || 'value' in result) return result?.value;
    throw new Failure(`composited variable ${quote(name)} fails to evaluate: ${result.error}`);
  }
}

function withVariables({ variables }: CompiledPolicy, outer: Inputs, budget: Budget): Inputs {
  function compute(name: string): Result | undefined {
    const variable = variables.findLast((one) => one.name === name);
    return variable && evaluate(variable, inputs, budget);
  }
  const inputs = inputsFrom({ variables: () => new Variables(compute) }, outer);
  return inputs;
}

/** Only a validation may ask the authorizer. */
const withoutAuthorizer = (inputs: Inputs) =>
  inputsFrom({ authorizer: undefined, 'authorizer.requestResource': undefined }, inputs);

function messageOf(result: Result | undefined, { expression, message }: admissionregistration.Validation): string {
  const text = result && 'value' in result && typeof result.value === 'string' ? result.value.trim() : '';
  if (text && !text.includes('\n') && byteLength(text) <= MAX_MESSAGE_BYTES) return text;
  return message?.trim() || `failed expression: ${expression.trim()}`;
}

function validate({ spec }: Policy, outer: Inputs): Violation[] {
  const compiled = compilePolicy(spec);
  const budget = { left: BUDGET };
  const inputs = withVariables(compiled, outer, budget);
  const forMessages = withVariables(compiled, withoutAuthorizer(outer), budget);
  const violations: Violation[] = [];
  for (const [index, expression] of compiled.validations.entries()) {
    const [result, written] = [evaluate(expression, inputs, budget), spec.validations?.[index]];
    if (budget.left < 0) return [{ message: OVER_BUDGET, expression }];
    if ('error' in result) violations.push({ message: errorOf(expression, result.error), expression });
    else if (result.value !== true && written) {
      const message = messageOf(expression.message && evaluate(expression.message, forMessages, budget), written);
      violations.push({ message, expression, reason: written.reason ?? 'Invalid' });
    }
  }
  return violations;
}

/** There is no audit log, so an annotation shows only if it cannot be evaluated. */
function annotate({ spec }: Policy, outer: Inputs): Violation[] {
  const compiled = compilePolicy(spec);
  const budget = { left: BUDGET };
  const inputs = withVariables(compiled, withoutAuthorizer(outer), budget);
  return compiled.annotations.flatMap((expression) => {
    const result = budget.left < 0 ? undefined : evaluate(expression, inputs, budget);
    return result && 'error' in result
      ? [{ message: errorOf(expression, result.error), expression, isFatal: true }]
      : [];
  });
}

/** Of its metadata, a policy sees neither owners nor field managers. */
function namespaceShown({ metadata, spec, status }: KubeObject) {
  return { metadata: { ...metadata, managedFields: undefined, ownerReferences: undefined }, spec, status };
}

/** Errors are among them even where the failure policy would ignore them. Those have no `reason`. */
export function judge(policy: Policy, shared: Inputs, params: KubeObject | null, namespace?: KubeObject): Violation[] {
  const withParams = inputsFrom({ params: () => toCel(params) }, shared);
  const matches = testConditions(compilePolicy(policy.spec).conditions, withParams);
  if (matches !== true) return matches ? [matches] : [];
  const inputs = inputsFrom({ namespaceObject: () => toCel(namespace ? namespaceShown(namespace) : null) }, withParams);
  return [...validate(policy, inputs), ...annotate(policy, inputs)];
}
