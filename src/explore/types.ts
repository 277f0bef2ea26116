// The public types of `kuberace/explore`.
import type { KubeConfig } from '@kubernetes/client-node';
import type { Client, Cluster, ClusterOptions, UserOption } from '../hosts/types.ts';

/** As in a scenario: `'lost-response'`, `429`, or `{ kind: 'restart', clients: ['operator'], times: 2 }`. */
export type Fault =
  | string
  | number
  | { kind: string | number; clients?: readonly string[]; times?: number; stored?: boolean };

export interface ExploreOptions extends ClusterOptions {
  /** What may go wrong. Each is tried at every point. */
  faults?: readonly Fault[];
  /** The most times that the body runs: 1,000 by default. */
  budget?: number;
  /** Runs only this order, such as a failure's `error.order`. */
  order?: readonly string[];
  /** This worker's part of the search, such as `'2/4'`. */
  shard?: string;
  /** Picks the random orders of a search that does not fit its budget. */
  randomSeed?: number;
  /** `false` also runs orders that differ only in independent steps. Set it if clients share variables or files. */
  skipIndependent?: boolean;
  /** How often a client may repeat a request or a timer while others wait: 10 by default. */
  rounds?: number;
  /** The steps after which an order counts as never ending: 2,000 by default. */
  maxSteps?: number;
  /** The real milliseconds to wait for code that is busy with something other than a step: 2,000 by default. */
  timeout?: number;
  /** The playground that `error.link` opens in. By default, the one that `npx kuberace` serves. */
  playgroundUrl?: string;
}

/** Three ways to reach the cluster. Each request waits for its turn. */
export interface ClientTools {
  /** The standard `fetch`. It takes a path, or a URL whose origin it ignores. */
  readonly fetch: Cluster['fetch'];
  readonly client: Client;
  /** For @kubernetes/client-node, informers included. */
  readonly kubeConfig: KubeConfig;
  /** Aborts when the order is over, or when a fault stops the client. */
  readonly signal: AbortSignal;
}

export interface Order {
  /** This order's own cluster. The body's calls to it are no steps: they happen at once. */
  readonly cluster: Cluster;
  /**
   * Starts a client. The result resolves when its function returns. If that throws, the order fails.
   * @example start('alice', ({ client }) => client.delete('cm/settings'), { user: 'alice' });
   */
  readonly start: (
    name: string,
    run: (tools: ClientTools) => unknown,
    options?: { user?: UserOption },
  ) => Promise<void>;
  /** Resolves when no request, event or timer is pending. */
  readonly settled: () => Promise<void>;
  /**
   * Checks an invariant after every step from now on. The order fails if it throws or returns `false`.
   * @example always(async () => expect((await cluster.list('pods')).length).toBeLessThan(4));
   */
  readonly always: (invariant: () => unknown) => void;
}

export interface ExploreResult {
  /** True only if every order was run, or differs from one that was only in independent steps. */
  readonly complete: boolean;
  /** `shard`: all of this shard's part. `sample`: the budget or a bound cut it. `order`: the one that was asked for. */
  readonly coverage: 'complete' | 'shard' | 'sample' | 'order';
  /** How many times the body ran. */
  readonly runs: number;
  /** What was covered, and what that assumes, in words. */
  readonly summary: string;
}
