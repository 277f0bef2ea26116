import type { core } from '../../generated/types.ts';

/** Defaults of the storage back ends that both a pod's volume and a PersistentVolume can name. */
export function setSourceDefaults(
  draft: Pick<core.PersistentVolumeSource, 'hostPath' | 'iscsi' | 'rbd' | 'azureDisk' | 'scaleIO'>,
): void {
  const { hostPath, iscsi, rbd, azureDisk, scaleIO } = draft;
  if (hostPath) hostPath.type ??= '';
  if (iscsi) iscsi.iscsiInterface ??= 'default';
  if (rbd) draft.rbd = { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring', ...rbd };
  if (azureDisk)
    draft.azureDisk = { cachingMode: 'ReadWrite', fsType: 'ext4', readOnly: false, kind: 'Shared', ...azureDisk };
  if (scaleIO) draft.scaleIO = { storageMode: 'ThinProvisioned', fsType: 'xfs', ...scaleIO };
}
