// Requests and watch events that wait until a test lets them go.
import type { WatchEvent } from '../../apiserver/index.ts';
import { clone } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { Lifetime } from '../streams/lifetime.ts';
import type { MessageStream } from '../streams/messages.ts';
import type { EventHold, HeldEvent, Hold, Match, SentRequest } from '../types.ts';
import { type Attributes, matches } from './match.ts';
import { type Arrival, asAnswered, asSent } from './sent-requests.ts';

/** `Caught` is what the test is shown of the first thing that waits at it. */
class Barrier<Caught> {
  readonly match: Match;
  /** Ends when it is released. */
  readonly closed: Lifetime;
  readonly reached: Promise<Caught>;
  isReached = false;
  readonly #what: string;
  /** Its stack says which line made the hold. */
  readonly #origin: Error;
  #resolve!: (caught: Caught) => void;

  constructor(what: 'request' | 'event', match: Match, running: Lifetime) {
    this.#what = what;
    this.#origin = new Error();
    this.match = match;
    this.closed = new Lifetime(running);
    this.reached = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.closed.onEnd(() => reject(new Error(`No ${what} reached the hold on ${printJson(match)}.`)));
    });
    // Only a test that waits for something to arrive needs to hear that nothing did.
    this.reached.catch(() => {});
  }

  /** Waits until the barrier is released, or the waiter has gone. */
  stop(caught: Caught, waiter: Lifetime): Promise<void> {
    this.isReached = true;
    this.#resolve(caught);
    return waiter.wait((wake) => this.closed.onEnd(wake));
  }

  get leak(): Error {
    const state = this.isReached ? 'It was reached' : `No ${this.#what} reached it`;
    const error = new Error(`The hold on ${printJson(this.match)} was never released. ${state}.`);
    const frames = this.#origin.stack?.split('\n').filter((line) => /^\s+at /.test(line)) ?? [];
    // The first three frames are our own.
    return Object.assign(error, { stack: [`Error: ${error.message}`, ...frames.slice(3)].join('\n') });
  }
}

/** An event is matched as its watch is, but by the name and namespace of its own object. */
const attributesOfEvent = (watch: Attributes, { object }: WatchEvent): Attributes => ({
  ...watch,
  name: object.metadata?.name ?? '',
  namespace: object.metadata?.namespace ?? '',
});

export class Holds {
  /** Each with the request that it caught, whose lifetime ends once it has been answered. */
  readonly #requestBarriers = new Map<Barrier<SentRequest>, { arrival?: Arrival; lifetime?: Lifetime }>();
  readonly #eventBarriers = new Set<Barrier<HeldEvent>>();
  readonly #running: Lifetime;

  constructor(running: Lifetime) {
    this.#running = running;
  }

  get holdsRequests(): boolean {
    return this.#requestBarriers.size > 0;
  }

  /** An error for each hold that was never released, with the stack of the line that made it. */
  get leaks(): Error[] {
    return [...this.#requestBarriers.keys(), ...this.#eventBarriers].map((barrier) => barrier.leak);
  }

  holdRequest(match: Match): Hold {
    const barrier = new Barrier<SentRequest>('request', match, this.#running);
    const caught: { arrival?: Arrival; lifetime?: Lifetime } = {};
    this.#requestBarriers.set(barrier, caught);
    return {
      reached: barrier.reached,
      release: async () => {
        this.#requestBarriers.delete(barrier);
        barrier.closed.end();
        await caught.lifetime?.over();
        return caught.arrival?.reply && asAnswered(caught.arrival);
      },
    };
  }

  holdEvents(match: Match): EventHold {
    const barrier = new Barrier<HeldEvent>('event', match, this.#running);
    this.#eventBarriers.add(barrier);
    return {
      reached: barrier.reached,
      release: () => {
        this.#eventBarriers.delete(barrier);
        barrier.closed.end();
      },
    };
  }

  /** Makes a request wait at the first free hold that it matches. */
  async pass(arrival: Arrival, lifetime: Lifetime): Promise<void> {
    for (const [barrier, caught] of this.#requestBarriers) {
      if (barrier.isReached || !matches(barrier.match, arrival.attributes)) continue;
      Object.assign(caught, { arrival, lifetime });
      return barrier.stop(asSent(arrival), lifetime);
    }
  }

  /** A watch keeps its order, so the events behind a held one wait too. */
  async *passEvents(stream: MessageStream, watch: Attributes, lifetime: Lifetime): MessageStream {
    const barrierFor = (event: WatchEvent) =>
      event.type === 'BOOKMARK' || event.type === 'ERROR'
        ? undefined
        : [...this.#eventBarriers].find(({ match }) => matches(match, attributesOfEvent(watch, event)));

    for await (const batch of stream) {
      let rest = batch;
      while (rest.length > 0) {
        const held = this.#eventBarriers.size > 0 ? rest.findIndex(({ event }) => barrierFor(event!)) : -1;
        if (held === 0) {
          const event = rest[0]!.event!;
          await barrierFor(event)!.stop(clone(event) as HeldEvent, lifetime);
          if (lifetime.ended) return;
        } else {
          const free = held < 0 ? rest.length : held;
          yield rest.slice(0, free);
          rest = rest.slice(free);
        }
      }
    }
  }
}
