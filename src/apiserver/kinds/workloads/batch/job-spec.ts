// A Job's spec, which a CronJob holds too.
import type { batch } from '../../../generated/types.ts';
import { type FieldError, invalid, nonNegative, oneOf, required, tooLong } from '../../../validation/errors.ts';
import { collect } from '../../../validation/lists.ts';
import { setPodSpecDefaults } from '../../pod-spec/defaults.ts';
import { present } from '../../pod-spec/rules.ts';
import type { Waivers } from '../../pod-spec/scope.ts';
import { validatePodTemplate } from '../../pod-spec/validate.ts';
import { warnOnPod } from '../../pod-spec/warnings.ts';
import { validateDomainPath } from '../../rules.ts';
import { validatePolicies } from './job-policies.ts';

const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'ttlSecondsAfterFinished',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
] as const;
const MANY_INDEXES = 100_000;
const SOME_INDEXES = 10_000;

export function setJobSpecDefaults({ template, podFailurePolicy }: batch.JobSpec): void {
  setPodSpecDefaults(template.spec);
  for (const rule of podFailurePolicy?.rules ?? [])
    for (const pattern of rule.onPodConditions ?? []) pattern.status ||= 'True';
}

const validateManagedBy = (managedBy: string, field: string) =>
  collect(validateDomainPath(managedBy, field), managedBy.length > 63 && tooLong(field, 63));

function validateIndexed(spec: batch.JobSpec, field: string): FieldError[] {
  const { completions, maxFailedIndexes: maxFailed, backoffLimitPerIndex } = spec;
  const isHuge = (completions ?? 0) > MANY_INDEXES && backoffLimitPerIndex !== undefined;
  const atMost = (key: 'parallelism' | 'maxFailedIndexes', limit: number, when = '') =>
    (spec[key] ?? 0) > limit && invalid(`${field}.${key}`, spec[key], `must be less than or equal to ${limit}${when}`);
  const whenHuge = ` when completions are above ${MANY_INDEXES} and used with backoff limit per index`;
  return collect(
    completions === undefined && required(`${field}.completions`, 'when completion mode is Indexed'),
    atMost('parallelism', MANY_INDEXES, ' when completion mode is Indexed'),
    maxFailed !== undefined &&
      maxFailed > (completions ?? maxFailed) &&
      invalid(`${field}.maxFailedIndexes`, maxFailed, 'must be less than or equal to completions'),
    atMost('maxFailedIndexes', MANY_INDEXES),
    isHuge &&
      maxFailed === undefined &&
      required(`${field}.maxFailedIndexes`, `must be specified when completions is above ${MANY_INDEXES}`),
    isHuge &&
      collect(atMost('parallelism', SOME_INDEXES, whenHuge), atMost('maxFailedIndexes', SOME_INDEXES, whenHuge)),
  );
}

function validateRestartPolicy({ template, podFailurePolicy }: batch.JobSpec, field: string) {
  const { restartPolicy } = template.spec;
  if (restartPolicy === 'Always') return required(field, 'valid values: "OnFailure", "Never"');
  if (restartPolicy === 'OnFailure' && podFailurePolicy)
    return invalid(field, restartPolicy, 'only "Never" is supported when podFailurePolicy is specified');
  return oneOf(field, restartPolicy, ['OnFailure', 'Never']);
}

export function validateJobSpec(spec: batch.JobSpec, field: string, waivers: Waivers): FieldError[] {
  const { completionMode = 'NonIndexed', managedBy } = spec;
  return collect(
    COUNTS.flatMap((key) => nonNegative(`${field}.${key}`, spec[key])),
    spec.maxFailedIndexes !== undefined &&
      spec.backoffLimitPerIndex === undefined &&
      required(`${field}.backoffLimitPerIndex`, 'when maxFailedIndexes is specified'),
    managedBy !== undefined && validateManagedBy(managedBy, `${field}.managedBy`),
    oneOf(`${field}.completionMode`, completionMode, ['NonIndexed', 'Indexed']),
    completionMode === 'Indexed'
      ? validateIndexed(spec, field)
      : completionMode === 'NonIndexed' &&
          present(spec, ['backoffLimitPerIndex', 'maxFailedIndexes']).map((key) =>
            invalid(`${field}.${key}`, spec[key], 'requires indexed completion mode'),
          ),
    validatePolicies(spec, field),
    validatePodTemplate(spec.template, `${field}.template`, waivers),
    validateRestartPolicy(spec, `${field}.template.spec.restartPolicy`),
  );
}

export function warnOnJobSpec(
  { completionMode, completions = 0, parallelism = 0, template }: batch.JobSpec,
  field: string,
): string[] {
  return collect<string>(
    completionMode === 'Indexed' &&
      completions > MANY_INDEXES &&
      parallelism > SOME_INDEXES &&
      `${field}: In Indexed Jobs with a number of completions higher than 10^5 and a parallelism higher than 10^4, Kubernetes might not be able to track completedIndexes when a big number of indexes fail`,
    warnOnPod(template, `${field}.template.`),
  );
}
