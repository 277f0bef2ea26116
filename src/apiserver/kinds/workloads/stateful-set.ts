import { dnsLabel } from '../../../go/names.ts';
import { equal } from '../../../json/json.ts';
import type { apps } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, forbidden, invalid, nonNegative, oneOf } from '../../validation/errors.ts';
import { collect, each, optionalName } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { internalForm } from '../internal-form.ts';
import { setClaimSpecDefaults, validateClaimSpec } from '../pod-spec/claim-spec.ts';
import { dropGatedFields, setPodSpecDefaults } from '../pod-spec/defaults.ts';
import type { Waivers } from '../pod-spec/scope.ts';
import { validatePodTemplate, validateTemplateMetadata } from '../pod-spec/validate.ts';
import { warnOnClaimSpec } from '../pod-spec/volume-warnings.ts';
import {
  CONTAINER_COLUMNS,
  isUsableSelector,
  onNewGeneration,
  REPLICA_SCALE,
  TEMPLATE_HOOKS,
  validateAtMost,
  validateCollisions,
  validateCounts,
  validateLongRunning,
  validateSelector,
  validateTemplateLabels,
  waiversOf,
  warnOnTemplate,
} from './templated.ts';

type Spec = apps.StatefulSetSpec;

const IMMUTABLE = ['selector', 'serviceName', 'podManagementPolicy', 'volumeClaimTemplates'] as const;
const ONLY_MUTABLE =
  "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden";

function setDefaults({ spec }: apps.StatefulSet): void {
  const { updateStrategy: strategy } = spec;
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.podManagementPolicy ??= 'OrderedReady';
  spec.persistentVolumeClaimRetentionPolicy = {
    whenDeleted: 'Retain',
    whenScaled: 'Retain',
    ...spec.persistentVolumeClaimRetentionPolicy,
  };
  if (!strategy.type) strategy.rollingUpdate ??= {};
  strategy.type ??= 'RollingUpdate';
  if (strategy.type === 'RollingUpdate' && strategy.rollingUpdate) strategy.rollingUpdate.partition ??= 0;
  setPodSpecDefaults(spec.template.spec);
  for (const claim of spec.volumeClaimTemplates ?? []) {
    Object.assign(claim, { apiVersion: 'v1', kind: 'PersistentVolumeClaim' });
    setClaimSpecDefaults(claim.spec);
    claim.status.phase ??= 'Pending';
  }
}

function dropGated({ spec }: apps.StatefulSet): void {
  delete spec.updateStrategy.rollingUpdate?.maxUnavailable;
  dropGatedFields(spec.template.spec);
}

function validateStrategy({ type, rollingUpdate }: apps.StatefulSetUpdateStrategy): FieldError[] {
  const field = 'spec.updateStrategy';
  if (type === 'RollingUpdate') return nonNegative(`${field}.rollingUpdate.partition`, rollingUpdate?.partition);
  const shown = internalForm(
    'apps.v1.RollingUpdateStatefulSetStrategy',
    rollingUpdate && { partition: 0, ...rollingUpdate },
  );
  if (type !== 'OnDelete')
    return [invalid(field, { Type: type, RollingUpdate: shown }, "must be 'RollingUpdate' or 'OnDelete'")];
  return collect(
    rollingUpdate && invalid(`${field}.rollingUpdate`, shown, "only allowed for updateStrategy 'RollingUpdate'"),
  );
}

/** The template as its pods will be: with a volume for each claim, and the host names that the controller gives. */
function effectiveTemplate({ template, volumeClaimTemplates = [] }: Spec) {
  const names = [...new Set(volumeClaimTemplates.map(({ metadata }) => metadata.name ?? ''))];
  const volumes = [
    ...names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
    ...(template.spec.volumes ?? []).filter(({ name }) => !names.includes(name)),
  ];
  return { ...template, spec: { ...template.spec, volumes, hostname: undefined, subdomain: undefined } };
}

function validateSpec(spec: Spec, waivers: Waivers, isCreate: boolean): FieldError[] {
  const { selector, template, podManagementPolicy: policy, persistentVolumeClaimRetentionPolicy: retention } = spec;
  return collect(
    policy !== 'OrderedReady' &&
      policy !== 'Parallel' &&
      invalid('spec.podManagementPolicy', policy, "must be 'OrderedReady' or 'Parallel'"),
    validateStrategy(spec.updateStrategy),
    (['whenDeleted', 'whenScaled'] as const).flatMap((key) =>
      oneOf(`spec.persistentVolumeClaimRetentionPolicy.${key}`, retention?.[key], ['Retain', 'Delete']),
    ),
    isCreate &&
      each(spec.volumeClaimTemplates, 'spec.volumeClaimTemplates', (claim, at) =>
        validateClaimSpec(claim.spec, `${at}.spec`),
      ),
    nonNegative('spec.replicas', spec.replicas),
    nonNegative('spec.minReadySeconds', spec.minReadySeconds),
    nonNegative('spec.ordinals.start', spec.ordinals?.start),
    isCreate && spec.serviceName && optionalName('spec.serviceName', spec.serviceName, dnsLabel),
    validateSelector(selector, 'statefulset', waivers),
    isUsableSelector(selector)
      ? collect(
          validateTemplateLabels(selector, template),
          validateTemplateMetadata(template, 'spec.template'),
          validatePodTemplate(effectiveTemplate(spec), 'spec.template', waivers),
        )
      : invalid('spec.selector', selector, ''),
    validateLongRunning(template, 'StatefulSet'),
  );
}

const warn = (object: apps.StatefulSet) =>
  collect<string>(
    warnOnTemplate(object),
    object.spec.volumeClaimTemplates?.flatMap(({ spec }, index) =>
      warnOnClaimSpec(spec, `spec.volumeClaimTemplates[${index}]`),
    ),
    (object.spec.revisionHistoryLimit ?? 0) < 0 &&
      'spec.revisionHistoryLimit: a negative value retains all historical revisions; a value >= 0 is recommended',
  );

export const statefulSet = defineKind<apps.StatefulSet>({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  ...TEMPLATE_HOOKS,
  setDefaults,
  prepareForCreate: dropGated,
  prepareForUpdate: dropGated,
  validate: ({ metadata, spec }, context) => [
    ...validateMetadata(metadata, dnsLabel),
    ...validateSpec(spec, waiversOf(context), true),
  ],
  validateUpdate: ({ metadata, spec }, old, context) =>
    collect(
      validateMetadataUpdate(metadata, old.metadata),
      validateSpec(spec, waiversOf(context, old), false),
      IMMUTABLE.some((key) => !equal(spec[key], old.spec[key])) && forbidden('spec', ONLY_MUTABLE),
    ),
  warnOnCreate: warn,
  warnOnUpdate: onNewGeneration(warn),
  subresources: {
    status: {
      validateUpdate: ({ metadata, status }, old) =>
        collect(
          validateCounts(
            status,
            'replicas',
            'readyReplicas',
            'currentReplicas',
            'updatedReplicas',
            'availableReplicas',
            'observedGeneration',
            'collisionCount',
          ),
          validateAtMost(
            status,
            ['readyReplicas', 'currentReplicas', 'updatedReplicas', 'availableReplicas'],
            'replicas',
          ),
          validateAtMost(status, ['availableReplicas'], 'readyReplicas'),
          validateMetadataUpdate(metadata, old.metadata),
          validateCollisions(status, old.status),
        ),
    },
  },
  scale: REPLICA_SCALE,
  columns: [
    NAME_COLUMN,
    { name: 'Ready', cell: ({ spec, status }) => `${status.readyReplicas ?? 0}/${spec.replicas}` },
    AGE_COLUMN,
    ...CONTAINER_COLUMNS,
  ],
});
