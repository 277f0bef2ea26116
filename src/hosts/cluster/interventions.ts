// What a test puts between a client and the server: holds, delays, denials and errors, applied in that order.
import { quote, Refusal, refusalResponse } from '../../apiserver/index.ts';
import { ADMINISTRATOR } from '../../apiserver/kinds/reviews.ts';
import { forbiddenRequest } from '../../apiserver/status.ts';
import type { Cluster, Hold, Match, Rule } from '../types.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { type Attributes, matches } from './match.ts';
import type { Reply } from './replies.ts';

interface Gate {
  readonly match: Match;
  /** Its stack says which line made the hold. */
  readonly origin: Error;
  /** Ends when it is released. */
  readonly closed: Lifetime;
  /** Of the request that it caught. Ends when that has been answered. */
  caught?: Lifetime;
  arrive(): void;
}

const REASONS: Record<number, string> = {
  400: 'BadRequest',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'NotFound',
  405: 'MethodNotAllowed',
  409: 'Conflict',
  410: 'Expired',
  413: 'RequestEntityTooLarge',
  422: 'Invalid',
  429: 'TooManyRequests',
  500: 'InternalError',
  503: 'ServiceUnavailable',
  504: 'Timeout',
};

function forbid({ verb, group, resource, namespace, name }: Attributes): Reply {
  const scope = namespace ? `in the namespace ${quote(namespace)}` : 'at the cluster scope';
  const why = `User ${quote(ADMINISTRATOR.username)} cannot ${verb} resource ${quote(resource)} in API group ${quote(group)} ${scope}`;
  return refusalResponse(forbiddenRequest({ group, resource: resource.split('/')[0]!, name }, why));
}

function add<T>(rules: Set<T>, rule: T): Rule {
  rules.add(rule);
  return { remove: () => void rules.delete(rule) };
}

export class Interventions {
  readonly #gates = new Set<Gate>();
  readonly #delays = new Set<{ match: Match; ms: number }>();
  readonly #denials = new Set<{ match: Match }>();
  readonly #failures = new Set<{ match: Match; reply: Reply; left: number }>();
  readonly #lifetime: Lifetime;

  constructor(lifetime: Lifetime) {
    this.#lifetime = lifetime;
  }

  hold(match: Match): Hold {
    const closed = new Lifetime(this.#lifetime);
    const gate: Gate = { match, origin: new Error(), closed, arrive() {} };
    const reached = new Promise<void>((resolve, reject) => {
      gate.arrive = resolve;
      closed.onEnd(() => reject(new Error(`No request reached the hold on ${JSON.stringify(match)}.`)));
    });
    // Only a test that waits for the request needs to hear that none came.
    reached.catch(() => {});
    const rule = add(this.#gates, gate);
    return {
      reached,
      release: async () => {
        rule.remove();
        closed.end();
        await gate.caught?.wait(() => () => {});
      },
    };
  }

  fail(match: Match, { code = 500, message, times = 1 }: Parameters<Cluster['fail']>[1] = {}): Rule {
    if (!Number.isInteger(code) || code < 400 || code > 599)
      throw new RangeError(`code must be from 400 to 599, not ${code}.`);
    if (!(times >= 1)) throw new RangeError(`times must be at least 1, not ${times}.`);
    const text = message ?? `the test injected this ${code} error`;
    const details = code === 429 ? { retryAfterSeconds: 1 } : undefined;
    const reply = refusalResponse(new Refusal(code, REASONS[code], text, details));
    return add(this.#failures, { match, reply, left: times });
  }

  delay(match: Match, ms: number): Rule {
    if (!(ms >= 0 && ms < 2 ** 31)) throw new RangeError(`A delay must be from 0 to 2^31 milliseconds, not ${ms}.`);
    return add(this.#delays, { match, ms });
  }

  deny(match: Match): Rule {
    return add(this.#denials, { match });
  }

  denies(attributes: Attributes): boolean {
    return [...this.#denials].some(({ match }) => matches(match, attributes));
  }

  get isEmpty(): boolean {
    return this.#gates.size + this.#delays.size + this.#denials.size + this.#failures.size === 0;
  }

  /** An error for each hold that was never released, with the stack of the line that made it. */
  get leaks(): Error[] {
    return [...this.#gates].map(({ match, origin, caught }) => {
      const state = caught ? 'A request reached it' : 'No request reached it';
      const error = new Error(`The hold on ${JSON.stringify(match)} was never released. ${state}.`);
      // The first two frames are our own.
      const frames = origin.stack?.split('\n').filter((line) => /^\s+at /.test(line)) ?? [];
      return Object.assign(error, { stack: [`Error: ${error.message}`, ...frames.slice(2)].join('\n') });
    });
  }

  /** Makes a request wait as long as it must. The result, if any, answers it in the server's place. */
  async apply(attributes: Attributes, request: Lifetime): Promise<Reply | undefined> {
    const gate = [...this.#gates].find(({ match, caught }) => !caught && matches(match, attributes));
    if (gate) {
      gate.caught = request;
      gate.arrive();
      await request.wait((wake) => gate.closed.onEnd(wake));
    }
    for (const { match, ms } of this.#delays) if (matches(match, attributes)) await request.sleep(ms);
    if (request.ended) return undefined;
    if (this.denies(attributes)) return forbid(attributes);
    const failure = [...this.#failures].find(({ match }) => matches(match, attributes));
    if (failure && --failure.left <= 0) this.#failures.delete(failure);
    return failure?.reply;
  }
}
