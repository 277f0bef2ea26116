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

/** Back ends that earn a warning in both places. */
export const RETIRED_BACK_ENDS = {
  cephfs: 'deprecated in v1.28, non-functional in v1.31+',
  photonPersistentDisk: 'deprecated in v1.11, non-functional in v1.16+',
  scaleIO: 'deprecated in v1.16, non-functional in v1.22+',
  storageos: 'deprecated in v1.22, non-functional in v1.25+',
  glusterfs: 'deprecated in v1.25, non-functional in v1.26+',
  rbd: 'deprecated in v1.28, non-functional in v1.31+',
};
