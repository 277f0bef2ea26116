import { qualifiedName } from '../../../go/names.ts';
import { nanosOf } from '../../../go/quantity.ts';
import { equal } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import type { HasMetadata } from '../../object.ts';
import { isEmptyAt } from '../../paths.ts';
import { AGE_COLUMN, type Context, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, forbidden, immutable, invalidIf, oneOf, unsupported } from '../../validation/errors.ts';
import { eachEntry, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import { specDiff } from '../internal-form.ts';
import { setClaimSpecDefaults, validateClaimSpec } from '../pod-spec/claim-spec.ts';
import { isNativeResource, type ResourceList, roundResources, validateStorageSize } from '../pod-spec/resource-list.ts';
import { warnOnClaimSpec } from '../pod-spec/volume-warnings.ts';
import { revalidatingTwice } from '../rules.ts';

type Claim = core.PersistentVolumeClaim;

const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';
const DEFAULT_CLASS = [
  'storageclass.kubernetes.io/is-default-class',
  'storageclass.beta.kubernetes.io/is-default-class',
];

const RESIZE_STATES = [
  'ControllerResizeInProgress',
  'ControllerResizeInfeasible',
  'NodeResizeInProgress',
  'NodeResizeInfeasible',
  'NodeResizePending',
];

export const storageOf = ({ spec }: Claim) => nanosOf(spec.resources.requests?.storage);

export const storageClassOf = ({ metadata, spec }: Claim | core.PersistentVolume) =>
  metadata.annotations?.[CLASS_ANNOTATION] ?? spec.storageClassName;

export const isDefaultStorageClass = ({ metadata }: HasMetadata) =>
  DEFAULT_CLASS.some((key) => metadata.annotations?.[key] === 'true');

export const classAnnotationWarnings = ({ metadata }: HasMetadata) =>
  when(
    metadata.annotations?.[CLASS_ANNOTATION] !== undefined,
    `metadata.annotations[${CLASS_ANNOTATION}]: deprecated since v1.8; use "storageClassName" attribute instead`,
  );

export const abbreviateModes = (modes: readonly string[] = []) =>
  Object.entries({ ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' })
    .flatMap(([mode, short]) => when(modes.includes(mode), short))
    .join();

/** `dataSource` is the older, narrower spelling of `dataSourceRef`; each fills in the other. */
function mirrorSources({ spec }: Claim, old?: Claim): void {
  if (spec.dataSourceRef?.namespace && !old?.spec.dataSourceRef) delete spec.dataSourceRef;
  const { dataSource, dataSourceRef } = spec;
  const source = `${dataSource?.apiGroup ?? ''}/${dataSource?.kind}`;
  const isKnown = source === '/PersistentVolumeClaim' || source === 'snapshot.storage.k8s.io/VolumeSnapshot';
  if (!dataSourceRef && !isKnown && !old?.spec.dataSource) delete spec.dataSource;
  spec.dataSourceRef ??= spec.dataSource;
  if (!spec.dataSourceRef?.namespace) spec.dataSource ??= spec.dataSourceRef;
}

/** The old spec and the new, with each change that is allowed taken out of the difference between them. */
function comparedSpecs({ spec }: Claim, old: Claim, { sent }: Context): [Claim['spec'], Claim['spec']] {
  const [before, after] = [{ ...old.spec, volumeName: old.spec.volumeName ?? spec.volumeName }, { ...spec }];
  const annotated = old.metadata.annotations?.[CLASS_ANNOTATION];
  if (before.storageClassName === undefined && annotated === spec.storageClassName) delete after.storageClassName;
  else if (annotated === undefined) before.storageClassName ??= spec.storageClassName;
  if (old.status.phase !== 'Bound') return [before, after];
  const requests = spec.resources.requests ?? (isEmptyAt(sent, 'spec.resources.requests') ? {} : undefined);
  after.resources = {
    ...spec.resources,
    requests: requests && { ...requests, storage: before.resources.requests?.storage ?? '0' },
  };
  return [before, { ...after, volumeAttributesClassName: before.volumeAttributesClassName }];
}

function validateFixedSpec(claim: Claim, old: Claim, context: Context): FieldError[] {
  const [before, after] = comparedSpecs(claim, old, context);
  const amounts = (list: ResourceList = {}) =>
    Object.keys(list)
      .sort()
      .map((name) => `${name}=${nanosOf(list[name])}`);
  const meaningOf = ({ resources, ...rest }: Claim['spec']) => [
    rest,
    amounts(resources.limits),
    amounts(resources.requests),
  ];
  if (equal(meaningOf(before), meaningOf(after))) return [];
  const rule =
    'spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims';
  return [forbidden('spec', `${rule}\n${specDiff('core.v1.PersistentVolumeClaimSpec', before, after)}`)];
}

function validateChange(claim: Claim, old: Claim, context: Context): FieldError[] {
  const { spec, metadata } = claim;
  const [annotated, wasAnnotated] = [metadata, old.metadata].map(({ annotations }) => annotations?.[CLASS_ANNOTATION]);
  const movesClassToSpec =
    old.spec.storageClassName === undefined && wasAnnotated !== undefined && spec.storageClassName === wasAnnotated;
  return [
    ...(movesClassToSpec && annotated === undefined
      ? []
      : immutable(`metadata.annotations.${CLASS_ANNOTATION}`, annotated ?? '', wasAnnotated ?? '')),
    ...validateFixedSpec(claim, old, context),
    ...when(
      storageOf(claim) < storageOf(old) && storageOf(claim) <= nanosOf(old.status.capacity?.storage),
      forbidden('spec.resources.requests.storage', 'field can not be less than status.capacity'),
    ),
    ...immutable('volumeMode', spec.volumeMode, old.spec.volumeMode),
    ...when(
      old.status.currentVolumeAttributesClassName !== undefined &&
        old.spec.volumeAttributesClassName &&
        !spec.volumeAttributesClassName,
      forbidden(
        'spec.volumeAttributesClassName',
        `update to ${spec.volumeAttributesClassName === '' ? 'empty string' : 'nil'} is forbidden when status.currentVolumeAttributesClassName is not nil`,
      ),
    ),
  ];
}

function validateAllocatedName(name: string, field: string): FieldError[] {
  const errors = invalidIf(field, name, qualifiedName(name));
  return errors.length === 0 && isNativeResource(name) ? oneOf(field, name, ['storage']) : errors;
}

/** What the controllers that resize a volume report. */
function validateAllocations({ allocatedResources, allocatedResourceStatuses }: Claim['status']): FieldError[] {
  const [ofAmounts, ofStates] = ['status.allocatedResources', 'status.allocatedResourceStatuses'];
  return [
    ...eachEntry(allocatedResourceStatuses, ofStates, (name, state) => [
      ...validateAllocatedName(name, ofStates),
      ...when(!RESIZE_STATES.includes(state), unsupported(ofStates, name, RESIZE_STATES)),
    ]),
    ...eachEntry(allocatedResources, ofAmounts, (name, amount, field) => {
      const ofName = validateAllocatedName(name, ofAmounts);
      return ofName.length > 0 ? ofName : validateStorageSize(amount, field);
    }),
  ];
}

const warnings = (claim: Claim) => [...classAnnotationWarnings(claim), ...warnOnClaimSpec(claim.spec, 'spec')];

export const persistentVolumeClaim = defineKind<Claim>({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  returnsDeletedObject: true,
  setDefaults({ spec, status }) {
    setClaimSpecDefaults(spec);
    status.phase ??= 'Pending';
    roundResources(status.capacity, status.allocatedResources);
  },
  changesOnRead: ({ status }) => !status.phase,
  prepareForCreate: (draft) => mirrorSources(draft),
  prepareForUpdate: mirrorSources,
  ...revalidatingTwice<Claim>(
    ({ metadata, spec }) => [...validateMetadata(metadata), ...validateClaimSpec(spec, 'spec')],
    validateChange,
  ),
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  subresources: {
    status: {
      validateUpdate: ({ metadata, status }, old) => [
        ...validateMetadataUpdate(metadata, old.metadata),
        ...eachEntry(status.capacity, 'status.capacity', (_, amount, field) => validateStorageSize(amount, field)),
        ...validateAllocations(status),
      ],
    },
  },
  columns: [
    NAME_COLUMN,
    {
      name: 'Status',
      cell: ({ metadata, status }) => (metadata.deletionTimestamp ? 'Terminating' : (status.phase ?? '')),
    },
    { name: 'Volume', cell: ({ spec }) => spec.volumeName ?? '' },
    { name: 'Capacity', cell: ({ spec, status }) => (spec.volumeName ? (status.capacity?.storage ?? '0') : '') },
    { name: 'Access Modes', cell: ({ spec, status }) => (spec.volumeName ? abbreviateModes(status.accessModes) : '') },
    { name: 'StorageClass', cell: (claim) => storageClassOf(claim) ?? '' },
    { name: 'VolumeAttributesClass', cell: ({ spec }) => spec.volumeAttributesClassName ?? '<unset>' },
    AGE_COLUMN,
    { name: 'VolumeMode', priority: 1, cell: ({ spec }) => spec.volumeMode ?? '<unset>' },
  ],
});
