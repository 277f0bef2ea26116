// What a test puts between a client and the server: after any hold, delays, denials and errors, in that order.
import { type Denier, Refusal, refusalResponse } from '../../apiserver/index.ts';
import type { Lifetime } from '../streams/lifetime.ts';
import type { Cluster, Match, Rule } from '../types.ts';
import { type Attributes, attributesOf, matches } from './match.ts';
import { ANYTHING, checkOptions, TEXT } from './options.ts';
import type { Reply } from './replies.ts';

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

function add<T>(rules: Set<T>, rule: T): Rule {
  rules.add(rule);
  return { remove: () => void rules.delete(rule) };
}

export class Interventions {
  readonly #delays = new Set<{ match: Match; ms: number }>();
  readonly #denials = new Set<{ match: Match }>();
  readonly #failures = new Set<{ match: Match; reply: Reply; left: number }>();

  fail(match: Match, options: Parameters<Cluster['fail']>[1] = {}): Rule {
    checkOptions('fail', options, { code: ANYTHING, message: TEXT, times: ANYTHING });
    const { code = 500, message, times = 1 } = options;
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

  /** The denials, as one of the server's authorizers. */
  get denier(): Denier | undefined {
    if (this.#denials.size === 0) return undefined;
    return (user, access) => [...this.#denials].some(({ match }) => matches(match, attributesOf(access, user)));
  }

  get isEmpty(): boolean {
    return this.#delays.size + this.#denials.size + this.#failures.size === 0;
  }

  async sitOutDelays(attributes: Attributes, request: Lifetime): Promise<void> {
    for (const { match, ms } of this.#delays) if (matches(match, attributes)) await request.sleep(ms);
  }

  /** The error that answers a request in the server's place, if any. It is used up by one. */
  takeFailure(attributes: Attributes): Reply | undefined {
    const failure = [...this.#failures].find(({ match }) => matches(match, attributes));
    if (failure && --failure.left <= 0) this.#failures.delete(failure);
    return failure?.reply;
  }
}
