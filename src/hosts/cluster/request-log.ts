// The recent requests, for the live timeline and for links.
import { allStored, type ClusterState, type Concurrency, type KubeObject, undo } from '../../apiserver/index.ts';
import { printJson } from '../../json/text.ts';
import type { Exchange } from '../../trace/trace.ts';
import { Bell, type Lifetime } from '../streams/lifetime.ts';
import { Recent } from './recent.ts';

export type FeedMessage =
  /** What was stored before the exchanges that follow. It comes first, and again if the reader falls too far behind. */
  | {
      readonly version: 1;
      readonly type: 'start';
      readonly concurrency: Concurrency;
      readonly objects: readonly KubeObject[];
      /** How many earlier exchanges are no longer kept. */
      readonly dropped: number;
    }
  | { readonly type: 'exchanges'; readonly exchanges: readonly Exchange[] };

const BATCH = 200;
/** Credentials stay out of links. */
const KEPT_HEADERS = ['accept', 'content-type', 'user-agent', 'kubectl-session'];

const decoder = new TextDecoder();

/** Most exchanges are never read, so this waits until one is. */
function forDisplay(exchange: Exchange): Exchange {
  const { request, response } = exchange;
  const { method, path, headers = {}, value, body = value && printJson(value) } = request;
  const kept = Object.entries(headers).filter(([name]) => KEPT_HEADERS.includes(name));
  const text = typeof body === 'object' ? decoder.decode(body) : body;
  const answer = response.value ? `${printJson(response.value)}\n` : response.body;
  return {
    ...exchange,
    request: { method, path, headers: Object.fromEntries(kept), body: text },
    response: { status: response.status, headers: response.headers, body: answer, notes: response.notes },
  };
}

export class RequestLog {
  /** As the last exchange left it. One for each exchange would keep every path through the store alive. */
  #latest: ClusterState;
  #recent = new Recent<Exchange>();
  readonly #grown = new Bell();

  constructor(before: ClusterState) {
    this.#latest = before;
  }

  get isEmpty(): boolean {
    return this.#recent.items.length === 0;
  }

  /** What was stored before the first exchange kept. */
  get given(): KubeObject[] {
    const changes = this.#recent.items.flatMap((exchange) => exchange.changes ?? []);
    return allStored(undo(this.#latest, changes)).map(({ object }) => object);
  }

  get exchanges(): Exchange[] {
    return this.#recent.items.map(forDisplay);
  }

  /** How many exchanges there have been, whether or not they are still kept. */
  get count(): number {
    return this.#recent.dropped + this.#recent.items.length;
  }

  /** Forgets what came before. It is for a log that nobody is reading yet. */
  startFrom(before: ClusterState): void {
    this.#recent = new Recent();
    this.#latest = before;
  }

  /** The answer to a request that has a `value` is taken to be as long as that. */
  record(exchange: Exchange, after: ClusterState, valueLength = 0): void {
    const size = (exchange.request.body?.length ?? 0) + exchange.response.body.length + 2 * valueLength;
    this.#recent.add(exchange, size);
    this.#latest = after;
    this.#grown.ring();
  }

  /** All that is kept, then each new exchange as it comes. */
  async *feed(lifetime: Lifetime): AsyncIterable<FeedMessage> {
    for (let position = -1; !lifetime.ended;) {
      const { dropped } = this.#recent;
      if (position < dropped) {
        position = dropped;
        yield {
          version: 1,
          type: 'start',
          concurrency: this.#latest.settings.concurrency,
          objects: this.given,
          dropped,
        };
        continue;
      }
      const entries = this.#recent.items.slice(position - dropped, position - dropped + BATCH);
      position += entries.length;
      if (entries.length > 0) yield { type: 'exchanges', exchanges: entries.map(forDisplay) };
      else await this.#grown.next(lifetime);
    }
  }
}
