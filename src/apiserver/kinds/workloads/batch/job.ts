import { dnsLabel } from '../../../../go/names.ts';
import { compareStrings, MAX_INT32 } from '../../../../go/print.ts';
import { equal } from '../../../../json/json.ts';
import type { batch, core } from '../../../generated/types.ts';
import { isEmptyAt, textAt, valueAt } from '../../../paths.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../../strategy.ts';
import { type FieldError, immutable, invalid, required } from '../../../validation/errors.ts';
import { collect } from '../../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { validateLabelSelector } from '../../../validation/selector.ts';
import { internalForm } from '../../internal-form.ts';
import { dropGatedFields } from '../../pod-spec/defaults.ts';
import {
  CONTAINER_COLUMNS,
  isUsableSelector,
  onNewGeneration,
  SELECTOR_COLUMN,
  TEMPLATE_HOOKS,
  validateTemplateLabels,
  waiversOf,
  warnOnName,
} from '../templated.ts';
import { selectsLabels } from '../../../selectors/labels.ts';
import { setJobSpecDefaults, validateJobSpec, warnOnJobSpec } from './job-spec.ts';
import { hasCondition, validateJobStatus } from './job-status.ts';

const UID_LABEL = 'batch.kubernetes.io/controller-uid';

const generatedLabels = ({ metadata: { name = '', uid = '' } }: batch.Job) => ({
  'controller-uid': uid,
  'job-name': name,
  [UID_LABEL]: uid,
  'batch.kubernetes.io/job-name': name,
});

function setDefaults({ metadata, spec }: batch.Job): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  metadata.labels ??= spec.template.metadata.labels;
  setJobSpecDefaults(spec);
}

const sortedByKey = (labels: Record<string, string>) =>
  Object.fromEntries(Object.entries(labels).sort(([a], [b]) => compareStrings(a, b)));

/** In Go, labels that were defaulted from the template share its map, unless generating a name has copied the Job. */
const sharesLabels = ({ metadata, spec }: batch.Job, { sent }: Context) =>
  textAt(sent, 'metadata.name') !== '' &&
  (!valueAt(sent, 'metadata.labels') || isEmptyAt(sent, 'metadata.labels')) &&
  equal(metadata.labels, spec.template.metadata.labels);

function generateSelector(draft: batch.Job, context: Context): void {
  const { metadata, spec } = draft;
  const { metadata: pod } = spec.template;
  const isShared = pod.labels && sharesLabels(draft, context);
  pod.labels = sortedByKey({ ...generatedLabels(draft), ...pod.labels });
  if (isShared) metadata.labels = pod.labels;

  spec.selector = {
    ...spec.selector,
    matchLabels: sortedByKey({ [UID_LABEL]: metadata.uid ?? '', ...spec.selector?.matchLabels }),
  };
}

function validateGenerated(job: batch.Job): FieldError[] {
  const { manualSelector, selector, template } = job.spec;
  if (manualSelector || !selector) return [];
  const { labels } = template.metadata;
  const expected = generatedLabels(job);
  return collect(
    ...Object.entries(expected).map(([key, value]) => {
      const [field, detail] = [`spec.template.metadata.labels[${key}]`, `must be '${value}'`];
      return labels?.[key] === undefined
        ? required(field, detail)
        : labels[key] !== value && invalid(field, labels, detail);
    }),
    isUsableSelector(selector) &&
      !selectsLabels(selector, expected) &&
      invalid('spec.selector', selector, '`selector` not auto-generated'),
  );
}

function validateSpec({ spec }: batch.Job, context: Context, old?: batch.Job): FieldError[] {
  const { selector, template } = spec;
  const waivers = waiversOf(context, old);
  return collect(
    validateJobSpec(spec, 'spec', waivers),
    selector ? validateLabelSelector(selector, 'spec.selector', waivers) : required('spec.selector'),
    isUsableSelector(selector) && validateTemplateLabels(selector, template),
  );
}

function validate(job: batch.Job, context: Context, old?: batch.Job): FieldError[] {
  const { metadata, spec } = job;
  const lastHostname = `${metadata.name ?? ''}-${(spec.completions ?? 0) - 1}`;
  return collect(
    validateMetadata(metadata),
    validateGenerated(job),
    validateSpec(job, context, old),
    spec.completionMode === 'Indexed' &&
      (spec.completions ?? 0) > 0 &&
      dnsLabel(lastHostname).length > 0 &&
      invalid(
        'metadata.name',
        metadata.name ?? '',
        `will not able to create pod with invalid DNS label: ${lastHostname}`,
      ),
  );
}

function validateCompletions(spec: batch.JobSpec, old: batch.JobSpec) {
  const { completions, parallelism, completionMode } = spec;
  if (completionMode !== 'Indexed') return immutable('spec.completions', completions, old.completions);
  const isChanged = completions !== undefined && completions !== old.completions;
  return (
    isChanged &&
    completions !== parallelism &&
    invalid('spec.completions', completions, 'can only be modified in tandem with spec.parallelism')
  );
}

/** Until a suspended Job first starts, its pods may be steered to other nodes. */
function fixedPartOf(template: core.PodTemplateSpec, old: batch.Job): unknown {
  if (!old.spec.suspend || old.status.startTime) return template;
  const { metadata, spec } = template;
  const steering = { nodeSelector: undefined, tolerations: undefined, schedulingGates: undefined };
  return [
    { ...metadata, labels: undefined, annotations: undefined },
    { ...spec, ...steering, affinity: { ...spec.affinity, nodeAffinity: undefined } },
  ];
}

function validateUpdate(job: batch.Job, old: batch.Job, context: Context): FieldError[] {
  const { spec } = job;
  const fixed = (key: keyof batch.JobSpec, struct?: string) =>
    !equal(spec[key], old.spec[key]) &&
    invalid(`spec.${key}`, struct ? internalForm(struct, spec[key] as object) : spec[key], 'field is immutable');
  return collect(
    validate(job, context, old),
    validateMetadataUpdate(job.metadata, old.metadata),
    validateSpec(job, context, old),
    validateCompletions(spec, old.spec),
    fixed('selector'),
    !equal(fixedPartOf(spec.template, old), fixedPartOf(old.spec.template, old)) &&
      fixed('template', 'core.v1.PodTemplateSpec'),
    fixed('completionMode'),
    fixed('podFailurePolicy', 'batch.v1.PodFailurePolicy'),
    fixed('backoffLimitPerIndex'),
    fixed('managedBy'),
    fixed('successPolicy', 'batch.v1.SuccessPolicy'),
  );
}

function statusOf(job: batch.Job): string {
  const firstOf = (...types: string[]) => types.find((type) => hasCondition(job, type));
  const deleting = job.metadata.deletionTimestamp && 'Terminating';
  return (
    firstOf('Complete', 'Failed') ??
    deleting ??
    firstOf('Suspended', 'FailureTarget', 'SuccessCriteriaMet') ??
    'Running'
  );
}

const warn = ({ spec }: batch.Job) => warnOnJobSpec(spec, 'spec');

const ORPHAN_WARNING =
  'child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them or set propagationPolicy=Orphan to suppress this warning';

export const job = defineKind<batch.Job>({
  apiVersion: 'batch/v1',
  kind: 'Job',
  ...TEMPLATE_HOOKS,
  orphansByDefault: true,
  setDefaults,
  changesOnRead: ({ metadata, spec }) => !metadata.labels && !!spec.template.metadata.labels,
  prepareForCreate(draft, context) {
    dropGatedFields(draft.spec.template.spec);
    if (!draft.spec.manualSelector) generateSelector(draft, context);
  },
  validate,
  validateUpdate,
  warnOnCreate: (object) => [...warnOnName(object), ...warn(object)],
  warnOnUpdate: onNewGeneration(warn),
  warnOnDelete: ({ propagationPolicy, orphanDependents }) =>
    propagationPolicy === undefined && orphanDependents === undefined ? [ORPHAN_WARNING] : [],
  subresources: { status: { validateUpdate: validateJobStatus } },
  selectableFields: { 'status.successful': ({ status }) => `${status.succeeded ?? 0}` },
  columns: [
    NAME_COLUMN,
    { name: 'Status', cell: statusOf },
    {
      name: 'Completions',
      cell: ({ spec: { completions, parallelism = 0 }, status }) =>
        `${status.succeeded ?? 0}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`,
    },
    {
      name: 'Duration',
      cell: ({ status }, age) => (status.startTime ? age(status.startTime, status.completionTime) : ''),
    },
    AGE_COLUMN,
    ...CONTAINER_COLUMNS,
    SELECTOR_COLUMN,
  ],
});
