// Who owns what after a write. An update takes the fields it changes; an apply owns the fields it mentions.
import { equal, type Json, type JsonObject } from '../../json/json.ts';
import type { Schema } from '../schema/schema.ts';
import { compare, type FieldChanges, mentioned, withEmptyFieldsCounted } from './compare.ts';
import { difference, type FieldSet, intersection, setOf, union, unionOfAll, withoutSubtrees } from './field-set.ts';
import { type Identity, isSameOwner, type Owner, ownerOf } from './managers.ts';
import { merge, prune } from './merge.ts';

interface Terms {
  readonly schema: Schema;
  /** Dotted paths that the endpoint ignores. */
  readonly resets: readonly string[];
}

/** The endpoint that a write goes through. */
export interface Tracking extends Terms {
  readonly now: string;
  /** What the object of an update was decoded from. */
  readonly sent?: Json;
  /** How another API version sees it, for an owner who wrote in that one. */
  inVersion?(apiVersion: string): (Terms & { convert(object: JsonObject): Json }) | undefined;
}

export interface Conflict {
  readonly owner: Owner;
  readonly fields: FieldSet;
}

const UNOWNED_METADATA = [
  'name',
  'namespace',
  'creationTimestamp',
  'selfLink',
  'uid',
  'generation',
  'resourceVersion',
  'managedFields',
];
const NEVER_OWNED = setOf(['apiVersion', 'kind', 'metadata', ...UNOWNED_METADATA.map((name) => `metadata.${name}`)]);

const ownable = (fields: FieldSet, { resets }: Terms) =>
  fields && withoutSubtrees(difference(fields, NEVER_OWNED), setOf(resets));

/** What differs, as an owner who wrote in any API version would name it. */
function differences(tracking: Tracking, writtenIn: string, before: JsonObject, after: JsonObject) {
  const between = (terms: Terms, old: Json, value: Json): FieldChanges => {
    const { changed, removed } = compare(terms.schema, old, value);
    return { changed: ownable(changed, terms), removed: ownable(removed, terms) };
  };
  const direct = between(tracking, before, withEmptyFieldsCounted(tracking.schema, after, tracking.sent));
  return (apiVersion: string): FieldChanges => {
    const other = apiVersion === writtenIn ? undefined : tracking.inVersion?.(apiVersion);
    return other ? between(other, other.convert(before), other.convert(after)) : direct;
  };
}

const losing = (owner: Owner, { changed, removed }: FieldChanges) =>
  ownerOf(owner, owner.time, difference(difference(owner.fields, changed), removed));

export function trackUpdate(
  tracking: Tracking,
  owners: readonly Owner[],
  writer: Identity,
  before: JsonObject,
  after: JsonObject,
): Owner[] {
  const differencesIn = differences(tracking, writer.apiVersion, before, after);
  const { changed } = differencesIn(writer.apiVersion);
  const left = owners.map((owner) => losing(owner, differencesIn(owner.apiVersion)));
  if (!changed) return left;
  const earlier = left.find((owner) => isSameOwner(owner, writer));
  const fields = union(earlier?.fields, changed);
  return [...left.filter((owner) => owner !== earlier), ownerOf(writer, tracking.now, fields)];
}

/** The outcome of a forced apply, with the conflicts that forcing overrode. */
export function trackApply(
  tracking: Tracking,
  owners: readonly Owner[],
  writer: Identity,
  live: JsonObject,
  applied: JsonObject,
) {
  const { schema, now } = tracking;
  const earlier = owners.find((owner) => isSameOwner(owner, writer));
  const others = owners.filter((owner) => owner !== earlier);
  const claimed = mentioned(schema, applied);
  const owned = unionOfAll([claimed, ...others.map(({ fields }) => fields)]);
  const object = prune(schema, merge(schema, live, applied), earlier?.fields, owned) as JsonObject;
  const differencesIn = differences(tracking, writer.apiVersion, live, object);
  const conflicts: Conflict[] = others
    .map((owner) => ({ owner, fields: intersection(owner.fields, differencesIn(owner.apiVersion).changed) }))
    .filter(({ fields }) => fields);
  const self = ownerOf(writer, equal(live, object) ? earlier?.time : now, ownable(claimed, tracking));
  return {
    object,
    conflicts,
    owners: [...others.map((owner) => losing(owner, differencesIn(owner.apiVersion))), self],
  };
}
