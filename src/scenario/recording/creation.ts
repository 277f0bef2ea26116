// A scenario's starting objects, as requests that a real server takes.
import {
  bootstrap,
  type ClusterState,
  findKind,
  type KubeObject,
  listStored,
  mergePatch,
  refOf,
  type Resource,
  SeedError,
  seedObjects,
} from '../../apiserver/index.ts';
import type { ClientRequest } from '../../client/request.ts';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';

export interface Given {
  readonly resource: Resource;
  readonly manifest: JsonObject;
  /** What the fake made of the manifest. */
  readonly stored: KubeObject;
}

function flattened(manifest: JsonObject): JsonObject[] {
  const kind = textIn(manifest.kind);
  if (!kind.endsWith('List') || manifest.items === undefined) return [manifest];
  const type = { apiVersion: manifest.apiVersion, kind: kind.replace(/List$/, '') };
  return itemsIn(manifest.items).flatMap((item) => flattened({ ...type, ...item }));
}

/** An owner's real uid has to be known before its dependents name it. */
function ownersFirst(all: readonly Given[]): Given[] {
  const byUid = new Map(all.map((given) => [given.stored.metadata.uid, given]));
  const visited = new Set<Given>();
  const withOwners = (given: Given | undefined): Given[] => {
    if (!given || visited.has(given)) return [];
    visited.add(given);
    return [...(given.stored.metadata.ownerReferences ?? []).flatMap(({ uid }) => withOwners(byUid.get(uid))), given];
  };
  return all.flatMap(withOwners);
}

/** In an order in which they can be created. */
export function givenObjects(start: ClusterState, manifests: readonly JsonObject[]): Given[] {
  const taken = new Set<KubeObject>();
  const all = manifests.flatMap(flattened).flatMap((manifest) => {
    const resource = findKind(start, textIn(manifest.apiVersion), textIn(manifest.kind));
    if (!resource) return [];
    const { name, generateName, namespace } = objectIn(manifest.metadata);
    const { group, resource: plural, namespace: scope } = refOf(resource, textIn(namespace) || 'default', '');
    const found = listStored(start, group, plural, scope).find(
      ({ object }) =>
        !taken.has(object) && (name ? object.metadata.name === name : object.metadata.generateName === generateName),
    );
    if (!found) return [];
    taken.add(found.object);
    return { resource, manifest, stored: resource.fromStored(found.object) };
  });
  const versionOf = ({ stored }: Given) => Number(stored.metadata.resourceVersion);
  return ownersFirst(all.sort((a, b) => versionOf(a) - versionOf(b)));
}

/** The body of the POST. A manifest that was saved from a cluster leaves that cluster's identifiers behind. */
export function creationBody({ manifest }: Given): Json {
  const { uid, resourceVersion } = objectIn(manifest.metadata);
  const { clusterIP, ports } = objectIn(manifest.spec);
  const hasAddresses = manifest.kind === 'Service' && (uid ?? resourceVersion) && clusterIP !== 'None';
  return mergePatch(manifest, {
    metadata: {
      uid: null,
      resourceVersion: null,
      managedFields: null,
      deletionTimestamp: null,
      deletionGracePeriodSeconds: null,
    },
    ...(hasAddresses && {
      spec: {
        clusterIP: null,
        clusterIPs: null,
        healthCheckNodePort: null,
        ports: itemsIn(ports).map((port) => ({ ...port, nodePort: undefined })),
      },
    }),
  });
}

/** Why today's server would not create one of them. A cluster can hold an object that breaks a rule newer than it. */
export function refusalToday(given: readonly Given[]): string | undefined {
  try {
    seedObjects(bootstrap(), given.map(creationBody));
    return undefined;
  } catch (error) {
    if (error instanceof SeedError) return error.message;
    throw error;
  }
}

/** The requests that give a new object what a POST cannot: its status, its field owners and a deletion under way. */
export function followUps({ resource, manifest, stored }: Given, path: string): ClientRequest[] {
  const { status } = manifest;
  const { managedFields, deletionTimestamp } = stored.metadata;
  const serverKeepsStatus = ['Namespace', 'CustomResourceDefinition'].includes(stored.kind);
  const hasStatus = isObject(status) && resource.subresources.status && !serverKeepsStatus;
  const hasOwners = objectIn(manifest.metadata).managedFields;
  const requests: ClientRequest[] = [];
  if (hasStatus) requests.push({ verb: 'patch', path: `${path}/status`, body: { status } });
  if (hasOwners) requests.push({ verb: 'patch', path, body: { metadata: { managedFields } } });
  if (deletionTimestamp) requests.push({ verb: 'delete', path });
  return requests;
}
