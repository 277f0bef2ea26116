// An owner and the objects that it controls: finding, adopting, releasing and making them.
import type { core, meta } from '../../apiserver/generated/types.ts';
import { type Change, matchesLabels, type ObjectMeta, requirementsOf, splitApiVersion } from '../../apiserver/index.ts';
import { TERMS } from './indexes.ts';
import {
  type ApiObject,
  controllerOf,
  isAbout,
  isDeleting,
  keyIn,
  keyOfObject,
  type Kind,
  labelOf,
  nameOf,
  POD,
  typeOf,
} from './kinds.ts';
import type { View } from './view.ts';
import { create, normal, patchMetadata, remove, warning, type Write } from './writes.ts';

type Selector = meta.LabelSelector | null | undefined;

export const selects = (selector: Selector, { metadata }: ApiObject) =>
  !!selector && matchesLabels(requirementsOf(selector), metadata.labels);

export const controlledBy = ({ apiVersion = '', kind = '', metadata }: ApiObject): meta.OwnerReference => ({
  apiVersion,
  kind,
  name: metadata.name ?? '',
  uid: metadata.uid ?? '',
  controller: true,
  blockOwnerDeletion: true,
});

/** The key of the object's controller, if that is of this kind. */
export function controllerKey(object: ApiObject, { kind, group }: Kind): string | undefined {
  const owner = controllerOf(object);
  const isOfKind = owner?.kind === kind && splitApiVersion(owner.apiVersion).group === group;
  return isOfKind ? keyIn(object.metadata.namespace, owner.name) : undefined;
}

/** `keysFor` of an owner: itself, or whichever controls the changed object or could adopt it. */
export function ownerKeys<T extends ApiObject>(
  change: Change,
  view: View,
  kind: Kind<T>,
  selectorOf: (owner: T) => Selector,
): string[] {
  const { object, previous, ref } = change;
  if (isAbout(change, kind)) return [keyOfObject(object)];
  const adopters = controllerOf(object) ? [] : view.list(kind, ref.namespace);
  return [
    ...[object, previous].flatMap((version) => (version && controllerKey(version, kind)) ?? []),
    ...adopters.filter((owner) => selects(selectorOf(owner), object)).map(keyOfObject),
  ];
}

export function controlled<T extends ApiObject>(view: View, owner: ApiObject, kind: Kind<T>): T[] {
  const { uid, namespace } = owner.metadata;
  return view
    .find(kind, TERMS.owner(uid))
    .filter((object) => controllerOf(object)?.uid === uid && object.metadata.namespace === namespace);
}

interface Claiming<T> {
  /** The others are left as they are. */
  readonly among?: (object: T) => boolean;
  /** What an object needs beside the right labels. */
  readonly isMember?: (object: T) => boolean;
}

/** What the owner controls and selects. `transfers` adopt the orphans that it selects, and release what it does not. */
export function claim<T extends ApiObject>(
  view: View,
  owner: ApiObject,
  kind: Kind<T>,
  selector: Selector,
  { among = () => true, isMember = () => true }: Claiming<T> = {},
): { owned: T[]; transfers: Write[] } {
  const requirements = requirementsOf(selector ?? {});
  const matches = (object: T) => !!selector && matchesLabels(requirements, object.metadata.labels) && isMember(object);
  const all = controlled(view, owner, kind).filter(among);
  const owned = all.filter(matches);
  if (isDeleting(owner)) return { owned, transfers: [] };

  const transfer = (object: T, reference: object, note: string) =>
    patchMetadata(object, { ownerReferences: [reference] }, `${labelOf(owner)} ${note}`, 'strategic');
  const releases = all
    .filter((object) => !matches(object))
    .map((object) =>
      transfer(
        object,
        { $patch: 'delete', uid: owner.metadata.uid },
        `releases ${labelOf(object)}, which it no longer selects.`,
      ),
    );
  const adoptions = view
    .find(kind, TERMS.orphan(kind, owner.metadata.namespace))
    .filter((object) => among(object) && matches(object) && !isDeleting(object))
    .map((object) => transfer(object, controlledBy(owner), `adopts ${labelOf(object)}, which it selects.`));
  return { owned, transfers: [...releases, ...adoptions] };
}

export type NewPod = Omit<core.Pod, 'status'>;

/** A pod from a template. `extra` adds to the template's labels, annotations and finalizers, and replaces the rest. */
export function podFrom(owner: ApiObject, { metadata, spec }: core.PodTemplateSpec, extra: ObjectMeta = {}): NewPod {
  return {
    ...typeOf(POD),
    metadata: {
      generateName: `${nameOf(owner)}-`,
      namespace: owner.metadata.namespace,
      ...extra,
      labels: { ...metadata.labels, ...extra.labels },
      annotations: { ...metadata.annotations, ...extra.annotations },
      finalizers: [...(metadata.finalizers ?? []), ...(extra.finalizers ?? [])],
      ownerReferences: [controlledBy(owner)],
    },
    spec,
  };
}

export const createPod = (owner: ApiObject, pod: NewPod, note: string): Write => ({
  ...create(pod, note),
  events: [{ ...normal(owner, 'SuccessfulCreate', 'Created pod: '), endsWithName: true }],
  eventIfRefused: warning(owner, 'FailedCreate', 'Error creating: '),
});

export const deletePod = (owner: ApiObject, pod: core.Pod, note: string): Write => ({
  ...remove(pod, note),
  events: [normal(owner, 'SuccessfulDelete', `Deleted pod: ${nameOf(pod)}`)],
  eventIfRefused: warning(owner, 'FailedDelete', 'Error deleting: '),
});
