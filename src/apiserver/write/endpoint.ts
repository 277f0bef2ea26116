// What a write's body is read as and tracked against: the object itself, one of its subresources, or its Scale.
import { freeze } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import { decodeBody } from '../body/request-body.ts';
import { type HasMetadata, joinApiVersion, type KubeObject, withMetadata } from '../object.ts';
import type { Resource } from '../resource.ts';
import { builtIn } from '../routing/catalog.ts';
import type { Route } from '../routing/route.ts';
import type { DiscoveredResource } from '../schema/table.ts';
import { DEFAULT_UPDATE_RULES, type UpdateRules } from '../strategy.ts';
import { judgeFields, type Proposal, type Write } from './write.ts';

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
  const apiVersion = info.version ? joinApiVersion(info.group ?? '', info.version) : resource.apiVersion;
  const kind = bodyKinds.get(info) ?? builtIn(apiVersion, info);
  bodyKinds.set(info, kind);
  return kind;
}

/** The object with nothing set, which a new one is compared with. */
export const emptyOf = rememberingObjects((resource: Resource) =>
  freeze(resource.decode({ apiVersion: resource.apiVersion, kind: resource.info.kind, metadata: {} })),
);

/** The body of a POST or a PUT, decoded and defaulted. */
export function sentObject(write: Write): Proposal {
  const kind = bodyKindOf(write.route);
  const proposal = decodeBody(kind, write.route.request, (complaints) => judgeFields(write, complaints));
  kind.strategy.setDefaults(proposal.draft);
  return proposal;
}

/** The draft as the server would read it back from the store: decoded and defaulted once more. */
export function normalized(resource: Resource, draft: KubeObject): KubeObject {
  const { managedFields } = draft.metadata;
  let result = resource.decode(withMetadata(draft, 'managedFields', undefined));
  // A custom resource gets its defaults each time that it is read instead.
  if (!resource.custom) {
    resource.strategy.setDefaults(result);
    result = resource.decode(result);
  }
  if (managedFields) result.metadata.managedFields = managedFields;
  return result;
}
