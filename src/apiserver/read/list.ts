// Lists. Every page of one list shows the store as it was at one revision.
import type { meta } from '../generated/types.ts';
import { compareStrings } from '../../go/print.ts';
import type { KubeObject, ObjectRef } from '../object.ts';
import type { Route } from '../routing/route.ts';
import { selects } from '../selectors/selection.ts';
import { badRequest, expired, Refusal } from '../status.ts';
import { type ClusterState, keyOf, keyPrefix, listStored } from '../store/cluster.ts';
import { changesAfter } from '../store/history.ts';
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

/** A collection at a revision, by the rest of each key, found by undoing the changes since. */
function collectionAt(
  cluster: ClusterState,
  { group, resource, namespace }: ObjectRef,
  revision: number,
): [string, KubeObject][] {
  const prefix = keyPrefix(group, resource, namespace);
  const objects = new Map(
    listStored(cluster, group, resource, namespace).map(({ ref, object }) => [keyOf(ref), object]),
  );
  const undone = changesAfter(cluster.history, revision).filter(({ ref }) => keyOf(ref).startsWith(prefix));
  for (const { ref, previous } of undone.toReversed()) {
    if (previous) objects.set(keyOf(ref), previous);
    else objects.delete(keyOf(ref));
  }
  const entries = [...objects].map(([key, object]): [string, KubeObject] => [key.slice(prefix.length), object]);
  return undone.length > 0 ? entries.sort(([a], [b]) => compareStrings(a, b)) : entries;
}

function pageStart(cluster: ClusterState, { continueToken, resourceVersion, match, limit }: ListOptions): PageStart {
  const { compacted } = cluster.history;
  if (continueToken) {
    const { revision, start } = decodeToken(continueToken);
    if (resourceVersion && resourceVersion !== '0')
      throw badRequest('specifying resource version is not allowed when using continue');
    if (revision < 0) return { revision: cluster.revision, start };
    if (revision < compacted) throw new ExpiredToken(start);
    requireReached(cluster, revision);
    return { revision, start };
  }
  const wanted = parseVersion(resourceVersion, (message) => badRequest(`invalid resource version: ${message}`));
  requireReached(cluster, wanted);
  const exact = wanted > 0 && (match === 'Exact' || (!match && limit > 0));
  if (exact && wanted < compacted) throw expired('The resourceVersion for the provided list is too old.');
  return { revision: exact ? wanted : cluster.revision, start: '' };
}

/** The real server answers "any version" from its cache, and a selector that names one object with a get. */
function isPaged({ ref, resource }: Route, { resourceVersion, continueToken, selection }: ListOptions): boolean {
  const namesOne = selection.fields.some(({ field, equal }) => equal && field === 'metadata.name');
  if (namesOne && (ref.namespace || !resource.info.namespaced)) return false;
  return resourceVersion !== '0' || continueToken !== '';
}

export function list(cluster: ClusterState, route: Route): List {
  const options = listOptionsOf(route);
  const { selection } = options;
  const { revision, start } = pageStart(cluster, options);
  const limit = isPaged(route, options) ? options.limit : 0;
  const entries = collectionAt(cluster, route.ref, revision).filter(([key]) => key >= start);
  route.resource.readAhead?.(entries.map(([, stored]) => stored));
  const items: KubeObject[] = [];
  const metadata: meta.ListMeta = { resourceVersion: String(revision) };
  for (const [index, [key, stored]] of entries.entries()) {
    const object = route.resource.fromStored(stored);
    if (!selects(route.resource, selection, object) || items.push(object) !== limit) continue;
    const remaining = entries.length - index - 1;
    if (remaining > 0) metadata.continue = encodeToken({ revision, start: `${key}\0` });
    if (remaining > 0 && selection.labels.length + selection.fields.length === 0)
      metadata.remainingItemCount = remaining;
    break;
  }
  return { metadata, items };
}
