import { dnsLabel, dnsSubdomain } from '../../../go/names.ts';
import { nanosOf } from '../../../go/quantity.ts';
import type { core } from '../../generated/types.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  invalid,
  optionalChoice,
  required,
  tooLong,
} from '../../validation/errors.ts';
import { collect, each, optionalName, requiredName } from '../../validation/lists.ts';
import { validateAnnotations, validateLabels } from '../../validation/metadata.ts';
import { validateClaimSpec } from './claim-spec.ts';
import { validateDownwardVolume, validateKeyFiles, validateProjectedVolume } from './file-volumes.ts';
import { validateDescendingPath, validateNoBacksteps } from './paths.ts';
import { between, present, requiredFields } from './rules.ts';

type Sources = Required<core.VolumeSource>;
type SourceRules = { [Key in keyof Sources]: (source: Sources[Key], field: string) => FieldError[] };

export const validateCsiDriver = (driver: string, field: string) =>
  collect(
    driver.length > 63 && tooLong(field, 63),
    !driver && required(field),
    optionalName(field, driver, (name) => dnsSubdomain(name.toLowerCase())),
  );

export const HOST_PATH_TYPES = [
  '',
  'BlockDevice',
  'CharDevice',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
];

const needs =
  <T>(...keys: (keyof T & string)[]) =>
  (source: T, field: string) =>
    requiredFields(source, field, ...keys);

function validateClaimTemplate({ metadata, spec }: core.PersistentVolumeClaimTemplate, field: string): FieldError[] {
  const { labels, annotations, ...others } = metadata;
  return collect(
    validateAnnotations(annotations, `${field}.metadata.annotations`),
    validateLabels(labels, `${field}.metadata.labels`),
    Object.keys(others).map((key) => forbidden(`${field}.metadata.${key === 'uid' ? 'uID' : key}`, 'cannot be set')),
    validateClaimSpec(spec, `${field}.spec`),
  );
}

/** In the order that decides which of several sources is checked, and which are refused. */
const SOURCES: SourceRules = {
  emptyDir: ({ sizeLimit }, field) =>
    collect(
      nanosOf(sizeLimit) < 0n && forbidden(`${field}.sizeLimit`, 'SizeLimit field must be a valid resource quantity'),
    ),
  hostPath: ({ path, type }, field) =>
    path
      ? collect(validateNoBacksteps(`${field}.path`, path), optionalChoice(`${field}.type`, type, HOST_PATH_TYPES))
      : [required(`${field}.path`)],
  gitRepo: (source, field) =>
    collect(
      requiredFields(source, field, 'repository'),
      validateDescendingPath(`${field}.directory`, source.directory),
    ),
  gcePersistentDisk: (source, field) => {
    const at = field.replace(/gcePersistentDisk$/, 'persistentDisk');
    return collect(requiredFields(source, at, 'pdName'), validatePartition(source, at));
  },
  awsElasticBlockStore: (source, field) =>
    collect(requiredFields(source, field, 'volumeID'), validatePartition(source, field)),
  secret: (source, field) => collect(requiredFields(source, field, 'secretName'), validateKeyFiles(source, field)),
  nfs: (source, field) =>
    collect(
      requiredFields(source, field, 'server', 'path'),
      !source.path.startsWith('/') && invalid(`${field}.path`, source.path, 'must be an absolute path'),
    ),
  iscsi: (source, field) =>
    collect(requiredFields(source, field, 'targetPortal', 'iqn'), between(`${field}.lun`, source.lun, 0, 255)),
  glusterfs: needs('endpoints', 'path'),
  flocker: ({ datasetName, datasetUUID }, field) =>
    collect(!datasetName && !datasetUUID && required(field, 'one of datasetName and datasetUUID is required')),
  persistentVolumeClaim: needs('claimName'),
  rbd: needs('monitors', 'image'),
  cinder: needs('volumeID'),
  cephfs: needs('monitors'),
  quobyte: (source, field) =>
    collect(
      !source.registry &&
        required(`${field}.registry`, 'must be a host:port pair or multiple pairs separated by commas'),
      requiredFields(source, field, 'volume'),
    ),
  downwardAPI: validateDownwardVolume,
  fc: ({ targetWWNs, wwids }, field) =>
    collect(
      !targetWWNs && !wwids && required(`${field}.targetWWNs`, 'must specify either targetWWNs or wwids, but not both'),
    ),
  flexVolume: needs('driver'),
  configMap: (source, field) => collect(requiredFields(source, field, 'name'), validateKeyFiles(source, field)),
  azureFile: needs('secretName', 'shareName'),
  vsphereVolume: needs('volumePath'),
  photonPersistentDisk: needs('pdID'),
  portworxVolume: needs('volumeID'),
  azureDisk: needs('diskName', 'diskURI'),
  storageos: needs('volumeName'),
  projected: validateProjectedVolume,
  scaleIO: needs('gateway', 'system', 'volumeName'),
  csi: ({ driver, nodePublishSecretRef: secret }, field) =>
    collect(
      validateCsiDriver(driver, `${field}.driver`),
      secret &&
        (secret.name
          ? optionalName(`${field}.name`, secret.name, dnsSubdomain)
          : required(`${field}.nodePublishSecretRef.name`)),
    ),
  ephemeral: ({ volumeClaimTemplate: template }, field) =>
    template
      ? validateClaimTemplate(template, `${field}.volumeClaimTemplate`)
      : [required(`${field}.volumeClaimTemplate`)],
  image: () => [],
};
/** As the real server names them when they are one too many. */
const MISSPELT: Partial<Record<keyof Sources, string>> = { cephfs: 'cephFS', downwardAPI: 'downwarAPI' };
const SOURCE_NAMES = Object.keys(SOURCES) as (keyof Sources)[];

function validatePartition({ partition = 0 }: { partition?: number }, field: string) {
  return partition !== 0 && between(`${field}.partition`, partition, 1, 255);
}

const validateSource = <Key extends keyof Sources>(key: Key, volume: Sources, field: string) =>
  SOURCES[key](volume[key], `${field}.${key}`);

function validateOneSource(volume: core.Volume, field: string): FieldError[] {
  const [first, ...others] = present(volume, SOURCE_NAMES);
  if (!first) return [required(field, 'must specify a volume type')];
  return collect(
    validateSource(first, volume as Sources, field),
    others.map((key) => forbidden(`${field}.${MISSPELT[key] ?? key}`, 'may not specify more than 1 volume type')),
  );
}

/** A faulty volume is left out of `valid`, so a mount of it is reported as not found. */
export function validateVolumes(volumes: core.Volume[] | undefined, field: string, podName: string | undefined) {
  const valid = new Map<string, core.Volume>();
  const claimOf = (volume: core.Volume) => (podName && volume.ephemeral ? `${podName}-${volume.name}` : undefined);
  const errors = each(volumes, field, (volume, at) => {
    const { name, persistentVolumeClaim: claim } = volume;
    const found = collect(
      validateOneSource(volume, at),
      name &&
        optionalName(`${at}.name`, claimOf(volume), dnsSubdomain).map(({ detail }) =>
          invalid(`${at}.name`, name, `PVC name "${claimOf(volume)}": ${detail}`),
        ),
      requiredName(`${at}.name`, name, dnsLabel),
      valid.has(name) && duplicate(`${at}.name`, name),
    );
    if (found.length === 0) valid.set(name, volume);
    return collect(
      found,
      claim &&
        volumes?.some((other) => claimOf(other) === claim.claimName) &&
        invalid(
          `${at}.persistentVolumeClaim.claimName`,
          claim.claimName,
          'must not reference a PVC that gets created for an ephemeral volume',
        ),
    );
  });
  return { valid, errors };
}
