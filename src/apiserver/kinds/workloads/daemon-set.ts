import { equal } from '../../../json/json.ts';
import type { apps } from '../../generated/types.ts';
import { quote } from '../../../go/print.ts';
import { badRequest } from '../../status.ts';
import { AGE_COLUMN, type Column, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, immutable, invalid, nonNegative, required, unsupported } from '../../validation/errors.ts';
import { collect } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { formatLabels } from '../cells.ts';
import { internalForm } from '../internal-form.ts';
import { dropGatedFields, setPodSpecDefaults } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { validatePodTemplate } from '../pod-spec/validate.ts';
import { amountOf, atMostAll, validateIntOrPercent } from './int-or-percent.ts';
import {
  CONTAINER_COLUMNS,
  isEmptySelector,
  isUsableSelector,
  SELECTOR_COLUMN,
  TEMPLATE_HOOKS,
  validateCollisions,
  validateCounts,
  validateLongRunning,
  validateTemplateLabels,
  waiversOf,
} from './templated.ts';

/** A count of template changes, which an older API version had a field for. */
const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation';

function templateGeneration({ metadata }: apps.DaemonSet): number {
  const text = metadata.annotations?.[TEMPLATE_GENERATION] ?? '0';
  if (/^[-+]?\d+$/.test(text)) return Number(text);
  throw badRequest(
    `DaemonSet in version "v1" cannot be handled as a DaemonSet: strconv.ParseInt: parsing ${quote(text)}: invalid syntax`,
  );
}

function setTemplateGeneration({ metadata }: apps.DaemonSet, generation: number): void {
  metadata.annotations = { ...metadata.annotations, [TEMPLATE_GENERATION]: `${generation}` };
}

function validateStrategy({ type, rollingUpdate }: apps.DaemonSetUpdateStrategy): FieldError[] {
  if (type === 'OnDelete') return [];
  const { maxUnavailable = 0, maxSurge = 0 } = rollingUpdate ?? {};
  if (type !== 'RollingUpdate') {
    const shown = internalForm('apps.v1.RollingUpdateDaemonSet', rollingUpdate && { maxUnavailable, maxSurge });
    return [unsupported('spec.updateStrategy', { Type: type, RollingUpdate: shown }, ['RollingUpdate', 'OnDelete'])];
  }
  const [unavailableField, surgeField] = [
    'spec.updateStrategy.rollingUpdate.maxUnavailable',
    'spec.updateStrategy.rollingUpdate.maxSurge',
  ];
  const [stops, surges] = [amountOf(maxUnavailable) !== 0, amountOf(maxSurge) !== 0];
  return collect(
    validateIntOrPercent(unavailableField, maxUnavailable),
    validateIntOrPercent(surgeField, maxSurge),
    atMostAll(unavailableField, maxUnavailable),
    atMostAll(surgeField, maxSurge),
    stops && surges && invalid(surgeField, maxSurge, 'may not be set when maxUnavailable is non-zero'),
    !stops && !surges && required(unavailableField, 'cannot be 0 when maxSurge is 0'),
  );
}

function validateSpec(spec: apps.DaemonSetSpec, waivers: Waivers): FieldError[] {
  const { selector, template } = spec;
  return collect(
    validateLabelSelector(selector, 'spec.selector', waivers),
    isUsableSelector(selector) && validateTemplateLabels(selector, template),
    selector &&
      isEmptySelector(selector) &&
      invalid('spec.selector', selector, 'empty selector is invalid for daemonset'),
    validatePodTemplate(template, 'spec.template', waivers),
    validateLongRunning(template, 'DaemonSet'),
    nonNegative('spec.minReadySeconds', spec.minReadySeconds),
    validateStrategy(spec.updateStrategy),
    nonNegative('spec.revisionHistoryLimit', spec.revisionHistoryLimit),
  );
}

const count = (name: string, key: Exclude<keyof apps.DaemonSetStatus, 'conditions'>): Column<apps.DaemonSet> => ({
  name,
  type: 'integer',
  cell: ({ status }) => status[key] ?? 0,
});

export const daemonSet = defineKind<apps.DaemonSet>({
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  ...TEMPLATE_HOOKS,
  setDefaults(draft) {
    const { spec } = draft;
    const { updateStrategy: strategy } = spec;
    spec.revisionHistoryLimit ??= 10;
    strategy.type ??= 'RollingUpdate';
    if (strategy.type === 'RollingUpdate')
      strategy.rollingUpdate = { maxUnavailable: 1, maxSurge: 0, ...strategy.rollingUpdate };
    else if (strategy.rollingUpdate)
      strategy.rollingUpdate = { maxUnavailable: 0, maxSurge: 0, ...strategy.rollingUpdate };
    setTemplateGeneration(draft, templateGeneration(draft));
    setPodSpecDefaults(spec.template.spec);
  },
  prepareForCreate(draft) {
    dropGatedFields(draft.spec.template.spec);
    setTemplateGeneration(draft, Math.max(templateGeneration(draft), 1));
  },
  prepareForUpdate(draft, old) {
    dropGatedFields(draft.spec.template.spec);
    setTemplateGeneration(draft, templateGeneration(old) + (equal(draft.spec.template, old.spec.template) ? 0 : 1));
  },
  validate: ({ metadata, spec }, context) => [...validateMetadata(metadata), ...validateSpec(spec, waiversOf(context))],
  validateUpdate: ({ metadata, spec }, old, context) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...immutable('spec.selector', spec.selector, old.spec.selector),
    ...validateSpec(spec, waiversOf(context, old)),
  ],
  subresources: {
    status: {
      prepareForUpdate: (draft, old) => setTemplateGeneration(draft, templateGeneration(old)),
      validateUpdate: ({ metadata, status }, old) =>
        collect(
          validateMetadataUpdate(metadata, old.metadata),
          validateCounts(
            status,
            'currentNumberScheduled',
            'numberMisscheduled',
            'desiredNumberScheduled',
            'numberReady',
            'observedGeneration',
            'updatedNumberScheduled',
            'numberAvailable',
            'numberUnavailable',
            'collisionCount',
          ),
          validateCollisions(status, old.status),
        ),
    },
  },
  annotationsFromFields: [TEMPLATE_GENERATION],
  columns: [
    NAME_COLUMN,
    count('Desired', 'desiredNumberScheduled'),
    count('Current', 'currentNumberScheduled'),
    count('Ready', 'numberReady'),
    count('Up-to-date', 'updatedNumberScheduled'),
    count('Available', 'numberAvailable'),
    { name: 'Node Selector', cell: ({ spec }) => formatLabels(spec.template.spec.nodeSelector) },
    AGE_COLUMN,
    ...CONTAINER_COLUMNS,
    SELECTOR_COLUMN,
  ],
});
