// Runs the pure server in real time: it keeps the current cluster and interleaves the steps of concurrent requests.
import {
  advance,
  advanceFully,
  type ApiRequest,
  atTime,
  bootstrap,
  type Call,
  type Change,
  type ClusterState,
  type Concurrency,
  type Denier,
  type Handled,
  withReply,
} from '../../apiserver/index.ts';
import { Bell, type Lifetime } from '../streams/lifetime.ts';
import { LiveWebhooks } from './webhooks.ts';

/** Lets other requests move between one request's read and its store. */
export type Pause = () => Promise<void>;

/** `unlocked` exists to show its races, so its gap is wide enough for requests sent together to fall into. */
const UNLOCKED_GAP_MS = 5;

export interface EngineOptions {
  readonly concurrency: Concurrency;
  readonly workloads?: boolean;
  /** The clock stands still at this time until it is advanced. Otherwise it follows the real one. */
  readonly stillAt?: number;
  /** A scenario's starting cluster, with its own settings, in place of an empty one. */
  readonly startFrom?: ClusterState;
}

/** How a request shares the server with others between its steps. */
export interface Stepping {
  readonly pause?: Pause;
  /** `pause` decides who moves next, so no real time passes under any policy. */
  readonly isSteered?: boolean;
}

export class Engine {
  readonly changed = new Bell();
  readonly webhooks = new LiveWebhooks();
  readonly callWebhook = this.webhooks.call;
  #cluster: ClusterState;
  #calls = 0;
  readonly #stillAt: number | undefined;
  #advancedBy = 0;

  constructor({ stillAt, startFrom, ...settings }: EngineOptions) {
    this.#stillAt = stillAt;
    this.#cluster = startFrom ?? bootstrap({ ...settings, tick: 0, now: this.now });
  }

  /** Milliseconds since 1970, by the cluster's clock. */
  get now(): number {
    return (this.#stillAt ?? Date.now()) + this.#advancedBy;
  }

  advanceClock(ms: number): void {
    this.#advancedBy += ms;
  }

  get cluster(): ClusterState {
    return this.#cluster;
  }

  /** Replaces the cluster by a function of itself at the present time. */
  update(change: (cluster: ClusterState) => ClusterState): void {
    this.#moveTo(change(this.#present));
  }

  /** Takes a request through its steps. If its lifetime ends first, it is dropped and has no result. */
  async run(
    request: ApiRequest,
    lifetime: Lifetime,
    { pause, isSteered, denies }: Stepping & { denies?: Denier } = {},
  ): Promise<Handled | undefined> {
    const { concurrency } = this.#cluster.settings;
    // On one thread, a write that never yields between its read and its store holds the lock.
    const takeStep = concurrency === 'locked' ? advanceFully : advance;
    let call: Call = { id: String(++this.#calls), request, denies };
    const changes: Change[] = [];
    while (!lifetime.ended) {
      const next = takeStep(this.#present, call);
      this.#moveTo(next.cluster);
      for (const change of next.changes) changes.push(change);
      if (next.response) return { response: next.response, changes, cluster: next.cluster };
      const { callOut } = next;
      call = callOut ? withReply(next.call, callOut, await this.callWebhook(callOut, lifetime)) : next.call;
      await (concurrency === 'unlocked' && !isSteered ? lifetime.sleep(UNLOCKED_GAP_MS) : pause?.());
    }
    return undefined;
  }

  get #present(): ClusterState {
    return atTime(this.#cluster, this.now);
  }

  #moveTo(cluster: ClusterState): void {
    const stored = cluster.revision !== this.#cluster.revision;
    this.#cluster = cluster;
    if (stored) this.changed.ring();
  }
}
