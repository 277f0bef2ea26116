// Where a write meets field ownership: who is writing, through which endpoint, and whose entries count.
import { clone, equal, hasKeys, type JsonObject } from '../../json/json.ts';
import type { KubeObject, ObjectMeta } from '../object.ts';
import { checkTrackable } from '../ownership/check-applied.ts';
import { hasKeylessItem } from '../ownership/field-set.ts';
import {
  areReadable,
  type Identity,
  isSameOwner,
  type Owner,
  readOwners,
  withSortedSteps,
  writeOwners,
} from '../ownership/managers.ts';
import { type Tracking, trackUpdate } from '../ownership/track.ts';
import type { Resource } from '../resource.ts';
import { findResource } from '../routing/catalog.ts';
import { bodyKindOf, emptyOf, rulesOf } from './endpoint.ts';
import type { Write } from './write.ts';

const NOTHING: readonly string[] = [];

/** A custom resource in another version is the same fields, none pruned, unless a webhook converts it. */
const customIn = ({ handling }: Write, other: Resource, object: JsonObject) =>
  other.withCaller?.(handling).fromStored(clone(object) as KubeObject) ?? object;

export function trackingOf(write: Write): Tracking {
  const { cluster, route, context } = write;
  const { resource } = route;
  const kind = bodyKindOf(route);
  if (kind !== resource) return { schema: kind.schema, resets: ['status'], now: context.now };
  const { resets } = rulesOf(route);
  const inVersion: Tracking['inVersion'] = (apiVersion) => {
    const other = findResource(cluster, apiVersion, resource.info.name);
    if (!other) return undefined;
    // A custom resource's endpoint knows what it ignores in its own version alone.
    if (resource.custom)
      return { schema: other.schema, resets: NOTHING, convert: (object) => customIn(write, other, object) };
    return {
      schema: other.schema,
      resets,
      convert: (object) => other.fromStored(resource.toStored(object as KubeObject)),
    };
  };
  // A custom resource is no Go struct, so it has no empty fields that only Go sees.
  const sent = resource.custom ? undefined : context.sent;
  return { schema: resource.schema, resets, now: context.now, sent, inVersion };
}

/** Nothing is pruned on the way, so a custom resource has to fit the schema of every version that an owner wrote in. */
export function misfitFor(write: Write, owners: readonly Owner[], object: JsonObject): string | undefined {
  const { cluster, route } = write;
  const { custom, info, apiVersion: own } = route.resource;
  if (!custom || route.subresource === 'scale') return undefined;
  for (const { apiVersion } of owners) {
    const other = apiVersion !== own && findResource(cluster, apiVersion, info.name);
    const complaint = other && checkTrackable(other.schema, customIn(write, other, object));
    if (complaint) return complaint;
  }
  return undefined;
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
  return sent && !equal(sent, stored) && areReadable(sent) ? withSortedSteps(sent) : stored;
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
  const earlier = ownersIn(write, entries);
  const misfits =
    custom && (checkTrackable(schema, draft) ?? misfitFor(write, earlier, before) ?? misfitFor(write, earlier, draft));
  const owners =
    misfits || (live && !isTracked(write, live, entries))
      ? []
      : trackUpdate(trackingOf(write), earlier, writer, before, draft);
  const written = owners.find((owner) => isSameOwner(owner, writer))?.fields;
  draft.metadata.managedFields = written && hasKeylessItem(written) ? undefined : writeOwners(owners);
}
