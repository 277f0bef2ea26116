// Starting objects, taken as people have them: written by hand, or saved from a cluster with all that it added.
import { quote } from '../go/print.ts';
import { isObject, type Json, type JsonObject } from '../json/json.ts';
import { printJson } from '../json/text.ts';
import { Handling } from './call.ts';
import type { meta } from './generated/types.ts';
import type { KubeObject, ObjectMeta } from './object.ts';
import { areReadable, withSortedSteps } from './ownership/managers.ts';
import { mergePatch } from './patch/merge-patch.ts';
import { textAt, valueAt } from './paths.ts';
import type { Resource } from './resource.ts';
import { findKind, pathOf, refOf } from './routing/catalog.ts';
import { routeOf } from './routing/route.ts';
import { DecodeError } from './schema/decode.ts';
import { badRequest, noSuchRoute, Refusal } from './status.ts';
import { type ClusterState, getObject, withHistoryTrimmed } from './store/cluster.ts';
import { commit } from './write/commit.ts';
import { decide } from './write/decide.ts';
import { type Decision, startWrite } from './write/write.ts';

export class SeedError extends Error {
  override readonly name = 'SeedError';
  /** Which of the manifests was refused. */
  readonly index: number;
  readonly status: meta.Status | undefined;

  constructor(index: number, message: string, status?: meta.Status) {
    super(message);
    this.index = index;
    this.status = status;
  }
}

/** The kinds that others depend on. */
const FIRST = ['Namespace', 'CustomResourceDefinition', 'PriorityClass', 'RuntimeClass'];

/** The items of a typed list, as the API gives it, name neither their kind nor their version. */
export function itemsOf(manifest: Json): Json[] {
  const kind = textAt(manifest, 'kind');
  if (!isObject(manifest) || !kind.endsWith('List') || !(Array.isArray(manifest.items) || manifest.items === null))
    return manifest === null ? [] : [manifest];
  const type = kind === 'List' ? {} : { apiVersion: manifest.apiVersion, kind: kind.slice(0, -'List'.length) };
  return (manifest.items ?? []).flatMap((item) => itemsOf(isObject(item) ? { ...type, ...item } : item));
}

function resourceOf(cluster: ClusterState, manifest: Json): Resource {
  const [apiVersion, kind] = [textAt(manifest, 'apiVersion'), textAt(manifest, 'kind')];
  if (!apiVersion || !kind)
    throw badRequest(`an object needs ${isObject(manifest) && kind ? 'an apiVersion' : 'a kind and an apiVersion'}`);
  const resource = findKind(cluster, apiVersion, kind);
  if (!resource?.info.verbs.includes('update'))
    throw badRequest(`the server stores no kind "${kind}" in version "${apiVersion}"`);
  return resource;
}

function decideRequest(
  cluster: ClusterState,
  method: string,
  path: string,
  body: Json,
  manager: string,
  uid = '',
): Decision {
  const headers = {
    'content-type': method === 'POST' ? 'application/json' : 'application/merge-patch+json',
    'user-agent': manager,
  };
  const route = routeOf(cluster, { method, path, headers, body: printJson(body) });
  if (!route) throw noSuchRoute();
  // What a server once stored may predate a rule.
  const quirks = uid ? (['unchecked-selector-values'] as const) : cluster.settings.quirks;
  const handling = new Handling({ id: '', request: route.request });
  const write = {
    ...startWrite({ ...cluster, settings: { ...cluster.settings, quirks } }, route, handling),
    isSeed: true,
  };
  return decide(uid ? { ...write, newUid: () => uid } : write, route.ref, getObject(cluster, route.ref));
}

/** What only the cluster that it came from could make sense of. */
function withoutLeftovers(manifest: JsonObject): Json {
  const wasStored = textAt(manifest, 'metadata.uid') || textAt(manifest, 'metadata.resourceVersion');
  const hasForeignAddress =
    wasStored && manifest.kind === 'Service' && !/^(None|10\.0\..*|)$/.test(textAt(manifest, 'spec.clusterIP'));
  return mergePatch(manifest, {
    metadata: {
      resourceVersion: null,
      uid: null,
      managedFields: null,
      deletionTimestamp: null,
      deletionGracePeriodSeconds: null,
    },
    spec: hasForeignAddress ? { clusterIP: null, clusterIPs: null } : undefined,
  });
}

/** The history that a saved object brings along: its age, its owners, its generation and a deletion under way. */
function withHistory(object: KubeObject, saved: ObjectMeta): KubeObject {
  const { managedFields, generation, deletionTimestamp, deletionGracePeriodSeconds, finalizers } = saved;
  const metadata = { ...object.metadata };
  if (saved.creationTimestamp) metadata.creationTimestamp = saved.creationTimestamp;
  if (managedFields && areReadable(managedFields)) metadata.managedFields = withSortedSteps(managedFields);
  if (generation && generation > 0) metadata.generation = generation;
  if (deletionTimestamp && finalizers) Object.assign(metadata, { deletionTimestamp, deletionGracePeriodSeconds });
  return { ...object, metadata };
}

function seedOne(initial: ClusterState, start: ClusterState, manifest: Json, manager: string): ClusterState {
  const resource = resourceOf(start, manifest);
  const namespace = textAt(manifest, 'metadata.namespace') || 'default';
  const isHomeless =
    resource.info.namespaced &&
    !getObject(start, { group: '', resource: 'namespaces', namespace: '', name: namespace });
  const cluster = isHomeless
    ? seedOne(initial, start, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, manager)
    : start;

  const [name, uid] = [textAt(manifest, 'metadata.name'), textAt(manifest, 'metadata.uid')];
  const body = withoutLeftovers(manifest as JsonObject);
  const [method, target] = getObject(initial, refOf(resource, namespace, name)) ? ['PATCH', name] : ['POST', ''];
  // A ClusterRole with a default one's name has its own rules, unless it aggregates too.
  const sent =
    target && resource.info.kind === 'ClusterRole' ? { aggregationRule: null, ...(body as JsonObject) } : body;
  let decision = decideRequest(cluster, method, pathOf(resource, namespace, target), sent, manager, uid);

  const status = valueAt(manifest, 'status');
  if (isObject(status) && resource.subresources.status && !FIRST.includes(resource.info.kind)) {
    const path = pathOf(resource, namespace, decision.ref.name, 'status');
    decision = decideRequest(commit(cluster, resource, decision).cluster, 'PATCH', path, { status }, manager, uid);
  }
  const object = withHistory(decision.object, resource.decode(manifest).metadata);
  return commit(cluster, resource, { ...decision, object, effects: ['put'] }).cluster;
}

/** Stores each manifest, with its status, and makes the namespaces that are missing. Throws a `SeedError`. */
export function seedObjects(initial: ClusterState, manifests: readonly Json[], manager = 'given'): ClusterState {
  const items = manifests.flatMap((manifest, index) => itemsOf(manifest).map((item) => ({ item, index })));
  const isLater = ({ item }: { item: Json }) => Number(!FIRST.includes(textAt(item, 'kind')));
  return items
    .sort((a, b) => isLater(a) - isLater(b))
    .reduce((cluster, { item, index }) => {
      try {
        return seedOne(initial, cluster, item, manager);
      } catch (error) {
        if (error instanceof Refusal) throw new SeedError(index, error.message, error.toStatus());
        throw error instanceof DecodeError ? new SeedError(index, error.message) : error;
      }
    }, withHistoryTrimmed(initial));
}

/** A field of a manifest that its kind does not have, and that seeding therefore drops. */
export interface UnknownField {
  /** Which of the manifests has it. */
  readonly index: number;
  /** Such as `spec.replica`. */
  readonly field: string;
  /** Such as `Deployment "web" has an unknown field "spec.replica"`. */
  readonly message: string;
  /** It has a uid, so a server stored it: the field is most likely of a newer release, and no slip of the pen. */
  readonly wasStored: boolean;
}

/** `cluster` is the one that the manifests were seeded into, so that it knows their definitions. */
export function unknownFieldsIn(cluster: ClusterState, manifests: readonly Json[]): UnknownField[] {
  return manifests.flatMap((manifest, index) =>
    itemsOf(manifest).flatMap((item) => {
      const fields: string[] = [];
      resourceOf(cluster, item).decode(item, fields);
      const name = textAt(item, 'metadata.name') || textAt(item, 'metadata.generateName');
      const subject = `${textAt(item, 'kind')} ${quote(name)}`;
      const wasStored = textAt(item, 'metadata.uid') !== '';
      return fields.map((field) => ({
        index,
        field,
        message: `${subject} has an unknown field ${quote(field)}`,
        wasStored,
      }));
    }),
  );
}
