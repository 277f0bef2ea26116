// The requests of the code under test, as a test reads them.
import type { Access, ApiRequest, User } from '../../apiserver/index.ts';
import { contentOf, jsonOf, queryOf } from '../../client/http.ts';
import { clone } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { Bell, Lifetime } from '../streams/lifetime.ts';
import type { AnsweredRequest, Match, SentRequest } from '../types.ts';
import { type Attributes, matches } from './match.ts';
import { Recent } from './recent.ts';
import type { Reply } from './replies.ts';

/** A request that has reached the host. */
export interface Arrival {
  readonly attributes: Attributes;
  readonly access: Access;
  /** There is none if its token is no longer good. */
  readonly user: User | undefined;
  /** Whether the server has the resource that it names. */
  readonly isServed: boolean;
  readonly at: number;
  readonly client: string;
  readonly request: ApiRequest;
  /** Set once it is answered. */
  reply?: Reply;
}

export function asSent({ attributes, client, request }: Arrival): SentRequest {
  const { method, path, headers = {}, body } = request;
  const text = typeof body === 'object' ? new TextDecoder().decode(body) : body;
  const content = contentOf({ ...request, body: text });
  return {
    ...attributes,
    client,
    method,
    path,
    query: Object.fromEntries(queryOf(request)),
    headers: { ...headers },
    body: content === undefined ? text : clone(content),
  };
}

export function asAnswered(arrival: Arrival): AnsweredRequest {
  const reply = arrival.reply!;
  const json = jsonOf(reply);
  return { ...asSent(arrival), status: reply.status, response: json === undefined ? reply.body : clone(json) };
}

export class SentRequests {
  readonly #answered = new Recent<Arrival>();
  readonly #awaited = new WeakSet<Arrival>();
  readonly #grown = new Bell();

  get all(): AnsweredRequest[] {
    return this.#answered.items.map(asAnswered);
  }

  record(arrival: Arrival, reply: Reply): void {
    arrival.reply = reply;
    this.#answered.add(arrival, (arrival.request.body?.length ?? 0) + reply.body.length);
    this.#grown.ring();
  }

  /** The first match that no earlier call gave, so that a test cannot ask too late. */
  async waitFor(match: Match, running: Lifetime, timeout?: number): Promise<AnsweredRequest> {
    const waiting = new Lifetime(running);
    if (timeout !== undefined) void waiting.sleep(timeout).then(waiting.end);
    try {
      for (;;) {
        const found = this.#answered.items.find((one) => !this.#awaited.has(one) && matches(match, one.attributes));
        if (found) {
          this.#awaited.add(found);
          return asAnswered(found);
        }
        if (waiting.ended) throw this.#missed(match);
        await this.#grown.next(waiting);
      }
    } finally {
      waiting.end();
    }
  }

  #missed(match: Match): Error {
    const last = this.#answered.items.slice(-5).map(({ request }) => `\n  ${request.method} ${request.path}`);
    const others = last.length > 0 ? `The last requests were:${last.join('')}` : 'There were no requests.';
    return new Error(`No further request matched ${printJson(match)}. ${others}`);
  }
}
