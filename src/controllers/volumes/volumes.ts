// Keeps each volume's phase, and reclaims it once its claim has gone.
import type { core } from '../../apiserver/generated/types.ts';
import { type Controller, NOTHING } from '../base/controller.ts';
import { TERMS } from '../base/indexes.ts';
import { CLAIM, hasFinalizer, isAbout, isDeleting, keyIn, labelOf, VOLUME } from '../base/kinds.ts';
import type { View } from '../base/view.ts';
import { remove, removeFinalizer, updateStatus } from '../base/writes.ts';
import { PROVISIONED_BY } from './provisioning.ts';

const PROTECTION = 'kubernetes.io/pv-protection';

function phaseOf(view: View, { spec: { claimRef } }: core.PersistentVolume): string {
  if (!claimRef?.uid) return 'Available';
  return view.get(CLAIM, keyIn(claimRef.namespace, claimRef.name ?? ''))?.metadata.uid === claimRef.uid
    ? 'Bound'
    : 'Released';
}

export const volumeController: Controller = {
  component: 'persistentvolume-controller',
  watches: [VOLUME, CLAIM],
  keysFor: (change, view) =>
    isAbout(change, VOLUME) ? [change.ref.name] : view.keys(TERMS.claim(change.ref.namespace, change.ref.name)),
  reconcile(view, name) {
    const volume = view.get(VOLUME, name);
    if (!volume) return NOTHING;
    const phase = phaseOf(view, volume);
    if (phase !== volume.status.phase)
      return { writes: updateStatus(volume, { phase }, `${labelOf(volume)} is ${phase.toLowerCase()}.`) };
    if (phase === 'Bound') return NOTHING;
    if (isDeleting(volume))
      return hasFinalizer(volume, PROTECTION)
        ? { writes: [removeFinalizer(volume, PROTECTION, 'No claim is bound to it')] }
        : NOTHING;
    const isReclaimed =
      phase === 'Released' &&
      volume.spec.persistentVolumeReclaimPolicy === 'Delete' &&
      volume.metadata.annotations?.[PROVISIONED_BY];
    return isReclaimed
      ? { writes: [remove(volume, `The claim of ${labelOf(volume)} is gone, and its policy is Delete.`)] }
      : NOTHING;
  },
};
