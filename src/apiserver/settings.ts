export const CONCURRENCY_POLICIES = ['locked', 'unlocked', 'optimistic'] as const;
export type Concurrency = (typeof CONCURRENCY_POLICIES)[number];

/** Behaviour that today's Kubernetes does not have, switched on to show why it changed. */
export const QUIRKS = ['put-errors-2014', 'create-on-any-update', 'unchecked-selector-values'] as const;
export type Quirk = (typeof QUIRKS)[number];

export interface Settings {
  readonly concurrency: Concurrency;
  readonly quirks: readonly Quirk[];
  /** Milliseconds that the clock moves with each stored change. */
  readonly tick: number;
  /** Varies uids, generated names and allocations. */
  readonly seed: number;
  /** At least this many changes stay available to watches and paged lists, unless their objects are very large. */
  readonly historyLimit: number;
  /** Pods run here, so the server behaves as one beside a kubelet and a controller manager does. */
  readonly workloads: boolean;
}
