// Keeps the tab's cluster in step with the run on screen.
import { printJson } from '../../json/text.ts';
import type { Scenario } from '../../scenario/index.ts';
import type { Exchange, Trace } from '../../trace/trace.ts';
import { HEADER, type Held, type Report } from '../service-worker/protocol.ts';
import { interceptFetch } from './console-fetch.ts';
import { command, type FiredRun, type FireOptions, ForgottenRun, planOf, sendRequests } from './fire.ts';
import { declineOf, type HostStatus, type Outgoing, Transport } from './transport.ts';

export interface Listeners {
  readonly onStatus: (status: HostStatus) => void;
  /** Gets every request made with `fetch` since the run on screen, whenever that list changes. */
  readonly onExchanges: (exchanges: readonly Exchange[]) => void;
}

export interface Fired {
  readonly where: 'worker' | 'page';
  readonly sent: number;
}

const NO_RUN: FiredRun = {
  key: '',
  scenario: { server: { concurrency: 'locked', quirks: [], controllers: [] }, given: [] },
};

const NO_EXCHANGES: readonly Exchange[] = [];

const isAbort = (error: unknown) => error instanceof DOMException && error.name === 'AbortError';

export class Connection {
  readonly #transport: Transport;
  readonly #onExchanges: Listeners['onExchanges'];
  #staged = NO_RUN;
  #held: Held | undefined;
  #published = NO_EXCHANGES;
  #playing = new AbortController();
  /** Resolves when the server has no run in progress. */
  #idle: Promise<unknown>;

  constructor({ onStatus, onExchanges }: Listeners) {
    this.#onExchanges = onExchanges;
    this.#transport = new Transport(onStatus, (report) => this.#receive(report));
    // The page before a reload may have left a run half done, or a cluster to go on with.
    this.#idle = command(this.#transport, { kind: 'stop' }).then(
      ({ held }) => this.#hold(held),
      () => {},
    );
    void this.#idle.then(() => this.#transport.keepOffline());
    interceptFetch(this.#transport.site, {
      send: (outgoing) => this.#sendAfterRun(outgoing),
      sendTo: (run, outgoing) => this.#sendTo(run, outgoing),
    });
  }

  /** Says which run is on screen. It is played only if a `fetch` then needs the cluster that it leaves. */
  stage(scenario: Scenario, trace: Trace): void {
    const key = printJson([scenario.source, scenario.server, trace.order, trace.moves.length]);
    if (key !== this.#staged.key) this.#playing.abort();
    this.#staged = { key, scenario, trace };
    this.#publish();
  }

  /**
   * Plays a run on a fresh cluster, with real concurrent requests, and rejects if an answer is not the trace's.
   * Firing or staging another run aborts it.
   */
  async fire(scenario: Scenario, trace: Trace, options: FireOptions = {}): Promise<Fired> {
    this.stage(scenario, trace);
    const sent = await this.#play(options);
    return { where: this.#transport.status.where === 'page' ? 'page' : 'worker', sent };
  }

  #play(options: FireOptions): Promise<number> {
    this.#playing.abort();
    this.#playing = new AbortController();
    const signal = AbortSignal.any([this.#playing.signal, ...(options.signal ? [options.signal] : [])]);
    const run = this.#staged;
    const attempt = () => this.#playOnce(run, { ...options, signal });
    const played = this.#idle.then(attempt).catch((error: unknown) => {
      if (error instanceof ForgottenRun) return attempt();
      throw error;
    });
    this.#idle = played.catch(() => {});
    return played;
  }

  async #playOnce(run: FiredRun, options: FireOptions): Promise<number> {
    options.signal?.throwIfAborted();
    this.#hold(undefined);
    const plan = planOf(run);
    await command(this.#transport, { kind: 'begin', plan });
    try {
      const sent = run.trace ? await sendRequests(this.#transport, plan, run.trace, options) : 0;
      this.#hold({ id: plan.id, key: plan.key, exchanges: NO_EXCHANGES });
      return sent;
    } catch (error) {
      await command(this.#transport, { kind: 'stop' });
      throw error;
    }
  }

  /** The id of the staged run, once the server has played it to its end. */
  async #finishedRun(): Promise<string> {
    for (;;) {
      const idle = this.#idle;
      await idle;
      if (idle !== this.#idle) continue;
      if (this.#held?.key === this.#staged.key) return this.#held.id;
      await this.#play({}).catch((error: unknown) => {
        if (!isAbort(error)) throw error;
      });
    }
  }

  async #sendAfterRun(outgoing: Outgoing, mayRetry = true): Promise<{ response: Response; run: string }> {
    const run = await this.#finishedRun();
    const response = await this.#sendTo(run, outgoing);
    if (!mayRetry || declineOf(response) !== 'unknown-run') return { response, run };
    if (this.#held?.id === run) this.#hold(undefined);
    return this.#sendAfterRun(outgoing, false);
  }

  #sendTo(run: string, outgoing: Outgoing): Promise<Response> {
    return this.#transport.send({ ...outgoing, headers: { ...outgoing.headers, [HEADER.run]: run } });
  }

  #receive({ run, index, exchange }: Report): void {
    if (this.#held?.id !== run || this.#held.exchanges[index]) return;
    const exchanges = this.#held.exchanges.slice();
    exchanges[index] = exchange;
    this.#hold({ ...this.#held, exchanges });
  }

  #hold(held: Held | undefined): void {
    this.#held = held;
    this.#publish();
  }

  #publish(): void {
    const exchanges = this.#held?.key === this.#staged.key ? this.#held.exchanges : NO_EXCHANGES;
    if (exchanges === this.#published || exchanges.length + this.#published.length === 0) return;
    this.#published = exchanges;
    // After a restart, reports may come out of order and leave holes for a moment.
    this.#onExchanges(exchanges.filter(Boolean));
  }
}

/**
 * Starts this tab's server and takes over `fetch` for the Kubernetes API's paths. Call it once.
 *
 * @example
 * const host = connect({ onStatus: console.log, onExchanges: console.log });
 * await host.fire(scenario, runScenario(scenario).trace);
 * await fetch('api/v1/namespaces');
 */
export const connect = (listeners: Listeners) => new Connection(listeners);
