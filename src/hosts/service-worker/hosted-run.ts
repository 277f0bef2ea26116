// One cluster, from the start of a run until the next run replaces it.
import {
  abandon,
  type ApiResponse,
  atTime,
  type Call,
  type CallOut,
  type CallOutReply,
  type ClusterState,
  compact,
  handle,
  type Webhooks,
} from '../../apiserver/index.ts';
import { startCluster } from '../../scenario/format/start-cluster.ts';
import { advanceCalling, answering } from '../../scenario/webhooks/calling.ts';
import type { ServerAction } from '../../trace/inspect.ts';
import type { Exchange } from '../../trace/trace.ts';
import { Bell, Lifetime } from '../streams/lifetime.ts';
import type { Arrival } from './journal.ts';
import type { Held, Plan, Report } from './protocol.ts';

export interface Answer {
  readonly response: ApiResponse;
  /** For a request that is not part of the run. */
  readonly report?: Report;
}

export interface Ticket {
  readonly at: number;
  /** Undefined if the request was abandoned. */
  readonly answer: Promise<Answer | undefined>;
}

export class HostedRun {
  readonly plan: Plan;
  cluster: ClusterState;
  /** Ends once another run has taken its place. */
  readonly lifetime = new Lifetime();
  readonly changed = new Bell();
  /** Every request so far, by id, so that one sent again gets its first answer. */
  readonly tickets = new Map<string, Ticket>();

  readonly #inFlight = new Map<string, { call: Call; resolve: (answer?: Answer) => void }>();
  readonly #exchanges: Exchange[] = [];
  #stepsTaken = 0;
  #stopped = false;

  constructor(plan: Plan) {
    this.plan = plan;
    this.cluster = startCluster(plan);
    this.#proceed();
  }

  get inProgress(): boolean {
    return !this.#stopped && this.#stepsTaken < this.plan.steps.length;
  }

  get held(): Held | undefined {
    const { id, key, steps } = this.plan;
    return this.#stepsTaken === steps.length ? { id, key, exchanges: this.#exchanges } : undefined;
  }

  /** While the run is in progress a request waits for its turn. Afterwards it is answered at once. */
  accept(arrival: Arrival): void {
    const { id, request, at } = arrival;
    if (this.tickets.has(id)) return;
    if (this.inProgress) {
      const answer = new Promise<Answer | undefined>((resolve) =>
        this.#inFlight.set(id, { call: { id, request }, resolve }),
      );
      this.tickets.set(id, { at, answer });
      this.#proceed();
    } else {
      this.tickets.set(id, { at, answer: Promise.resolve(this.#stopped ? undefined : this.#answerAtOnce(arrival)) });
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#abandonAll();
  }

  replace(): void {
    this.stop();
    this.lifetime.end();
  }

  /** No webhook is ever called from a browser: the scenario says what each would answer. */
  get #webhooks(): Webhooks {
    return answering(this.plan.webhooks ?? [], this.cluster);
  }

  async callWebhook(callOut: CallOut): Promise<CallOutReply> {
    return this.#webhooks(callOut);
  }

  #answerAtOnce({ request }: Arrival): Answer {
    const { cluster, response, changes } = handle(this.cluster, request, this.#webhooks);
    const exchange = { request, response, changes, now: cluster.now };
    const report = { run: this.plan.id, index: this.#exchanges.push(exchange) - 1, exchange };
    this.#moveTo(cluster);
    return { response, report };
  }

  /** Takes the plan's steps until one needs a request that has not arrived. */
  #proceed(): void {
    const { steps, end } = this.plan;
    for (let step; (step = steps[this.#stepsTaken]); this.#stepsTaken++) {
      if (step.kind !== 'compact' && !this.tickets.has(String(step.request))) return;
      this.#take(step);
    }
    this.#abandonAll();
    if (end !== undefined) this.#moveTo(atTime(this.cluster, end));
  }

  #take(step: ServerAction): void {
    if (step.kind === 'compact') return this.#moveTo(compact(this.cluster));
    const id = String(step.request);
    const flight = this.#inFlight.get(id);
    if (!flight) return;
    const present = atTime(this.cluster, step.now ?? this.cluster.now);
    const { cluster, call, response } = advanceCalling(this.plan.webhooks ?? [], present, flight.call);
    flight.call = call;
    this.#moveTo(cluster);
    if (response) {
      for (const event of this.plan.events?.[step.request] ?? []) this.#moveTo(handle(this.cluster, event).cluster);
      this.#inFlight.delete(id);
      flight.resolve({ response });
    } else if (step.last) {
      // The plan does not fit this server. Holding the request would leave the page waiting for ever.
      this.#abandon(id);
    }
  }

  #abandonAll(): void {
    for (const id of this.#inFlight.keys()) this.#abandon(id);
  }

  #abandon(id: string): void {
    const flight = this.#inFlight.get(id);
    if (!flight) return;
    this.#inFlight.delete(id);
    this.#moveTo(abandon(this.cluster, flight.call));
    flight.resolve();
  }

  #moveTo(cluster: ClusterState): void {
    this.cluster = cluster;
    this.changed.ring();
  }
}
