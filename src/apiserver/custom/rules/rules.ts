// Holds an object to the CEL rules in its schema.
import type { Json } from '../../../json/json.ts';
import { byteLength } from '../../../go/print.ts';
import { describeAll, duplicate, type FieldError, invalid } from '../../validation/errors.ts';
import { correlate, isUnchanged } from '../schema/list-types.ts';
import { anywhere, eachChild, fieldPath, type Props, rulesOf, shownPath } from '../schema/props.ts';
import { type CompiledRule, compileRules, resolveFieldPath, type Rule, usesOldSelf } from './compile-rules.ts';
import { evaluateTyped, TOO_COSTLY } from '../../../cel/kubernetes.ts';
import type { Inputs } from '../../../cel/meter.ts';
import { NO_OVERLOAD, Optional } from '../../../cel/values.ts';
import { toValue } from './schema-values.ts';

/** For all the rules of one write. */
const BUDGET = 10_000_000;
const MAX_MESSAGE_BYTES = 5 * 1024;
const NO_FURTHER = 'no further validation rules will be run';

export const hasRules = anywhere((props) => rulesOf(props).length > 0);

export interface RuleOptions {
  readonly isResource: boolean;
  /** The field that the value stands in. */
  readonly path?: string;
  /** Takes each failure that is let pass because the value has not changed. Without it, none is. */
  forgive?(warning: string): void;
}

interface Place {
  readonly props: Props;
  readonly value: Json;
  readonly old: Json | undefined;
  readonly path: string;
  /** Whether it, or the nearest thing around it that has an old value, is as it was. */
  isUnchanged(): boolean;
}

const nameOf = ({ message, rule }: Rule) => (message || rule).trim();

function troubleOf(error: string, rule: Rule): string {
  if (error === TOO_COSTLY) return `'${error}': ${NO_FURTHER} due to call cost exceeds limit for rule: ${nameOf(rule)}`;
  if (!error.startsWith(NO_OVERLOAD)) return `${error} evaluating rule: ${nameOf(rule)}`;
  return `'${error}': call arguments did not match a supported operator, function or macro signature for rule: ${nameOf(rule)}`;
}

function messageOf({ rule, message }: CompiledRule, inputs: Inputs): string {
  const outcome = typeof message === 'object' ? evaluateTyped(message, inputs) : undefined;
  const text = outcome && 'value' in outcome ? String(outcome.value).trim() : '';
  if (text && !text.includes('\n') && byteLength(text) <= MAX_MESSAGE_BYTES) return text;
  return rule.message ? nameOf(rule) : `failed rule: ${nameOf(rule)}`;
}

function failureOf({ props, path }: Place, rule: Rule, detail: string): FieldError {
  const inner = resolveFieldPath(props, rule.fieldPath ?? '');
  const field = shownPath(typeof inner === 'string' || !inner.path ? path : fieldPath(path, inner.path));
  const type = (rule.reason ?? 'FieldValueInvalid') as FieldError['type'];
  if (type === 'FieldValueDuplicate') return duplicate(field, props.type ?? '');
  return type === 'FieldValueInvalid' ? invalid(field, props.type ?? '', detail) : { type, field, detail };
}

export function validateRules(
  schema: Props,
  root: Json,
  oldRoot: Json | undefined,
  options: RuleOptions,
): FieldError[] {
  const errors: FieldError[] = [];
  const [known, knownBare] = [new Map<Json, unknown>(), new Map<Json, unknown>()];
  let budget = BUDGET;

  function apply(place: Place, compiled: CompiledRule, self: unknown, oldSelf: unknown): void {
    const { rule, test } = compiled;
    const trouble = (detail: string) =>
      void errors.push(invalid(shownPath(place.path), place.props.type ?? '', detail));
    if (typeof test === 'string') return trouble(`rule compile error: ${test}`);
    const isTransition = usesOldSelf(test);
    if (isTransition && oldSelf === undefined && !rule.optionalOldSelf) return;
    const old = rule.optionalOldSelf ? new Optional(oldSelf) : oldSelf;
    const inputs = { variable: (name: string) => (name === 'self' ? self : old) };
    const outcome = evaluateTyped(test, inputs);
    budget -= outcome.cost;
    if (budget < 0) return trouble(`validation failed due to running out of cost budget, ${NO_FURTHER}`);
    if ('error' in outcome) {
      if (outcome.error === TOO_COSTLY) budget = -1;
      return trouble(troubleOf(outcome.error, rule));
    }
    if (outcome.value === true) return;
    const failure = failureOf(place, rule, messageOf(compiled, inputs));
    if (!isTransition && options.forgive && place.isUnchanged()) options.forgive(describeAll([failure]));
    else errors.push(failure);
  }

  function visit(place: Place, isResource: boolean): void {
    const { props, value, old } = place;
    if (value === null || !hasRules(props)) return;
    for (const compiled of rulesOf(props).length > 0 ? (compileRules(props, isResource) ?? []) : []) {
      // Inside an optional, the real server loses the schema of an object or a list, so that a time in it stays text.
      const isBare = compiled.rule.optionalOldSelf && typeof old === 'object';
      const oldSelf =
        old == null
          ? undefined
          : isBare
            ? toValue(undefined, old, false, knownBare)
            : toValue(props, old, isResource, known);
      if (budget >= 0 && compiled.rule.rule.trim())
        apply(place, compiled, toValue(props, value, isResource, known), oldSelf);
    }
    const oldOf = correlate(props, value, old);
    eachChild(props, value, place.path, (child, item, path, key) => {
      const before = oldOf(key);
      const same = () => (before === undefined ? place.isUnchanged() : isUnchanged(child, item, before));
      visit(
        { props: child, value: item, old: before, path, isUnchanged: same },
        child['x-kubernetes-embedded-resource'] === true,
      );
    });
  }

  const same = () => isUnchanged(schema, root, oldRoot);
  visit({ props: schema, value: root, old: oldRoot, path: options.path ?? '', isUnchanged: same }, options.isResource);
  return errors;
}
