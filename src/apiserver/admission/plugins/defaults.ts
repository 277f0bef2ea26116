// The plugins that give a new object a default class, a taint or a finalizer.
import { compareStrings } from '../../../go/print.ts';
import type { core, networking } from '../../generated/types.ts';
import { isDefaultStorageClass, storageClassOf } from '../../kinds/core/persistent-volume-claim.ts';
import { annotatedClass } from '../../kinds/networking/ingress.ts';
import type { HasMetadata } from '../../object.ts';
import { kindPlugin } from '../plugin.ts';

/** Of several classes marked as the default, the last created wins, and then the first by name. */
const newest = (objects: readonly HasMetadata[]) =>
  objects.toSorted(
    ({ metadata: a }, { metadata: b }) =>
      compareStrings(b.creationTimestamp ?? '', a.creationTimestamp ?? '') ||
      compareStrings(a.name ?? '', b.name ?? ''),
  )[0];

export const defaultStorageClass = kindPlugin<core.PersistentVolumeClaim>({
  name: 'DefaultStorageClass',
  resources: ['persistentvolumeclaims'],
  mutate(draft, old, { context }) {
    if (old || storageClassOf(draft) !== undefined) return;
    const defaults = context.list('storage.k8s.io', 'storageclasses').filter(isDefaultStorageClass);
    draft.spec.storageClassName = newest(defaults)?.metadata.name;
  },
});

export const defaultIngressClass = kindPlugin<networking.Ingress>({
  name: 'DefaultIngressClass',
  resources: ['ingresses'],
  mutate(draft, old, { context }) {
    if (old || annotatedClass(draft) !== undefined) return;
    const defaults = context
      .list('networking.k8s.io', 'ingressclasses')
      .filter(({ metadata }) => metadata.annotations?.['ingressclass.kubernetes.io/is-default-class'] === 'true');
    draft.spec.ingressClassName ??= newest(defaults)?.metadata.name;
  },
});

const NOT_READY = { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' };

export const taintNodesByCondition = kindPlugin<core.Node>({
  name: 'TaintNodesByCondition',
  resources: ['nodes'],
  mutate({ spec }, old) {
    const isTainted = spec.taints?.some(({ key, effect }) => key === NOT_READY.key && effect === NOT_READY.effect);
    if (!old && !isTainted) spec.taints = [...(spec.taints ?? []), NOT_READY];
  },
});

const PROTECTIONS: Record<string, string> = {
  persistentvolumeclaims: 'kubernetes.io/pvc-protection',
  persistentvolumes: 'kubernetes.io/pv-protection',
  volumeattributesclasses: 'kubernetes.io/vac-protection',
};

export const storageObjectInUseProtection = kindPlugin({
  name: 'StorageObjectInUseProtection',
  resources: Object.keys(PROTECTIONS),
  mutate({ metadata }, old, { resource }) {
    const finalizer = PROTECTIONS[resource.info.name] ?? '';
    if (!old && !metadata.finalizers?.includes(finalizer))
      metadata.finalizers = [...(metadata.finalizers ?? []), finalizer];
  },
});
