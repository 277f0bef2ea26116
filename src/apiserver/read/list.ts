// Lists. Every page of one list shows the store as it was at one revision.
import type { meta } from '../generated/types.ts';
import type { KubeObject, ObjectRef } from '../object.ts';
import type { Route } from '../routing/route.ts';
import { selects } from '../selectors/selection.ts';
import { badRequest, expired, Refusal } from '../status.ts';
import { type ClusterState, keyOf, keyPrefix, listFrom, type Stored, undo } from '../store/cluster.ts';
import { changesAfter, oldestRevision } from '../store/history.ts';
import { decodeToken, encodeToken, type PageStart } from './continue-token.ts';
import { type ListOptions, listOptionsOf } from './list-options.ts';
import { parseVersion, requireReached } from './versions.ts';

export interface List {
  readonly metadata: meta.ListMeta;
  readonly items: readonly KubeObject[];
}

const TOKEN_EXPIRED =
  'The provided continue parameter is too old to display a consistent list result. You can start a new list without ' +
  'the continue parameter, or use the continue token in this response to retrieve the remainder of the results. ' +
  'Continuing with the provided token results in an inconsistent list - objects that were created, modified, or ' +
  'deleted between the time the first chunk was returned and now may show up in the list.';

class ExpiredToken extends Refusal {
  private readonly start: string;

  constructor(start: string) {
    super(410, 'Expired', TOKEN_EXPIRED);
    this.start = start;
  }

  override toStatus(): meta.Status {
    return { ...super.toStatus(), metadata: { continue: encodeToken({ revision: -1, start: this.start }) } };
  }
}

/** The cluster with one collection as it was at a revision, found by undoing its changes since. */
const atRevision = (cluster: ClusterState, prefix: string, revision: number) =>
  undo(
    cluster,
    changesAfter(cluster.history, revision).filter(({ ref }) => keyOf(ref).startsWith(prefix)),
  );

function pageStart(cluster: ClusterState, ref: ObjectRef, options: ListOptions): PageStart {
  const { continueToken, resourceVersion, match, limit } = options;
  const oldest = oldestRevision(cluster.history, ref);
  if (continueToken) {
    const { revision, start } = decodeToken(continueToken);
    if (resourceVersion && resourceVersion !== '0')
      throw badRequest('specifying resource version is not allowed when using continue');
    if (revision < 0) return { revision: cluster.revision, start };
    if (revision < oldest) throw new ExpiredToken(start);
    requireReached(cluster, revision);
    return { revision, start };
  }
  const wanted = parseVersion(resourceVersion, (message) => badRequest(`invalid resource version: ${message}`));
  requireReached(cluster, wanted);
  const exact = wanted > 0 && (match === 'Exact' || (!match && limit > 0));
  if (exact && wanted < oldest) throw expired('The resourceVersion for the provided list is too old.');
  return { revision: exact ? wanted : cluster.revision, start: '' };
}

/** The real server answers "any version" from its cache, and a selector that names one object with a get. */
function isPaged({ ref, resource }: Route, { resourceVersion, continueToken, selection }: ListOptions): boolean {
  const namesOne = selection.fields.some(({ field, equal }) => equal && field === 'metadata.name');
  if (namesOne && (ref.namespace || !resource.info.namespaced)) return false;
  return resourceVersion !== '0' || continueToken !== '';
}

function firstObjects(stored: Iterable<Stored>, count: number): KubeObject[] {
  const objects: KubeObject[] = [];
  for (const { object } of stored) {
    if (objects.length >= count) break;
    objects.push(object);
  }
  return objects;
}

export function list(cluster: ClusterState, route: Route): List {
  const options = listOptionsOf(route);
  const { selection } = options;
  const { revision, start } = pageStart(cluster, route.ref, options);
  const limit = isPaged(route, options) ? options.limit : 0;
  const prefix = keyPrefix(route.ref.group, route.ref.resource, route.ref.namespace);
  const snapshot = atRevision(cluster, prefix, revision);
  const { stored, count } = listFrom(snapshot, prefix, prefix + start);
  // Without a selector, a page reads no more than it shows.
  const isSelective = selection.labels.length + selection.fields.length > 0;
  const wanted = isSelective || limit <= 0 ? Infinity : limit;
  route.resource.readAhead?.(firstObjects(listFrom(snapshot, prefix, prefix + start).stored, wanted));
  const items: KubeObject[] = [];
  const metadata: meta.ListMeta = { resourceVersion: String(revision) };
  let remaining = count;
  for (const entry of stored) {
    remaining--;
    const object = route.resource.fromStored(entry.object);
    if (!selects(route.resource, selection, object)) continue;
    items.push(object);
    if (items.length !== limit || remaining === 0) continue;
    metadata.continue = encodeToken({ revision, start: `${keyOf(entry.ref).slice(prefix.length)}\0` });
    if (!isSelective) metadata.remainingItemCount = remaining;
    break;
  }
  return { metadata, items };
}
