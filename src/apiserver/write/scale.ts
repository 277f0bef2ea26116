// `/scale`: a small object that stands for the replica count of a large one, ownership included.
import { clone } from '../../json/json.ts';
import type { KubeObject } from '../object.ts';
import { difference, intersection, setOf, union } from '../ownership/field-set.ts';
import { isSameOwner, type Owner, readOwners, writeOwners } from '../ownership/managers.ts';
import { setAt, valueAt } from '../paths.ts';
import type { Route } from '../routing/route.ts';
import { internalError, invalidObject, noSuchRoute } from '../status.ts';
import { nonNegative } from '../validation/errors.ts';
import { validateMetadata } from '../validation/metadata.ts';
import { bodyKindOf } from './endpoint.ts';

const REPLICAS = 'spec.replicas';

function scaleRulesOf({ resource }: Route) {
  if (!resource.strategy.scale) throw noSuchRoute();
  return resource.strategy.scale;
}

const ownersAt = ({ metadata }: KubeObject, path: string) =>
  readOwners(metadata.managedFields).filter(({ fields }) => intersection(fields, setOf([path])));

export function scaleOf(route: Route, object: KubeObject): KubeObject {
  const rules = scaleRulesOf(route);
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  return bodyKindOf(route).decode({
    kind: 'Scale',
    apiVersion: 'autoscaling/v1',
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: { replicas: valueAt(object, rules.specReplicas) },
    status: { replicas: valueAt(object, rules.statusReplicas), selector: rules.selector(object) },
  });
}

/** As a GET shows it. Only a custom resource can lack the field. */
export function readScale(route: Route, object: KubeObject): KubeObject {
  const { specReplicas } = scaleRulesOf(route);
  if (valueAt(object, specReplicas) === undefined)
    throw internalError(`the spec replicas field ".${specReplicas}" does not exist`);
  return scaleOf(route, object);
}

/** The Scale that a write starts from: whoever owns the object's replicas owns the Scale's. */
export function ownedScaleOf(route: Route, object: KubeObject): KubeObject {
  const scale = scaleOf(route, object);
  const owners = ownersAt(object, scaleRulesOf(route).specReplicas);
  scale.metadata.managedFields = writeOwners(
    owners.map((owner) => ({ ...owner, apiVersion: scale.apiVersion, fields: setOf([REPLICAS]) })),
  );
  return scale;
}

function ownersAfter(object: KubeObject, scale: KubeObject, path: string): Owner[] {
  const replicas = setOf([path]);
  const [before, after] = [readOwners(object.metadata.managedFields), ownersAt(scale, REPLICAS)];
  // An updater is known by its API version too, and the Scale has another. It comes back as a second entry, with no time.
  const isIn = (owners: Owner[], owner: Owner) =>
    owner.operation === 'Apply' && owners.some((other) => isSameOwner(owner, other));
  return [
    ...before.map((owner) => ({ ...owner, fields: (isIn(after, owner) ? union : difference)(owner.fields, replicas) })),
    ...after
      .filter((owner) => !isIn(before, owner))
      .map((owner) => ({ ...owner, apiVersion: object.apiVersion, time: undefined, fields: replicas })),
  ];
}

/** The draft of the object that a written Scale stands for. */
export function scaledObject(route: Route, object: KubeObject, scale: KubeObject): KubeObject {
  const { specReplicas } = scaleRulesOf(route);
  const replicas = (valueAt(scale, REPLICAS) ?? 0) as number;
  const errors = [...validateMetadata(scale.metadata), ...nonNegative(REPLICAS, replicas)];
  if (errors.length > 0 && !route.resource.custom) throw invalidObject('autoscaling', 'Scale', route.ref.name, errors);
  const draft = clone(object);
  setAt(draft, specReplicas, replicas);
  draft.metadata.resourceVersion = scale.metadata.resourceVersion ?? object.metadata.resourceVersion;
  draft.metadata.managedFields = writeOwners(ownersAfter(object, scale, specReplicas));
  return draft;
}
