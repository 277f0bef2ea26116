// Where a write meets field ownership: who is writing, through which endpoint, and whose entries count.
import { equal, hasKeys, type JsonObject } from '../json.ts';
import type { KubeObject, ObjectMeta } from '../object.ts';
import { checkTrackable } from '../ownership/check-applied.ts';
import { hasKeylessItem } from '../ownership/field-set.ts';
import { areReadable, type Identity, isSameOwner, type Owner, readOwners, writeOwners } from '../ownership/managers.ts';
import { type Tracking, trackUpdate } from '../ownership/track.ts';
import { findResource } from '../routing/catalog.ts';
import { bodyKindOf, emptyOf, rulesOf } from './endpoint.ts';
import type { Write } from './write.ts';

export function trackingOf({ cluster, route, context }: Write): Tracking {
  const { resource } = route;
  const kind = bodyKindOf(route);
  if (kind !== resource) return { schema: kind.schema, resets: ['status'], now: context.now };
  const inVersion = (apiVersion: string, object: JsonObject) => {
    const other = findResource(cluster, apiVersion, resource.info.name);
    return other && { schema: other.schema, object: other.fromStored(resource.toStored(object as KubeObject)) };
  };
  return { schema: resource.schema, resets: rulesOf(route).resets, now: context.now, inVersion };
}

export const writerOf = ({ route, options }: Write, operation: Identity['operation']): Identity => ({
  manager: options.manager,
  operation,
  apiVersion: bodyKindOf(route).apiVersion,
  subresource: route.subresource,
});

/** Where two API groups share a store, as Events do, a write through one forgets those who wrote through the other. */
export function ownersIn({ cluster, route: { resource } }: Write, entries: ObjectMeta['managedFields']): Owner[] {
  const groupOf = (apiVersion: string) =>
    findResource(cluster, apiVersion, resource.info.name)?.group ?? resource.group;
  return readOwners(entries).filter(
    ({ apiVersion }) => apiVersion === resource.apiVersion || groupOf(apiVersion) === resource.group,
  );
}

/** A client may rewrite the entries, or clear them with `[{}]`, but not through a subresource. */
function entriesBefore(write: Write, draft: KubeObject, live: KubeObject | undefined): ObjectMeta['managedFields'] {
  const sent = write.route.subresource ? undefined : draft.metadata.managedFields;
  if (sent && sent.length <= 1 && !hasKeys(sent[0] ?? {})) return undefined;
  const stored = live?.metadata.managedFields;
  return sent && !equal(sent, stored) && areReadable(sent) ? sent : stored;
}

/** A stored object with entries can have an item with no key only after an apply, which sends the key empty. */
function isTracked({ route }: Write, live: KubeObject, entries: ObjectMeta['managedFields']): boolean {
  const wasApplied = entries?.some(({ operation }) => operation === 'Apply');
  return wasApplied || (entries && !live.metadata.managedFields)
    ? !checkTrackable(bodyKindOf(route).schema, live)
    : entries !== undefined;
}

/**
 * Records in the draft that its writer owns what it changes. An object whose entries were cleared stays untracked.
 * So does one with a list item that has no key, which no path could name, or with a value of the wrong type.
 */
export function recordUpdate(write: Write, draft: KubeObject, live: KubeObject | undefined): void {
  const entries = entriesBefore(write, draft, live);
  // Nobody owns the entries, so comparing them would be wasted.
  draft.metadata.managedFields = live?.metadata.managedFields;
  const before = live ?? emptyOf(bodyKindOf(write.route));
  const writer = writerOf(write, 'Update');
  const { custom, schema } = bodyKindOf(write.route);
  const owners =
    (live && !isTracked(write, live, entries)) || (custom && checkTrackable(schema, draft))
      ? []
      : trackUpdate(trackingOf(write), ownersIn(write, entries), writer, before, draft);
  const written = owners.find((owner) => isSameOwner(owner, writer))?.fields;
  draft.metadata.managedFields = written && hasKeylessItem(written) ? undefined : writeOwners(owners);
}
