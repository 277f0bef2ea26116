// One running cluster. Every adapter (fetch, Node, msw, Playwright) turns its own kind of request into a `send`.
import {
  type ApiRequest,
  type ApiResponse,
  type Concurrency,
  describeRequest,
  type KubeObject,
  Refusal,
  refusalResponse,
  type Route,
} from '../../apiserver/index.ts';
import { answerReview } from '../../apiserver/kinds/reviews.ts';
import { internalError } from '../../apiserver/status.ts';
import { decodeProtobuf, isOpenApi, isProtobuf, serveOpenApi } from '../../apiserver/wire/index.ts';
import { programOf } from '../../client/http.ts';
import { Engine, type Pause } from './engine.ts';
import { follow } from '../streams/pump-watch.ts';
import { Interventions } from './interventions.ts';
import { Lifetime } from '../streams/lifetime.ts';
import type { Attributes } from './match.ts';
import type { Reply } from './replies.ts';
import { RequestLog } from './request-log.ts';

export interface Sending {
  /** Ends when the sender has gone, which drops the request or closes its watch. */
  readonly lifetime?: Lifetime;
  /** Its lane on the timeline, where that is not its user agent. */
  readonly client?: string;
  /** The test's own requests and the controllers' pass every intervention. */
  readonly direct?: boolean;
  readonly pause?: Pause;
  /** About how long the request's `value` would be as JSON. */
  readonly valueLength?: number;
}

const joinResource = (resource = '', subresource = '') => (subresource ? `${resource}/${subresource}` : resource);

const attributesOf = ({ verb, resource, ref, subresource }: Route): Attributes => ({
  verb,
  group: resource.group,
  namespace: ref.namespace,
  name: ref.name,
  resource: joinResource(ref.resource, subresource),
});

export class Host {
  readonly lifetime = new Lifetime();
  readonly interventions = new Interventions(this.lifetime);
  readonly engine: Engine;
  readonly log: RequestLog;
  #watches = new Lifetime(this.lifetime);

  constructor(concurrency: Concurrency) {
    this.engine = new Engine(concurrency);
    this.log = new RequestLog(this.engine.cluster);
  }

  /** There is no reply if the sender went, or the host stopped, before the server answered. */
  async send(request: ApiRequest, sending: Sending = {}): Promise<Reply | undefined> {
    const sender = sending.lifetime ?? this.lifetime;
    const lifetime = new Lifetime(this.lifetime, sender);
    try {
      const response = await this.#answer(request, lifetime, sending);
      if (!response?.watch) return response;
      return { ...response, events: follow(this.engine, response.watch, new Lifetime(this.#watches, sender)) };
    } catch (error) {
      return refusalResponse(error instanceof Refusal ? error : internalError(String(error)));
    } finally {
      lifetime.end();
    }
  }

  dropWatches(): void {
    this.#watches.end();
    this.#watches = new Lifetime(this.lifetime);
  }

  async #answer(sent: ApiRequest, lifetime: Lifetime, sending: Sending): Promise<ApiResponse | undefined> {
    const { engine, interventions } = this;
    if (isOpenApi(sent)) return serveOpenApi(engine.cluster, sent);
    const route = describeRequest(engine.cluster, sent);
    const request = route && isProtobuf(sent) ? await decodeProtobuf(route) : sent;
    const guarded = sending.direct ? undefined : route;
    const injected = guarded && !interventions.isEmpty && (await interventions.apply(attributesOf(guarded), lifetime));
    const outcome = injected
      ? { response: injected, changes: [], cluster: engine.cluster }
      : await engine.run(request, lifetime, sending.pause);
    if (!outcome) return undefined;

    const isReview = guarded?.ref.resource === 'selfsubjectaccessreviews';
    const response = isReview ? this.#withDenials(outcome.response) : outcome.response;
    // Discovery would drown the timeline, but a request for a kind that is not installed belongs on it.
    if (route || (response.status >= 400 && request.path.startsWith('/api'))) {
      const client = sending.client ?? (programOf(request) || 'client');
      const { changes, cluster } = outcome;
      this.log.record({ client, request, response, changes, now: Date.now() }, cluster, sending.valueLength);
    }
    return response;
  }

  #withDenials(response: ApiResponse): ApiResponse {
    if (response.status !== 201) return response;
    const review = answerReview(JSON.parse(response.body) as KubeObject, (asked) => {
      const { verb = '', group = '', namespace = '', name = '' } = asked;
      const resource = joinResource(asked.resource, asked.subresource);
      return this.interventions.denies({ verb, group, resource, namespace, name });
    });
    return { ...response, body: JSON.stringify(review) };
  }
}
