// A schema's CEL rules must compile, and their worst case must fit a budget.
import { type CompiledRule, compileRules, resolveFieldPath, usesOldSelf } from '../../custom/rules/compile-rules.ts';
import { hasRules } from '../../custom/rules/rules.ts';
import { leastBytes } from '../../custom/rules/schema-types.ts';
import { childrenOf, type Props, rulesOf } from '../../custom/schema/props.ts';
import { MAX_BODY_BYTES } from '../../http.ts';
import { type FieldError, forbidden, invalid, oneOf, required } from '../../validation/errors.ts';
import { internalForm } from './internal-form.ts';

const REASONS = ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired'];
const RULE_LIMIT = 10_000_000;
const SCHEMA_LIMIT = 100_000_000;
const CULPRITS_NAMED = 4;

const ruleField = (field: string, index: number) => `${field}.x-kubernetes-validations[${index}]`;
const isBlank = (text: string | undefined) => text?.trim() === '';
const hasBreaks = (text: string | undefined) => /[\n\r]/.test(text?.trim() ?? '');

export function validateRuleFields(props: Props, field: string): FieldError[] {
  return rulesOf(props).flatMap(({ rule, message, messageExpression, reason, fieldPath }, index) => {
    const [errors, at] = [[] as FieldError[], ruleField(field, index)];
    if (isBlank(rule)) errors.push(required(`${at}.rule`, 'rule is not specified'));
    else if (isBlank(message)) errors.push(invalid(`${at}.message`, message, 'must be non-empty if specified'));
    else if (hasBreaks(message)) errors.push(invalid(`${at}.message`, message, 'must not contain line breaks'));
    else if (hasBreaks(rule) && !message)
      errors.push(required(`${at}.message`, 'message must be specified if rule contains line breaks'));
    if (isBlank(messageExpression))
      errors.push(required(`${at}.messageExpression`, 'messageExpression must be non-empty if specified'));
    if (reason !== undefined) errors.push(...oneOf(`${at}.reason`, reason, REASONS));
    const complaints = [
      isBlank(fieldPath) && 'must be non-empty if specified',
      hasBreaks(fieldPath) && 'must not contain line breaks',
      fieldPath && typeof resolveFieldPath(props, fieldPath) === 'string' && 'must be a valid path',
    ];
    return [
      ...errors,
      ...complaints.flatMap((complaint) => (complaint ? [invalid(`${at}.fieldPath`, fieldPath, complaint)] : [])),
    ];
  });
}

function overBudget(field: string, what: string, cost: number, limit: number): FieldError[] {
  if (cost <= limit) return [];
  const ratio = cost / limit;
  const factor = ratio > 100 ? 'more than 100' : ratio.toFixed(ratio < 1.5 ? 6 : 1);
  const advice =
    'try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared';
  return [forbidden(field, `${what} exceeds budget by factor of ${factor}x (${advice})`)];
}

interface Place {
  readonly props: Props;
  readonly field: string;
  /** How often the value can occur in one object, if the lists and maps around it all have limits. */
  readonly occurrences: number | undefined;
  /** The outermost list around it whose items cannot be matched with their old selves. */
  readonly unmatched: string | undefined;
}

function placesUnder({ props, field, occurrences, unmatched }: Place): Place[] {
  const isMap = props.type === 'object' && props.additionalProperties !== undefined;
  const limit = props.type === 'array' ? props.maxItems : isMap ? props.maxProperties : 1;
  const hasKnownMapType = ['granular', 'atomic'].includes(props['x-kubernetes-map-type'] ?? 'granular');
  return childrenOf(props).map(({ props: child, step, role }) => {
    const isMatched =
      role === 'items' ? props['x-kubernetes-list-type'] === 'map' : role !== 'property' || hasKnownMapType;
    return {
      props: child,
      field: field + step,
      occurrences: occurrences === undefined || limit === undefined ? undefined : occurrences * Number(limit),
      unmatched: unmatched ?? (isMatched ? undefined : field),
    };
  });
}

/** Only the rules of schemas that are sound are compiled. */
export function validateCompiledRules(
  root: Props,
  rootField: string,
  isSound: (props: Props) => boolean,
): FieldError[] {
  const errors: FieldError[] = [];
  const costs: { field: string; cost: number }[] = [];

  function charge(field: string, what: string, cost: number): void {
    costs.push({ field, cost });
    errors.push(...overBudget(field, `estimated ${what} cost`, cost, RULE_LIMIT));
  }

  function check({ rule, test, message }: CompiledRule, at: string, { props, occurrences, unmatched }: Place): void {
    const refuse = (key: string, why: string) =>
      errors.push(invalid(`${at}.${key}`, internalForm('ValidationRule', rule), why));
    const times = occurrences ?? Math.floor(MAX_BODY_BYTES / (leastBytes(props) + 1));
    if (typeof test === 'string') refuse('rule', test);
    else charge(`${at}.rule`, 'rule', test.cost * times);
    if (typeof message === 'string') refuse('messageExpression', message);
    else if (message) charge(`${at}.messageExpression`, 'messageExpression', message.cost);
    const isTransition = typeof test !== 'string' && usesOldSelf(test);
    if (isTransition && unmatched) {
      errors.push(
        invalid(
          `${at}.rule`,
          rule.rule,
          `oldSelf cannot be used on the uncorrelatable portion of the schema within ${unmatched}`,
        ),
      );
    } else if (!isTransition && rule.optionalOldSelf !== undefined) {
      errors.push(
        invalid(`${at}.optionalOldSelf`, rule.optionalOldSelf, 'may not be set if oldSelf is not used in rule'),
      );
    }
  }

  function visit(place: Place): void {
    const { props, field } = place;
    if (!hasRules(props)) return;
    placesUnder(place).forEach(visit);
    if (rulesOf(props).length === 0 || !isSound(props)) return;
    const compiled = compileRules(props, props === root || props['x-kubernetes-embedded-resource'] === true);
    compiled?.forEach((rule, index) => check(rule, ruleField(field, index), place));
    const detail =
      'internal error: failed to construct type information for x-kubernetes-validations rules: unable to convert structural schema to CEL declarations';
    if (!compiled) errors.push({ type: 'InternalError', field: `${field}.x-kubernetes-validations`, detail });
  }

  visit({ props: root, field: rootField, occurrences: 1, unmatched: undefined });
  const total = costs.reduce((sum, { cost }) => sum + cost, 0);
  if (total <= SCHEMA_LIMIT) return errors;
  const culprits = costs.filter(({ cost }) => cost >= SCHEMA_LIMIT / 100).sort((a, b) => b.cost - a.cost);
  const blame = 'contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema';
  return [
    ...errors,
    ...culprits.slice(0, CULPRITS_NAMED).map(({ field }) => forbidden(field, blame)),
    ...overBudget(
      rootField,
      'x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema',
      total,
      SCHEMA_LIMIT,
    ),
  ];
}
