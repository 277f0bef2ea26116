// Binds each claim to the smallest free volume that suits it, or to one that is made for it.
import type { core } from '../../apiserver/generated/types.ts';
import { nanosOf } from '../../go/quantity.ts';
import { type Controller, NOTHING } from '../base/controller.ts';
import { recordOnce } from '../base/events.ts';
import { TERMS } from '../base/indexes.ts';
import {
  CLAIM,
  EVENT,
  hasFinalizer,
  isAbout,
  isDeleting,
  keyIn,
  keyOfObject,
  labelOf,
  nameOf,
  NODE,
  POD,
  referenceTo,
  STORAGE_CLASS,
  typeOf,
  versionsIn,
  VOLUME,
} from '../base/kinds.ts';
import { controlledBy, selects } from '../base/ownership.ts';
import { matchesNode } from '../base/placement.ts';
import { claimNamesOf, isActive } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import {
  create,
  normal,
  type PlannedEvent,
  recording,
  removeFinalizer,
  update,
  updateStatus,
  warning,
  type Write,
} from '../base/writes.ts';
import { canProvision, defaultClass, provisionedName, volumeFor } from './provisioning.ts';

type Claim = core.PersistentVolumeClaim;
type Volume = core.PersistentVolume;

const COMPONENT = 'persistentvolume-controller';
const PROTECTION = 'kubernetes.io/pvc-protection';
const BOUND_BY_CONTROLLER = { 'pv.kubernetes.io/bound-by-controller': 'yes' };
const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed';

const sizeOf = ({ spec }: Volume) => nanosOf(spec.capacity?.storage);
const requestOf = ({ spec }: Claim) => nanosOf(spec.resources.requests?.storage);

/** The pods on nodes that use it. */
const usersOf = (view: View, claim: Claim) =>
  view.find(POD, TERMS.claim(claim.metadata.namespace ?? '', nameOf(claim))).filter(({ spec }) => spec.nodeName);

function isReservedFor({ spec: { claimRef } }: Volume, { metadata }: Claim): boolean {
  return (
    !!claimRef &&
    claimRef.namespace === metadata.namespace &&
    claimRef.name === metadata.name &&
    (claimRef.uid ?? metadata.uid) === metadata.uid
  );
}

const suits = (volume: Volume, claim: Claim) =>
  !isDeleting(volume) &&
  sizeOf(volume) >= requestOf(claim) &&
  volume.spec.volumeMode === claim.spec.volumeMode &&
  (volume.spec.storageClassName ?? '') === (claim.spec.storageClassName ?? '') &&
  !!claim.spec.accessModes?.every((mode) => volume.spec.accessModes?.includes(mode));

/** Each names the other, the volume first, and then the claim says that it is bound. */
function bind(claim: Claim, volume: Volume): Write[] {
  const note = `${labelOf(claim)} is bound to ${labelOf(volume)}.`;
  if (!volume.spec.claimRef?.uid) {
    const annotations = { ...volume.metadata.annotations, ...(!volume.spec.claimRef && BOUND_BY_CONTROLLER) };
    return [
      update(
        {
          ...volume,
          metadata: { ...volume.metadata, annotations },
          spec: { ...volume.spec, claimRef: referenceTo(claim) },
        },
        note,
      ),
    ];
  }
  if (!claim.spec.volumeName || !claim.metadata.annotations?.[BIND_COMPLETED]) {
    const annotations = {
      ...claim.metadata.annotations,
      ...(!claim.spec.volumeName && BOUND_BY_CONTROLLER),
      [BIND_COMPLETED]: 'yes',
    };
    return [
      update(
        { ...claim, metadata: { ...claim.metadata, annotations }, spec: { ...claim.spec, volumeName: nameOf(volume) } },
        note,
      ),
    ];
  }
  const { accessModes, capacity } = volume.spec;
  if (claim.status.phase === 'Bound' && requestOf(claim) > sizeOf(volume)) {
    const spec = { ...volume.spec, capacity: { ...capacity, ...claim.spec.resources.requests } };
    return [update({ ...volume, spec }, `${labelOf(claim)} asks for more, so its volume grows.`)];
  }
  return updateStatus(claim, { ...claim.status, phase: 'Bound', accessModes, capacity }, note);
}

function bindNamed(view: View, claim: Claim, name: string): Write[] {
  const volume = view.get(VOLUME, name);
  if (volume && (volume.spec.claimRef ? isReservedFor(volume, claim) : suits(volume, claim)))
    return bind(claim, volume);
  if (claim.status.phase !== 'Bound') return [];
  const event = warning(claim, 'ClaimLost', 'Bound claim has lost its PersistentVolume. Data on the volume is lost!');
  return updateStatus(claim, { phase: 'Lost' }, `${labelOf(claim)} has lost its volume.`, event);
}

function findVolume(view: View, claim: Claim): Write[] {
  const { storageClassName, selector } = claim.spec;
  const explain = (event: PlannedEvent) => recordOnce(view, event, COMPONENT);
  const reserved = view
    .find(VOLUME, TERMS.claim(claim.metadata.namespace ?? '', nameOf(claim)))
    .find((volume) => isReservedFor(volume, claim));
  if (reserved) return bind(claim, reserved);
  const storageClass = view.get(STORAGE_CLASS, storageClassName ?? '');
  const [user] = usersOf(view, claim);
  if (storageClass?.volumeBindingMode === 'WaitForFirstConsumer' && !user)
    return explain(normal(claim, 'WaitForFirstConsumer', 'waiting for first consumer to be created before binding'));
  const node = user && view.get(NODE, user.spec.nodeName ?? '');
  const [free] = view
    .find(VOLUME, TERMS.freeVolume())
    .filter(
      (volume) =>
        suits(volume, claim) &&
        selects(selector ?? {}, volume) &&
        (!node || matchesNode(volume.spec.nodeAffinity?.required, node)),
    )
    .sort((a, b) => Number(sizeOf(a) - sizeOf(b)));
  if (free) return bind(claim, free);

  const fallback = storageClassName === undefined && defaultClass(view);
  if (fallback)
    return [
      update(
        { ...claim, spec: { ...claim.spec, storageClassName: nameOf(fallback) } },
        `${labelOf(claim)} takes the default class.`,
      ),
    ];
  if (!storageClassName)
    return explain(
      normal(claim, 'FailedBinding', 'no persistent volumes available for this claim and no storage class is set'),
    );
  if (!storageClass)
    return explain(warning(claim, 'ProvisioningFailed', `storageclass.storage.k8s.io "${storageClassName}" not found`));
  if (!canProvision(storageClass) || selector) return [];
  const event = normal(claim, 'ProvisioningSucceeded', `Successfully provisioned volume ${provisionedName(claim)}`);
  return [
    recording(create(volumeFor(claim, storageClass), `No free volume suits ${labelOf(claim)}, so one is made.`), event),
  ];
}

export const volumeBinder: Controller = {
  component: COMPONENT,
  watches: [CLAIM, VOLUME, STORAGE_CLASS, POD, EVENT],
  keysFor(change, view) {
    const about = versionsIn(change, EVENT)[0]?.involvedObject;
    if (about) return about.kind === CLAIM.kind ? [keyIn(about.namespace, about.name ?? '')] : [];
    if (isAbout(change, CLAIM)) return [keyOfObject(change.object)];
    if (isAbout(change, POD))
      return versionsIn(change, POD)
        .flatMap(claimNamesOf)
        .map((name) => keyIn(change.ref.namespace, name));
    const claimRefs = versionsIn(change, VOLUME).map(({ spec }) => spec.claimRef);
    const keys = claimRefs.flatMap((ref) => (ref ? keyIn(ref.namespace, ref.name ?? '') : []));
    return claimRefs[0] ? keys : view.list(CLAIM).map(keyOfObject);
  },
  reconcile(view, key) {
    const claim = view.get(CLAIM, key);
    if (!claim) return NOTHING;
    const { volumeName } = claim.spec;
    if (!isDeleting(claim))
      return { writes: volumeName ? bindNamed(view, claim, volumeName) : findVolume(view, claim) };
    const isFree = hasFinalizer(claim, PROTECTION) && usersOf(view, claim).length === 0;
    return isFree ? { writes: [removeFinalizer(claim, PROTECTION, 'No pod uses it')] } : NOTHING;
  },
};

/** Makes the claims of a pod's generic ephemeral volumes. The pod owns them, so they go with it. */
export const ephemeralVolumeController: Controller = {
  component: 'ephemeral_volume',
  watches: [POD, CLAIM],
  keysFor(change, view) {
    const { namespace, name } = change.ref;
    if (isAbout(change, CLAIM)) return view.keys(TERMS.claim(namespace, name));
    return versionsIn(change, POD)[0]?.spec.volumes?.some(({ ephemeral }) => ephemeral) ? [keyIn(namespace, name)] : [];
  },
  reconcile(view, key) {
    const pod = view.get(POD, key);
    if (!pod || !isActive(pod)) return NOTHING;
    const writes = (pod.spec.volumes ?? []).flatMap(({ name, ephemeral }) => {
      const template = ephemeral?.volumeClaimTemplate;
      const metadata = {
        ...template?.metadata,
        name: `${nameOf(pod)}-${name}`,
        namespace: pod.metadata.namespace,
        ownerReferences: [controlledBy(pod)],
      };
      if (!template || view.get(CLAIM, keyOfObject({ metadata }))) return [];
      return [
        create(
          { ...typeOf(CLAIM), metadata, spec: template.spec },
          `${labelOf(pod)} needs a claim for its volume ${name}.`,
        ),
      ];
    });
    return { writes };
  },
};
