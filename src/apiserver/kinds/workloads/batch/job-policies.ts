// The rules that decide when a Job has failed or succeeded.
import type { batch } from '../../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  invalid,
  nonNegative,
  oneOf,
  optionalChoice,
  required,
  tooMany,
} from '../../../validation/errors.ts';
import { collect, each, optionalName, repeats } from '../../../validation/lists.ts';
import { qualifiedName } from '../../../../go/names.ts';
import { internalForm } from '../../internal-form.ts';
import { invalidField } from '../../pod-spec/rules.ts';
import { lastingContainers } from '../../pod-spec/scope.ts';
import { countIndexes } from './indexes.ts';

const MAX_RULES = 20;

const validateChoice = (field: string, value: string, supported: string[]) =>
  value
    ? oneOf(field, value, supported)
    : required(field, `valid values: [${supported.map((choice) => `"${choice}"`).join(' ')}]`);

function validateExitCodes(
  rule: batch.PodFailurePolicyOnExitCodesRequirement,
  field: string,
  spec: batch.JobSpec,
): FieldError[] {
  const { operator, containerName } = rule;
  const values = rule.values ?? [];
  const isRepeat = repeats<number>();
  return collect(
    validateChoice(`${field}.operator`, operator, ['In', 'NotIn']),
    containerName !== undefined &&
      !lastingContainers(spec.template.spec).some(({ name }) => name === containerName) &&
      invalid(
        `${field}.containerName`,
        containerName,
        'must be one of the container or initContainer names in the pod template',
      ),
    values.length === 0 && invalid(`${field}.values`, rule.values, 'at least one value is required'),
    values.length > 255 && tooMany(`${field}.values`, values.length, 255),
    each(values, `${field}.values`, (code, at) =>
      collect(
        operator === 'In' && code === 0 && invalid(at, code, 'must not be 0 for the In operator'),
        isRepeat(code) && duplicate(at, code),
      ),
    ),
    values.some((code, index) => code < (values[index - 1] ?? code)) &&
      invalid(`${field}.values`, values, 'must be ordered'),
  );
}

function validateFailureRule(
  { action, onExitCodes, onPodConditions }: batch.PodFailurePolicyRule,
  field: string,
  spec: batch.JobSpec,
) {
  return collect(
    action === 'FailIndex' &&
      spec.backoffLimitPerIndex === undefined &&
      invalid(`${field}.action`, action, 'requires the backoffLimitPerIndex to be set'),
    validateChoice(`${field}.action`, action, ['Count', 'FailIndex', 'FailJob', 'Ignore']),
    onExitCodes && validateExitCodes(onExitCodes, `${field}.onExitCodes`, spec),
    onPodConditions &&
      onPodConditions.length > MAX_RULES &&
      tooMany(`${field}.onPodConditions`, onPodConditions.length, MAX_RULES),
    each(onPodConditions, `${field}.onPodConditions`, ({ type, status }, at) =>
      collect(
        optionalName(`${at}.type`, type, qualifiedName),
        validateChoice(`${at}.status`, status, ['False', 'True', 'Unknown']),
      ),
    ),
    onExitCodes &&
      onPodConditions &&
      invalidField(field, 'specifying both OnExitCodes and OnPodConditions is not supported'),
    !onExitCodes &&
      !onPodConditions &&
      invalidField(field, 'specifying one of OnExitCodes and OnPodConditions is required'),
  );
}

function validateSuccessRule(
  { succeededCount: count, succeededIndexes: indexes }: batch.SuccessPolicyRule,
  field: string,
  completions = 0,
) {
  const listed = indexes === undefined ? undefined : countIndexes(indexes, completions);
  const exceeds = (limit: number, what: string) =>
    count !== undefined &&
    count > limit &&
    invalid(`${field}.succeededCount`, count, `must be less than or equal to ${limit} (the number of ${what})`);
  return collect(
    count === undefined &&
      indexes === undefined &&
      required(field, 'at least one of succeededCount or succeededIndexes must be specified'),
    typeof listed === 'string' &&
      invalid(`${field}.succeededIndexes`, indexes, `error parsing succeededIndexes: ${listed}`),
    nonNegative(`${field}.succeededCount`, count),
    exceeds(completions, 'specified completions'),
    listed !== undefined && exceeds(Number(listed) || 0, 'indexes in the specified succeededIndexes field'),
  );
}

function validateSuccessPolicy(policy: batch.SuccessPolicy, field: string, spec: batch.JobSpec): FieldError[] {
  if (spec.completionMode !== 'Indexed')
    return [invalid(field, internalForm('batch.v1.SuccessPolicy', policy), 'requires indexed completion mode')];
  const rules = policy.rules ?? [];
  return collect(
    rules.length === 0 &&
      required(`${field}.rules`, 'at least one rules must be specified when the successPolicy is specified'),
    rules.length > MAX_RULES && tooMany(`${field}.rules`, rules.length, MAX_RULES),
    each(rules, `${field}.rules`, (rule, at) => validateSuccessRule(rule, at, spec.completions)),
  );
}

export function validatePolicies(spec: batch.JobSpec, field: string): FieldError[] {
  const { podFailurePolicy, successPolicy } = spec;
  const rules = podFailurePolicy?.rules ?? [];
  return collect(
    rules.length > MAX_RULES && tooMany(`${field}.podFailurePolicy.rules`, rules.length, MAX_RULES),
    each(rules, `${field}.podFailurePolicy.rules`, (rule, at) => validateFailureRule(rule, at, spec)),
    successPolicy && validateSuccessPolicy(successPolicy, `${field}.successPolicy`, spec),
    optionalChoice(
      `${field}.podReplacementPolicy`,
      spec.podReplacementPolicy,
      podFailurePolicy ? ['Failed'] : ['Failed', 'TerminatingOrFailed'],
    ),
  );
}
