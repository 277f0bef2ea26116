// What storage drivers and their sidecars write.
import { equal } from '../../../json/json.ts';
import type { storage } from '../../generated/types.ts';
import { startGeneration } from '../../object.ts';
import { AGE_COLUMN, NAME_COLUMN } from '../../strategy.ts';
import { immutable } from '../../validation/errors.ts';
import { joinOr } from '../cells.ts';
import { revalidating, revalidatingTwice } from '../rules.ts';
import { checkMetadata, defineSchemaOnlyKind, fixedSpec, fixing, STATUS_ALONE } from '../schema-only.ts';
import { forbidUpdates } from './storage-class.ts';

const apiVersion = 'storage.k8s.io/v1';

export const csiDriver = defineSchemaOnlyKind<storage.CSIDriver>({
  apiVersion,
  kind: 'CSIDriver',
  returnsDeletedObject: true,
  ...fixing<storage.CSIDriver>(({ spec }, old) => [
    // The real server misspells this field.
    ...immutable('spec.attachedRequired', spec.attachRequired, old.spec.attachRequired),
    ...immutable('spec.volumeLifecycleModes', spec.volumeLifecycleModes, old.spec.volumeLifecycleModes),
  ]),
  setDefaults(draft) {
    draft.spec = {
      attachRequired: true,
      podInfoOnMount: false,
      storageCapacity: false,
      fsGroupPolicy: 'ReadWriteOnceWithFSType',
      volumeLifecycleModes: ['Persistent'],
      requiresRepublish: false,
      seLinuxMount: false,
      ...draft.spec,
    };
  },
  // Unlike other kinds, it has no generation until its spec first changes.
  prepareForUpdate(draft, old) {
    if (!equal(draft.spec, old.spec)) startGeneration(draft, old);
  },
  columns: [
    NAME_COLUMN,
    { name: 'AttachRequired', type: 'boolean', cell: ({ spec }) => spec.attachRequired ?? true },
    { name: 'PodInfoOnMount', type: 'boolean', cell: ({ spec }) => spec.podInfoOnMount ?? false },
    { name: 'StorageCapacity', type: 'boolean', cell: ({ spec }) => spec.storageCapacity ?? false },
    {
      name: 'TokenRequests',
      cell: ({ spec }) =>
        joinOr(
          spec.tokenRequests?.map(({ audience }) => audience),
          '<unset>',
        ),
    },
    { name: 'RequiresRepublish', type: 'boolean', cell: ({ spec }) => spec.requiresRepublish ?? false },
    { name: 'Modes', cell: ({ spec }) => joinOr(spec.volumeLifecycleModes) },
    AGE_COLUMN,
  ],
});

export const csiNode = defineSchemaOnlyKind<storage.CSINode>({
  apiVersion,
  kind: 'CSINode',
  returnsDeletedObject: true,
  ...revalidating<storage.CSINode>(checkMetadata),
  columns: [
    NAME_COLUMN,
    { name: 'Drivers', type: 'integer', cell: ({ spec }) => spec.drivers?.length ?? 0 },
    AGE_COLUMN,
  ],
});

export const csiStorageCapacity = defineSchemaOnlyKind<storage.CSIStorageCapacity>({
  apiVersion,
  kind: 'CSIStorageCapacity',
  ...revalidating<storage.CSIStorageCapacity>(checkMetadata, (object, old) => [
    ...immutable('nodeTopology', object.nodeTopology, old.nodeTopology),
    ...immutable('storageClassName', object.storageClassName, old.storageClassName),
  ]),
});

export const volumeAttachment = defineSchemaOnlyKind<storage.VolumeAttachment>({
  apiVersion,
  kind: 'VolumeAttachment',
  returnsDeletedObject: true,
  ...revalidating<storage.VolumeAttachment>(checkMetadata, fixedSpec),
  subresources: { status: STATUS_ALONE },
  columns: [
    NAME_COLUMN,
    { name: 'Attacher', format: 'name', cell: ({ spec }) => spec.attacher },
    { name: 'PV', cell: ({ spec }) => spec.source.persistentVolumeName ?? '' },
    { name: 'Node', cell: ({ spec }) => spec.nodeName },
    { name: 'Attached', type: 'boolean', cell: ({ status }) => status.attached },
    AGE_COLUMN,
  ],
});

export const volumeAttributesClass = defineSchemaOnlyKind<storage.VolumeAttributesClass>({
  apiVersion,
  kind: 'VolumeAttributesClass',
  unconditionalUpdate: true,
  returnsDeletedObject: true,
  ...revalidatingTwice<storage.VolumeAttributesClass>(checkMetadata, (object, old, context) =>
    forbidUpdates(object, old, context, ['driverName', 'parameters']),
  ),
  columns: [NAME_COLUMN, { name: 'DriverName', cell: ({ driverName }) => driverName }, AGE_COLUMN],
});
