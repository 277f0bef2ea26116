// What a write's body is read as and tracked against: the object itself, one of its subresources, or its Scale.
import { freeze } from '../../json/json.ts';
import { type HasMetadata, joinApiVersion, type KubeObject } from '../object.ts';
import { rememberingObjects } from '../../json/remember.ts';
import type { Resource } from '../resource.ts';
import { builtIn } from '../routing/catalog.ts';
import type { Route } from '../routing/route.ts';
import type { DiscoveredResource } from '../schema/table.ts';
import { DEFAULT_UPDATE_RULES, type UpdateRules } from '../strategy.ts';
import { storedPartOf, takeStoredPart } from './shared-part.ts';

/** The rules of the update itself. A change of scale is an ordinary update of the whole object. */
export function rulesOf({ resource: { strategy }, subresource }: Route): UpdateRules<HasMetadata> {
  if (!subresource || subresource === 'scale') return strategy;
  return { ...DEFAULT_UPDATE_RULES, ...strategy.subresources[subresource] };
}

const bodyKinds = new WeakMap<DiscoveredResource, Resource>();

/** The kind of the request's body, which for some subresources is not the kind of the object. */
export function bodyKindOf({ resource, subresource }: Route): Resource {
  const info = resource.subresources[subresource];
  if (!info || (info.kind === resource.info.kind && !info.version)) return resource;
  let kind = bodyKinds.get(info);
  if (!kind)
    bodyKinds.set(
      info,
      (kind = builtIn(info.version ? joinApiVersion(info.group ?? '', info.version) : resource.apiVersion, info)),
    );
  return kind;
}

/** The object with nothing set, which a new one is compared with. */
export const emptyOf = rememberingObjects((resource: Resource) =>
  freeze(resource.decode({ apiVersion: resource.apiVersion, kind: resource.info.kind, metadata: {} })),
);

/** Gives a draft that was just decoded its defaults, and then the stored part that it repeats, if it does. */
export function fillIn(resource: Resource, draft: KubeObject, live: KubeObject | undefined): void {
  resource.strategy.setDefaults(draft);
  takeStoredPart(resource, draft, live);
}

/**
 * Decodes and defaults. The server does so with what it is sent, and again with what it reads back from the store.
 * The draft is used up.
 */
export function normalized(resource: Resource, draft: KubeObject): KubeObject {
  const { managedFields } = draft.metadata;
  draft.metadata.managedFields = undefined;
  const settled = storedPartOf(resource, draft);
  let result = resource.adopt(draft, undefined, settled);
  // A custom resource gets its defaults each time that it is read instead.
  if (!resource.custom) {
    resource.strategy.setDefaults(result);
    result = resource.adopt(result, undefined, settled);
  }
  if (managedFields) result.metadata.managedFields = managedFields;
  return result;
}
