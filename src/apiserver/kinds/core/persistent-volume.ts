import { dnsLabel, dnsSubdomain } from '../../../go/names.ts';
import { nanosOf } from '../../../go/quantity.ts';
import { clone, equal, type JsonObject } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import {
  type FieldError,
  forbidden,
  immutable,
  invalid,
  oneOf,
  required,
  unsupported,
} from '../../validation/errors.ts';
import { each, eachEntry, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { validateAccessModes, validateClassName, validateVolumeMode } from '../pod-spec/claim-spec.ts';
import { successorOf, warnOnNodeTerm } from '../pod-spec/node-labels.ts';
import { validateNodeSelector } from '../pod-spec/node-selector.ts';
import { type ResourceList, roundResources, validateStorageSize } from '../pod-spec/resource-list.ts';
import { RETIRED_BACK_ENDS, setSourceDefaults } from '../pod-spec/source-defaults.ts';
import { HOST_PATH_TYPES, validateCsiDriver } from '../pod-spec/volumes.ts';
import { asGoStruct } from '../rules.ts';
import { abbreviateModes, classAnnotationWarnings, storageClassOf } from './persistent-volume-claim.ts';

type Volume = core.PersistentVolume;
type Sources = core.PersistentVolumeSource;

/** Every source, in the order that the real server looks for them, with the fields that it must have. */
const SOURCES: { [Key in keyof Sources]-?: (keyof NonNullable<Sources[Key]>)[] } = {
  hostPath: ['path'],
  gcePersistentDisk: ['pdName'],
  awsElasticBlockStore: ['volumeID'],
  glusterfs: ['endpoints', 'path'],
  flocker: [],
  nfs: ['server', 'path'],
  quobyte: [],
  rbd: ['monitors', 'image'],
  cephfs: ['monitors'],
  iscsi: ['targetPortal', 'iqn'],
  cinder: ['volumeID'],
  fc: [],
  flexVolume: ['driver'],
  azureFile: ['secretName', 'shareName'],
  vsphereVolume: ['volumePath'],
  photonPersistentDisk: ['pdID'],
  portworxVolume: ['volumeID'],
  azureDisk: ['diskName', 'diskURI'],
  scaleIO: ['gateway', 'system', 'volumeName'],
  local: ['path'],
  storageos: ['volumeName'],
  csi: ['volumeHandle'],
};

const sourcesOf = (spec: Sources) => (Object.keys(SOURCES) as (keyof Sources)[]).filter((key) => spec[key]);

/** The real server does not look at `nodeStageSecretRef`. */
const CSI_SECRETS = [
  'controllerPublishSecretRef',
  'controllerExpandSecretRef',
  'nodePublishSecretRef',
  'nodeExpandSecretRef',
] as const;

const validateSecrets = (csi: core.CSIPersistentVolumeSource) =>
  CSI_SECRETS.filter((key) => csi[key]).flatMap((key) => [
    ...requiredName(`spec.csi.${key}.name`, csi[key]?.name, dnsSubdomain),
    ...requiredName(`spec.csi.${key}.namespace`, csi[key]?.namespace, dnsLabel),
  ]);

function validateSource(spec: core.PersistentVolumeSpec): FieldError[] {
  const [key, ...others] = sourcesOf(spec);
  if (!key) return [required('spec', 'must specify a volume type')];
  const source: JsonObject = spec[key] ?? {};
  const path = (key === 'hostPath' || key === 'local') && spec[key]?.path;
  return [
    ...(key === 'csi' && spec.csi ? validateCsiDriver(spec.csi.driver, 'spec.csi.driver') : []),
    ...SOURCES[key].flatMap((field) => when(!source[field], required(`spec.${key}.${field}`))),
    ...(key === 'csi' && spec.csi ? validateSecrets(spec.csi) : []),
    ...when(path && path.split('/').includes('..'), invalid(`spec.${key}.path`, path, "must not contain '..'")),
    ...(spec.hostPath?.path ? oneOf('spec.hostPath.type', spec.hostPath.type, HOST_PATH_TYPES) : []),
    ...when(
      key === 'nfs' && !spec.nfs?.path.startsWith('/'),
      invalid('spec.nfs.path', spec.nfs?.path, 'must be an absolute path'),
    ),
    ...when(
      key === 'local' && !spec.nodeAffinity,
      required('spec.nodeAffinity', 'Local volume requires node affinity'),
    ),
    ...others.map((other) => forbidden(`spec.${other}`, 'may not specify more than 1 volume type')),
  ];
}

function validateCapacity(capacity: ResourceList = {}): FieldError[] {
  const names = Object.keys(capacity);
  return [
    ...when(names.length === 0, required('spec.capacity')),
    ...when(names.join() !== 'storage', unsupported('spec.capacity', names.length > 0 ? capacity : null, ['storage'])),
    ...eachEntry(capacity, 'spec.capacity', (_, amount, field) => [
      ...validateStorageSize(amount, field),
      ...when(nanosOf(amount) <= 0n, invalid(field, amount, 'must be greater than zero')),
    ]),
  ];
}

function validateAffinity(affinity: core.VolumeNodeAffinity | undefined): FieldError[] {
  const field = 'spec.nodeAffinity.required';
  if (!affinity) return [];
  return affinity.required
    ? validateNodeSelector(affinity.required, field)
    : [required(field, 'must specify required node constraints')];
}

function validate({ metadata, spec }: Volume): FieldError[] {
  const { accessModes = [], persistentVolumeReclaimPolicy: policy, volumeAttributesClassName: attributes } = spec;
  return [
    ...validateMetadata(metadata),
    ...when(accessModes.length === 0, required('spec.accessModes')),
    ...validateAccessModes(accessModes, 'spec.accessModes'),
    ...validateCapacity(spec.capacity),
    ...oneOf('spec.persistentVolumeReclaimPolicy', policy, ['Delete', 'Recycle', 'Retain']),
    ...validateAffinity(spec.nodeAffinity),
    ...validateSource(spec),
    ...when(
      spec.hostPath?.path === '/' && policy === 'Recycle',
      forbidden('spec.persistentVolumeReclaimPolicy', "may not be 'recycle' for a hostPath mount of '/'"),
    ),
    ...validateClassName(spec.storageClassName, 'spec.storageClassName'),
    ...validateVolumeMode(spec.volumeMode, 'spec.volumeMode'),
    ...when(attributes === '', required('spec.volumeAttributesClassName', 'an empty string is disallowed')),
    ...validateClassName(attributes, 'spec.volumeAttributesClassName'),
    ...when(
      attributes !== undefined && !spec.csi,
      required('spec.csi', 'has to be specified when using volumeAttributesClassName'),
    ),
  ];
}

function withGoNames(affinity: core.VolumeNodeAffinity | undefined) {
  const list = (items?: core.NodeSelectorRequirement[]) =>
    items?.map((item) => asGoStruct(item, { Key: '', Operator: '', Values: null })) ?? null;
  const terms = affinity?.required?.nodeSelectorTerms?.map(({ matchExpressions, matchFields }) => ({
    MatchExpressions: list(matchExpressions),
    MatchFields: list(matchFields),
  }));
  return affinity && { Required: affinity.required ? { NodeSelectorTerms: terms ?? null } : null };
}

/** A source never changes, except that a CSI volume may gain its secret for expansion. */
function hasSameSource(spec: Sources, old: Sources): boolean {
  const mayGain = spec.csi && !old.csi?.controllerExpandSecretRef;
  const fixed = mayGain ? { ...spec, csi: { ...spec.csi, controllerExpandSecretRef: undefined } } : spec;
  return [...sourcesOf(spec), ...sourcesOf(old)].every((key) => equal(fixed[key], old[key]));
}

/** Nor does an affinity, except that a beta label may give way to its successor. */
function hasSameAffinity(affinity: core.VolumeNodeAffinity | undefined, old: core.VolumeNodeAffinity): boolean {
  const renamed = clone(old);
  renamed.required?.nodeSelectorTerms?.forEach(({ matchExpressions }, term) =>
    matchExpressions?.forEach((expression, index) => {
      const key = affinity?.required?.nodeSelectorTerms?.[term]?.matchExpressions?.[index]?.key;
      // To Go, the successor of any other label is the empty key.
      if (key === (successorOf(expression.key) ?? '')) expression.key = key;
    }),
  );
  return equal(affinity, renamed);
}

function validateChange({ spec }: Volume, { spec: old }: Volume): FieldError[] {
  return [
    ...when(
      !hasSameSource(spec, old),
      forbidden('spec.persistentvolumesource', 'spec.persistentvolumesource is immutable after creation'),
    ),
    ...immutable('volumeMode', spec.volumeMode, old.volumeMode),
    ...when(
      old.nodeAffinity && !hasSameAffinity(spec.nodeAffinity, old.nodeAffinity),
      invalid(
        'nodeAffinity',
        withGoNames(spec.nodeAffinity),
        'field is immutable, except for updating from beta label to GA',
      ),
    ),
    ...when(
      old.volumeAttributesClassName !== undefined && spec.volumeAttributesClassName === undefined,
      forbidden('spec.volumeAttributesClassName', 'update from non-nil value to nil is forbidden'),
    ),
  ];
}

const warnings = (volume: Volume) => [
  ...classAnnotationWarnings(volume),
  ...when(
    volume.spec.persistentVolumeReclaimPolicy === 'Recycle',
    'spec.persistentVolumeReclaimPolicy: The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.',
  ),
  ...each(
    volume.spec.nodeAffinity?.required?.nodeSelectorTerms,
    'spec.nodeAffinity.required.nodeSelectorTerms',
    (term, at) => warnOnNodeTerm(term, at),
  ),
  ...Object.entries(RETIRED_BACK_ENDS).flatMap(([key, why]) => when(key in volume.spec, `spec.${key}: ${why}`)),
];

export const persistentVolume = defineKind<Volume>({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  returnsDeletedObject: true,
  setDefaults({ spec, status }) {
    status.phase ??= 'Pending';
    spec.persistentVolumeReclaimPolicy ??= 'Retain';
    spec.volumeMode ??= 'Filesystem';
    roundResources(spec.capacity);
    setSourceDefaults(spec);
  },
  prepareForCreate(draft, { now }) {
    draft.status = { phase: 'Pending', lastPhaseTransitionTime: now };
  },
  validate,
  validateUpdate: (object, old) => [...validate(object), ...validate(object), ...validateChange(object, old)],
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  subresources: {
    status: {
      prepareForUpdate({ status }, { status: old }, { now }) {
        if (status.phase === old.phase) status.lastPhaseTransitionTime ??= old.lastPhaseTransitionTime;
        else if (!status.lastPhaseTransitionTime || status.lastPhaseTransitionTime === old.lastPhaseTransitionTime) {
          status.lastPhaseTransitionTime = now;
        }
      },
    },
  },
  columns: [
    NAME_COLUMN,
    { name: 'Capacity', cell: ({ spec }) => spec.capacity?.storage ?? '0' },
    { name: 'Access Modes', cell: ({ spec }) => abbreviateModes(spec.accessModes) },
    { name: 'Reclaim Policy', cell: ({ spec }) => spec.persistentVolumeReclaimPolicy ?? '' },
    {
      name: 'Status',
      cell: ({ metadata, status }) => (metadata.deletionTimestamp ? 'Terminating' : (status.phase ?? '')),
    },
    {
      name: 'Claim',
      cell: ({ spec: { claimRef } }) => (claimRef ? `${claimRef.namespace ?? ''}/${claimRef.name ?? ''}` : ''),
    },
    { name: 'StorageClass', cell: (volume) => storageClassOf(volume) ?? '' },
    { name: 'VolumeAttributesClass', cell: ({ spec }) => spec.volumeAttributesClassName ?? '<unset>' },
    { name: 'Reason', cell: ({ status }) => status.reason ?? '' },
    AGE_COLUMN,
    { name: 'VolumeMode', priority: 1, cell: ({ spec }) => spec.volumeMode ?? '<unset>' },
  ],
});
