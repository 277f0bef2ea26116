// The recent changes, which watches and exact-version lists read.
import { isObject, type Json } from '../../json/json.ts';
import type { KubeObject, ObjectRef } from '../object.ts';

/** One stored change. Its objects are frozen. */
export interface Change {
  /** The store's revision. It is the object's resourceVersion too, unless an unlocked race reused a version. */
  readonly revision: number;
  readonly type: 'ADDED' | 'MODIFIED' | 'DELETED';
  readonly ref: ObjectRef;
  /** After the change. For a deletion, its last state, with the deletion's resourceVersion. */
  readonly object: KubeObject;
  readonly previous: KubeObject | undefined;
}

type Chain = { readonly change: Change; readonly earlier: Chain } | undefined;

/**
 * Two generations of changes, newest first. When the newer one is full, the older one is dropped whole. That happens
 * only between requests, so whoever keeps up sees every change, however many one request makes.
 */
export interface History {
  readonly newer: Chain;
  readonly older: Chain;
  /** The revision that `newer` starts after. */
  readonly split: number;
  /** About how much memory the objects of `newer` take, if they share nothing. */
  readonly bytes: number;
  /** Changes up to this revision are gone. */
  readonly compacted: number;
  /** The revision of the last explicit compaction, which counts against every resource. */
  readonly floor: number;
  /** By resource, the last of its changes that has been dropped since then. */
  readonly lost: Readonly<Record<string, number>>;
}

/** A generation is full at this size, even if it has fewer changes than the cluster's `historyLimit`. */
const GENERATION_BYTES = 32 * 2 ** 20;
const BYTES_PER_VALUE = 16;

export const historyFrom = (revision: number): History => ({
  newer: undefined,
  older: undefined,
  split: revision,
  bytes: 0,
  compacted: revision,
  floor: revision,
  lost: {},
});

function bytesOf(value: Json | undefined): number {
  if (typeof value === 'string') return BYTES_PER_VALUE + value.length;
  let bytes = BYTES_PER_VALUE;
  if (Array.isArray(value)) for (const item of value) bytes += bytesOf(item);
  else if (isObject(value)) for (const key in value) bytes += key.length + bytesOf(value[key]);
  return bytes;
}

export function withChange(history: History, change: Change): History {
  const bytes = history.bytes + bytesOf(change.object) + bytesOf(change.previous);
  return { ...history, newer: { change, earlier: history.newer }, bytes };
}

const resourceKey = ({ group, resource }: ObjectRef) => `${group}/${resource}`;

/** Starts a new generation if the newer one is full. */
export function trimmed(history: History, limit: number): History {
  const { newer, older, split, bytes, floor } = history;
  const revision = newer?.change.revision ?? split;
  if (revision - split < limit && bytes < GENERATION_BYTES) return history;
  const dropped: Record<string, number> = {};
  for (let at = older; at; at = at.earlier) dropped[resourceKey(at.change.ref)] ??= at.change.revision;
  const lost = { ...history.lost, ...dropped };
  return { newer: undefined, older: newer, split: revision, bytes: 0, compacted: split, floor, lost };
}

/** The oldest revision from which every change to a resource is still kept. A real server keeps each apart too. */
export const oldestRevision = ({ floor, lost }: History, ref: ObjectRef) => lost[resourceKey(ref)] ?? floor;

/** The changes still kept that came after a revision, oldest first. */
export function changesAfter({ newer, older }: History, revision: number): Change[] {
  const changes: Change[] = [];
  for (const chain of [newer, older]) {
    for (let at = chain; at && at.change.revision > revision; at = at.earlier) changes.push(at.change);
  }
  return changes.reverse();
}
