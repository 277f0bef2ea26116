// The recent changes, which watches and exact-version lists read.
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

/** Two generations of changes, newest first. When the newer one is full, the older one is dropped whole. */
export interface History {
  readonly newer: Chain;
  readonly older: Chain;
  /** The revision that `newer` starts after. */
  readonly split: number;
  /** Changes up to this revision are gone. */
  readonly compacted: number;
}

export const historyFrom = (revision: number): History => ({
  newer: undefined,
  older: undefined,
  split: revision,
  compacted: revision,
});

export function withChange(history: History, change: Change, limit: number): History {
  const { newer, older, split, compacted } = history;
  if (change.revision - split <= limit) return { newer: { change, earlier: newer }, older, split, compacted };
  return { newer: { change, earlier: undefined }, older: newer, split: change.revision - 1, compacted: split };
}

/** The changes still kept that came after a revision, oldest first. */
export function changesAfter({ newer, older }: History, revision: number): Change[] {
  const changes: Change[] = [];
  for (const chain of [newer, older]) {
    for (let at = chain; at && at.change.revision > revision; at = at.earlier) changes.push(at.change);
  }
  return changes.reverse();
}
