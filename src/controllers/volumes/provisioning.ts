// Volumes that are made for their claims. Nothing is behind them, so every provisioner is played alike.
import type { core, storage } from '../../apiserver/generated/types.ts';
import { oldestFirst, referenceTo, STORAGE_CLASS, typeOf, VOLUME } from '../base/kinds.ts';
import type { View } from '../base/view.ts';

export const PROVISIONED_BY = 'pv.kubernetes.io/provisioned-by';
const IS_DEFAULT = 'storageclass.kubernetes.io/is-default-class';

export const STANDARD_CLASS = {
  ...typeOf(STORAGE_CLASS),
  metadata: { name: 'standard', annotations: { [IS_DEFAULT]: 'true' } },
  provisioner: 'kuberace/pretend',
  allowVolumeExpansion: true,
};

export const defaultClass = (view: View) =>
  view
    .list(STORAGE_CLASS)
    .sort(oldestFirst)
    .findLast(({ metadata }) => metadata.annotations?.[IS_DEFAULT] === 'true');

export const canProvision = ({ provisioner }: storage.StorageClass) => provisioner !== 'kubernetes.io/no-provisioner';

export const provisionedName = ({ metadata, spec }: core.PersistentVolumeClaim) =>
  spec.volumeName ?? `pvc-${metadata.uid}`;

export function volumeFor(
  claim: core.PersistentVolumeClaim,
  from: Pick<storage.StorageClass, 'provisioner' | 'reclaimPolicy'>,
) {
  const { accessModes, storageClassName, volumeMode, resources } = claim.spec;
  const name = provisionedName(claim);
  return {
    ...typeOf(VOLUME),
    metadata: { name, annotations: { [PROVISIONED_BY]: from.provisioner } },
    spec: {
      capacity: { storage: resources.requests?.storage },
      accessModes,
      storageClassName,
      volumeMode,
      persistentVolumeReclaimPolicy: from.reclaimPolicy ?? 'Delete',
      claimRef: referenceTo(claim),
      hostPath: { path: `/var/lib/kuberace/${name}` },
    },
  };
}
