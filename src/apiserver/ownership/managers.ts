// The entries of `metadata.managedFields`.
import { compareStrings } from '../../go/print.ts';
import { equal, hasKeys, isObject, type Json } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';
import type { meta } from '../generated/types.ts';
import { type FieldNode, type FieldSet, sortedSet, unionOfAll } from './field-set.ts';

export interface Identity {
  readonly manager: string;
  readonly operation: 'Apply' | 'Update';
  readonly apiVersion: string;
  readonly subresource: string;
}

export interface Owner extends Identity {
  readonly time: string | undefined;
  readonly fields: FieldSet;
}

export function ownerOf(identity: Identity, time: string | undefined, fields: FieldSet): Owner {
  const { manager, operation, apiVersion, subresource } = identity;
  return { manager, operation, apiVersion, subresource, time, fields };
}

/** Beyond this many, the oldest updaters are folded into one. */
const MAX_UPDATERS = 10;
const FOLDED = 'ancient-changes';

/** An applier is the same in any API version; an updater is not. */
const identityKey = ({ manager, operation, subresource, apiVersion }: Identity) =>
  [operation, subresource, operation === 'Apply' ? '' : apiVersion, manager].join('\0');

export const isSameOwner = (a: Identity, b: Identity) => a.manager === b.manager && identityKey(a) === identityKey(b);

function isStep(step: string): boolean {
  if (step === '.' || /^(f:|i:\d+$)/.test(step)) return true;
  try {
    const value: unknown = readJson(step.slice(2));
    return step.startsWith('v:') || (step.startsWith('k:') && isObject(value));
  } catch {
    return false;
  }
}

const isFieldSet = (value: Json | undefined): boolean =>
  isObject(value) && Object.keys(value).every((step) => isStep(step) && isFieldSet(value[step]));

/** Whether entries that a client sent can be taken at their word. */
export const areReadable = (entries: readonly meta.ManagedFieldsEntry[]) =>
  entries.every(
    ({ operation, apiVersion, fieldsType, fieldsV1 = {} }) =>
      (operation === 'Apply' || operation === 'Update') &&
      apiVersion &&
      fieldsType === 'FieldsV1' &&
      isFieldSet(fieldsV1),
  );

/** Readable entries that a client sent, as the server would write them. */
export const withSortedSteps = (entries: readonly meta.ManagedFieldsEntry[]) =>
  entries.map((entry) => (entry.fieldsV1 ? { ...entry, fieldsV1: sortedSet(entry.fieldsV1 as FieldNode) } : entry));

/** Of two entries for one owner, the later counts. */
export function readOwners(entries: readonly meta.ManagedFieldsEntry[] = []): Owner[] {
  const owners = entries.map(
    ({ manager = '', operation, apiVersion = '', subresource = '', time, fieldsV1 }): Owner => ({
      manager,
      operation: operation === 'Apply' ? 'Apply' : 'Update',
      apiVersion,
      subresource,
      time,
      fields: isObject(fieldsV1) && hasKeys(fieldsV1) ? (fieldsV1 as FieldNode) : undefined,
    }),
  );
  return owners.length < 2 ? owners : [...new Map(owners.map((owner) => [identityKey(owner), owner])).values()];
}

const byAge = (a: Owner, b: Owner) =>
  compareStrings(a.operation, b.operation) ||
  compareStrings(a.time ?? '', b.time ?? '') ||
  compareStrings(a.manager, b.manager) ||
  compareStrings(a.apiVersion, b.apiVersion) ||
  compareStrings(a.subresource, b.subresource);

/** `owners` are oldest first. Only updaters that wrote in one API version can be folded together. */
function foldOldest(owners: Owner[]): Owner[] {
  const updaters = owners.filter(({ operation }) => operation === 'Update');
  let excess = updaters.length - MAX_UPDATERS;
  if (excess <= 0) return owners;
  const oldestByVersion = new Map<string, Owner[]>();
  let taken = 0;
  for (const updater of updaters) {
    if (excess === 0) break;
    const group = oldestByVersion.get(updater.apiVersion) ?? [];
    if (group.length > 0) excess--;
    group.push(updater);
    oldestByVersion.set(updater.apiVersion, group);
    taken++;
  }
  const folded = [...oldestByVersion.values()].map((group) => {
    const newest = group.at(-1)!;
    if (group.length === 1) return newest;
    return { ...newest, manager: FOLDED, subresource: '', fields: unionOfAll(group.map(({ fields }) => fields)) };
  });
  const appliers = owners.filter(({ operation }) => operation === 'Apply');
  return [...appliers, ...folded, ...updaters.slice(taken)].sort(byAge);
}

export function writeOwners(owners: readonly Owner[]): meta.ManagedFieldsEntry[] | undefined {
  const kept = foldOldest(owners.filter(({ fields }) => fields).sort(byAge));
  if (kept.length === 0) return undefined;
  return kept.map(({ manager, operation, apiVersion, time, fields, subresource }) => ({
    manager: manager || undefined,
    operation,
    apiVersion,
    time,
    fieldsType: 'FieldsV1',
    fieldsV1: fields,
    subresource: subresource || undefined,
  }));
}

type Entries = meta.ManagedFieldsEntry[] | undefined;

const asInOneSecond = (owners: Owner[]) =>
  owners.map((owner) => ownerOf(owner, owner.time && 'any', owner.fields)).sort(byAge);

/**
 * A write that would change nothing but these times is no write, unless they put the entries in another order. Seconds
 * that pass only because of writes do not count, or two appliers would overtake each other for ever.
 */
export function differOnlyInTime(a: Entries, b: Entries, writesMoveClock: boolean): boolean {
  const ownersOf = (entries: Entries) => (writesMoveClock ? asInOneSecond(readOwners(entries)) : readOwners(entries));
  const [these, those] = [ownersOf(a), ownersOf(b)];
  const isKept = (one: Owner, index: number) => equal({ ...one, time: those[index]?.time }, those[index]);
  return a?.length === b?.length && these.every(isKept);
}
