// A bound claim grows only if its StorageClass allows that.
import type { core, storage } from '../../generated/types.ts';
import { storageClassOf, storageOf } from '../../kinds/core/persistent-volume-claim.ts';
import { kindPlugin, refuse } from '../plugin.ts';

export const persistentVolumeClaimResize = kindPlugin<core.PersistentVolumeClaim>({
  name: 'PersistentVolumeClaimResize',
  resources: ['persistentvolumeclaims'],
  validate(claim, old, admission) {
    if (old?.status.phase !== 'Bound' || storageOf(claim) <= storageOf(old)) return;
    const name = storageClassOf(old) ?? '';
    const itsClass = admission.context.get<storage.StorageClass>({
      group: 'storage.k8s.io',
      resource: 'storageclasses',
      namespace: '',
      name,
    });
    if (itsClass?.allowVolumeExpansion && storageClassOf(claim) === name) return;
    const why =
      'only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize';
    throw refuse(admission, claim, why);
  },
});
