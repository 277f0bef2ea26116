// Runs the pure server in real time: it keeps the current cluster and interleaves the steps of concurrent requests.
import {
  abandon,
  advance,
  type ApiRequest,
  type ApiResponse,
  atTime,
  type Call,
  type Change,
  type Cluster,
  type Concurrency,
  createCluster,
} from '../../apiserver/index.ts';
import { Bell, type Lifetime } from './lifetime.ts';

/** Lets other requests move between one request's read and its store. */
export type Pause = () => Promise<void>;

export interface Outcome {
  readonly response: ApiResponse;
  readonly changes: readonly Change[];
  readonly after: Cluster;
}

/** `unlocked` exists to show its races, so its gap is wide enough for requests sent together to fall into. */
const UNLOCKED_GAP_MS = 5;

export class Engine {
  readonly changed = new Bell();
  #cluster: Cluster;
  #calls = 0;
  readonly #lockQueue: (() => void)[] = [];

  constructor(concurrency: Concurrency) {
    this.#cluster = createCluster({ concurrency, tick: 0, now: Date.now() });
  }

  get cluster(): Cluster {
    return this.#cluster;
  }

  /** Replaces the cluster by a function of itself at the present time. */
  update(change: (cluster: Cluster) => Cluster): void {
    this.#settle(change(atTime(this.#cluster, Date.now())));
  }

  /** Takes a request through its steps. If its lifetime ends first, it is dropped and has no outcome. */
  async run(request: ApiRequest, lifetime: Lifetime, pause?: Pause): Promise<Outcome | undefined> {
    let call: Call = { id: String(++this.#calls), request };
    const changes: Change[] = [];
    try {
      while (!lifetime.ended) {
        const next = advance(atTime(this.#cluster, Date.now()), call);
        this.#settle(next.cluster);
        for (const change of next.changes) changes.push(change);
        if (next.response) return { response: next.response, changes, after: next.cluster };
        call = next.call;
        if (next.step === 'wait') await new Promise<void>((resolve) => this.#lockQueue.push(resolve));
        else if (this.#cluster.settings.concurrency === 'unlocked') await lifetime.sleep(UNLOCKED_GAP_MS);
        else await pause?.();
      }
      return undefined;
    } finally {
      // However it ends, it passes the lock on, so a queued request never needs interrupting.
      this.#settle(abandon(this.#cluster, call));
      if (this.#cluster.lock === undefined) this.#lockQueue.shift()?.();
    }
  }

  #settle(cluster: Cluster): void {
    const stored = cluster.revision !== this.#cluster.revision;
    this.#cluster = cluster;
    if (stored) this.changed.ring();
  }
}
