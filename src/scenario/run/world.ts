// The whole state of a run between two moves, as immutable plain data: cheap to fork and to compare.
import type { Call, Change, ClusterState, KubeObject, Watch, WatchEvent } from '../../apiserver/index.ts';
import type { Command } from '../../client/kubectl/command.ts';
import type { WorkQueue } from '../../controllers/index.ts';
import type { Json } from '../../json/json.ts';
import type { Sent } from '../../trace/move-effect.ts';
import type { FindingKind } from '../../trace/trace.ts';

/** A variable's value, and the objects read from the server that it was computed from. */
export interface Binding {
  readonly value: Json;
  readonly reads: readonly KubeObject[];
}

export type Bindings = Readonly<Record<string, Binding>>;

export interface OpenWatch {
  readonly name: string;
  /** The instruction that opened it. */
  readonly at: number;
  readonly watch: Watch;
  readonly pending: readonly WatchEvent[];
  /** The version of the last event that arrived. */
  readonly revision: number;
}

/** A cache is the store with its pending changes undone. */
export interface Informer {
  readonly name: string;
  readonly group: string;
  readonly resource: string;
  readonly pending: readonly Change[];
  /** `dropped`: it must watch again. `expired`: its changes were compacted meanwhile, so it must list again. */
  readonly connection: 'open' | 'dropped' | 'expired';
}

/** A reconcile loop's work queue. Keys are `namespace/name`. */
export interface Queue {
  readonly ready: readonly string[];
  readonly later: readonly { readonly key: string; readonly deadline: number }[];
  /** How often each object has been reconciled. */
  readonly runs: Readonly<Record<string, number>>;
}

/** How far one client has got. A built-in controller counts as a client. */
export interface ClientState {
  /** `idle` waits for work, and `panicking` is a controller that is about to panic. */
  readonly phase: 'running' | 'idle' | 'panicking' | 'done' | 'stopped' | 'failed';
  /** Its next instruction, and a counter for each block around that. */
  readonly at: number;
  readonly counters: readonly number[];
  readonly variables: Bindings;
  /** It has moved since it, or its present reconcile, started. */
  readonly begun: boolean;
  readonly deadline?: number;
  readonly flight?: { readonly sent: Sent; readonly call: Call };
  /** The kubectl command that it is in the middle of. */
  readonly command?: Command;
  readonly watches: readonly OpenWatch[];
  /** A reconciler's workers share these two, which its first worker holds. */
  readonly informers: readonly Informer[];
  readonly queue?: Queue;
  /** The key that it is reconciling. */
  readonly active?: string;
  /** Only a built-in controller has this. Compare it by `essenceOf`. */
  readonly work?: WorkQueue;
  /** Its refused writes that no retry took up. Sorted. */
  readonly refusals: readonly string[];
}

export interface World {
  readonly cluster: ClusterState;
  readonly states: readonly ClientState[];
  readonly shared: Bindings;
  /** How many of each signal wait for a receiver. */
  readonly signals: Readonly<Record<string, number | 'closed'>>;
  /** How often each of the scenario's faults has struck. */
  readonly faultCounts: readonly number[];
  /** The indexes of the `always` checks that have failed, and what has been found on the way. Both are sorted. */
  readonly failed: readonly number[];
  readonly findings: readonly FindingKind[];
}

/** It has every field, so that all states have them in one order. That makes them quick to copy, and equal ones look equal. */
export const NEW_CLIENT: ClientState = {
  phase: 'running',
  at: 0,
  counters: [],
  variables: {},
  begun: false,
  watches: [],
  informers: [],
  refusals: [],
  deadline: undefined,
  flight: undefined,
  queue: undefined,
  active: undefined,
  work: undefined,
  command: undefined,
};

export const bind = (value: Json, reads: readonly KubeObject[] = []): Binding => ({ value, reads });

export const withMember = <T extends string | number>(sorted: readonly T[], member: T): readonly T[] =>
  sorted.includes(member) ? sorted : [...sorted, member].sort((a, b) => (a < b ? -1 : 1));

export const hasEnded = ({ phase }: ClientState) => phase === 'done' || phase === 'stopped' || phase === 'failed';

/** For an index that the engine made itself. */
export function itemAt<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index}.`);
  return item;
}
