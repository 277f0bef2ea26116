// What webhooks, policies and bindings share: rules, selectors and conditions that say which requests they are for.
import { pathSegment, qualifiedName } from '../../../go/names.ts';
import type { Expression } from '../../expressions/compile.ts';
import type { admissionregistration } from '../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  invalid,
  invalidIf,
  oneOf,
  optionalChoice,
  required,
  tooMany,
} from '../../validation/errors.ts';
import { collect, each, repeats, requiredName } from '../../validation/lists.ts';
import { validateLabelSelector } from '../../validation/selector.ts';

type MatchResources = admissionregistration.MatchResources;
type Selectors = Pick<MatchResources, 'matchPolicy' | 'namespaceSelector' | 'objectSelector'>;

export const API_VERSION = 'admissionregistration.k8s.io/v1';
export const FAILURE_POLICIES = ['Fail', 'Ignore'];
export const MATCH_POLICIES = ['Equivalent', 'Exact'];
const MAX_CONDITIONS = 64;

export function setMatchDefaults(draft: Selectors, rules: admissionregistration.Rule[] = []): void {
  draft.matchPolicy ??= 'Equivalent';
  draft.namespaceSelector ??= {};
  draft.objectSelector ??= {};
  for (const rule of rules) rule.scope ??= '*';
}

export function setResourceDefaults(draft: MatchResources | undefined): void {
  if (draft) setMatchDefaults(draft, [...(draft.resourceRules ?? []), ...(draft.excludeResourceRules ?? [])]);
}

function validateChoices(values: string[] | undefined, field: string, noun: string): FieldError[] {
  if (!values?.length) return [required(field)];
  const isRedundant = values.length > 1 && values.includes('*');
  return collect(isRedundant && invalid(field, values, `if '*' is present, must not specify other ${noun}`));
}

/** A wildcard may not be followed by what it covers. */
function validateResources(resources: string[] = [], field: string): FieldError[] {
  const covered = (name: string, index: number) => {
    const [resource, ...rest] = name.split('/');
    const wildcards = rest.length > 0 ? [`${resource}/*`, `*/${rest.join('/')}`] : [];
    return wildcards.filter((wildcard) => resources.slice(0, index).includes(wildcard));
  };
  const lastPlain = resources.findLast((name) => name && !name.includes('/'));
  return collect(
    resources.length === 0 && required(field),
    each(resources, field, (name, at, index) =>
      name
        ? covered(name, index).map((all) => invalid(at, name, `if '${all}' is present, must not specify ${name}`))
        : required(at),
    ),
    resources.length > 1 &&
      resources.includes('*/*') &&
      invalid(field, resources, "if '*/*' is present, must not specify other resources"),
    resources.includes('*') &&
      lastPlain !== '*' &&
      invalid(field, resources, "if '*' is present, must not specify other resources without subresources"),
  );
}

export function validateRule(rule: admissionregistration.RuleWithOperations, field: string): FieldError[] {
  return collect(
    validateChoices(rule.operations, `${field}.operations`, 'operations'),
    each(rule.operations, `${field}.operations`, (name, at) =>
      oneOf(at, name, ['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE']),
    ),
    validateChoices(rule.apiGroups, `${field}.apiGroups`, 'API groups'),
    validateChoices(rule.apiVersions, `${field}.apiVersions`, 'API versions'),
    each(rule.apiVersions, `${field}.apiVersions`, (version, at) => !version && required(at)),
    validateResources(rule.resources, `${field}.resources`),
    optionalChoice(`${field}.scope`, rule.scope, ['*', 'Cluster', 'Namespaced']),
  );
}

function validateNamedRule(rule: admissionregistration.NamedRuleWithOperations, field: string): FieldError[] {
  const isRepeat = repeats();
  return collect(
    each(rule.resourceNames, `${field}.resourceNames`, (name, at) =>
      collect(invalidIf(at, name, pathSegment(name)), isRepeat(name) && duplicate(at, name)),
    ),
    validateRule(rule, field),
  );
}

export function validateMatchResources(match: MatchResources, field: string): FieldError[] {
  return collect(
    optionalChoice(`${field}.matchPolicy`, match.matchPolicy, MATCH_POLICIES),
    validateLabelSelector(match.namespaceSelector, `${field}.namespaceSelector`),
    validateLabelSelector(match.objectSelector, `${field}.objectSelector`),
    each(match.resourceRules, `${field}.resourceRules`, validateNamedRule),
    each(match.excludeResourceRules, `${field}.excludeResourceRules`, validateNamedRule),
  );
}

/** `ifBlank` is the detail of the error for an expression that is only spaces. */
export function validateExpression({ source, field, program }: Expression, ifBlank: string): FieldError[] {
  if (!source.trim()) return [required(field, ifBlank)];
  return typeof program === 'string' ? [invalid(field, source, program)] : [];
}

export function validateMatchConditions(
  conditions: readonly admissionregistration.MatchCondition[] = [],
  compiled: readonly Expression[],
  field: string,
): FieldError[] {
  const isRepeat = repeats();
  return collect(
    conditions.length > MAX_CONDITIONS && tooMany(field, conditions.length, MAX_CONDITIONS),
    each(conditions, field, ({ name }, at, index) =>
      collect(
        compiled[index] && validateExpression(compiled[index], ''),
        requiredName(`${at}.name`, name, qualifiedName),
        name && isRepeat(name) && duplicate(`${at}.name`, name),
      ),
    ),
  );
}
