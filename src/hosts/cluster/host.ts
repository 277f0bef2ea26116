// One running cluster. Every adapter (fetch, Node, msw, Playwright) turns its own kind of request into a `send`.
import type { authorization } from '../../apiserver/generated/types.ts';
import {
  type ApiRequest,
  type ApiResponse,
  describeRequest,
  type Handled,
  Refusal,
  refusalResponse,
} from '../../apiserver/index.ts';
import { internalError } from '../../apiserver/status.ts';
import { decodeProtobuf, isOpenApi, isProtobuf, serveOpenApi } from '../../apiserver/wire/index.ts';
import { programOf } from '../../client/http.ts';
import type { ControllerName, FateRule } from '../../controllers/index.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { pumpWatch } from '../streams/pump-watch.ts';
import { LiveControllers } from './controllers.ts';
import { CustomRoutes } from './custom-routes.ts';
import { Engine, type EngineOptions, type Stepping } from './engine.ts';
import { Holds } from './holds.ts';
import { Interventions } from './interventions.ts';
import { attributesOf, joinResource } from './match.ts';
import { PodLogs } from './pod-logs.ts';
import type { Reply } from './replies.ts';
import { RequestLog } from './request-log.ts';
import { type Arrival, SentRequests } from './sent-requests.ts';

export interface Sending extends Stepping {
  /** Ends when the sender has gone, which drops the request or closes its watch. */
  readonly lifetime?: Lifetime;
  /** Its lane on the timeline, where that is not its user agent. */
  readonly client?: string;
  /** The test's own requests and the controllers' pass every intervention. */
  readonly direct?: boolean;
  /** About how long the request's `value` would be as JSON. */
  readonly valueLength?: number;
}

/** Stands before the whole host, and decides when a request goes on, and whether its sender hears the reply. */
export type Gate = (
  request: ApiRequest,
  sending: Sending,
  forward: (sending: Sending) => Promise<Reply | undefined>,
) => Promise<Reply | undefined>;

export interface HostOptions extends EngineOptions {
  readonly controllers: readonly ControllerName[];
  readonly fates: readonly FateRule[];
}

export class Host {
  readonly lifetime = new Lifetime();
  readonly holds = new Holds(this.lifetime);
  readonly interventions = new Interventions();
  readonly routes = new CustomRoutes();
  readonly sent = new SentRequests();
  readonly engine: Engine;
  readonly log: RequestLog;
  readonly podLogs: PodLogs;
  readonly controllers: LiveControllers;
  gate: Gate | undefined;
  #watches = new Lifetime(this.lifetime);

  constructor({ controllers, fates, ...options }: HostOptions) {
    this.engine = new Engine(options);
    this.podLogs = new PodLogs(this.engine);
    const send = (request: ApiRequest, client: string) => this.send(request, { client, direct: true });
    this.controllers = new LiveControllers(this.engine, send, controllers, fates);
    this.log = new RequestLog(this.engine.cluster);
  }

  /** There is no reply if the sender went, or the host stopped, before the server answered. */
  send(request: ApiRequest, sending: Sending = {}): Promise<Reply | undefined> {
    return this.gate
      ? this.gate(request, sending, (steered) => this.#send(request, steered))
      : this.#send(request, sending);
  }

  async #send(request: ApiRequest, sending: Sending): Promise<Reply | undefined> {
    const lifetime = new Lifetime(this.lifetime, sending.lifetime ?? this.lifetime);
    try {
      return await this.#answer(request, lifetime, sending);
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

  async #answer(sent: ApiRequest, lifetime: Lifetime, sending: Sending): Promise<Reply | undefined> {
    const { engine } = this;
    const route = describeRequest(engine.cluster, sent);
    const request = route && isProtobuf(sent) ? await decodeProtobuf(route) : sent;
    const client = sending.client ?? (programOf(request) || 'client');
    const arrival: Arrival = { request, client, attributes: attributesOf(route) };

    const injected = !sending.direct && this.#intervenes && (await this.#intervene(arrival, lifetime));
    if (lifetime.ended) return undefined;
    if (!injected && isOpenApi(request)) return serveOpenApi(engine.cluster, request);
    const handled: Handled | undefined = injected
      ? { response: injected, changes: [], cluster: engine.cluster }
      : await engine.run(request, lifetime, sending);
    if (!handled) return undefined;

    const isReview = !sending.direct && route?.ref.resource === 'selfsubjectaccessreviews';
    const reviewed = isReview ? this.#withDenials(handled.response) : handled.response;
    const { stream, ...response } = this.#completed(reviewed, arrival, sending);
    // Discovery would drown the timeline, but a request for a kind that is not installed belongs on it.
    if (route || injected || (response.status >= 400 && request.path.startsWith('/api'))) {
      const { changes, cluster } = handled;
      const fault = injected ? 'injected' : undefined;
      this.log.record({ client, request, response, changes, fault, now: engine.now }, cluster, sending.valueLength);
      if (!sending.direct) this.sent.record(arrival, { ...response, watch: undefined });
    }
    return stream ? { ...response, stream } : response;
  }

  get #intervenes(): boolean {
    return this.holds.holdsRequests || !this.interventions.isEmpty || !this.routes.isEmpty;
  }

  /** Makes a request wait as long as the test says. The result, if any, answers it in the server's place. */
  async #intervene(arrival: Arrival, lifetime: Lifetime): Promise<Reply | undefined> {
    if (arrival.attributes.resource) {
      await this.holds.pass(arrival, lifetime);
      const refusal = await this.interventions.apply(arrival.attributes, lifetime);
      if (refusal || lifetime.ended) return refusal;
    }
    return Promise.race([this.routes.answer(arrival.request), lifetime.over().then(() => undefined)]);
  }

  /** Adds what the pure server cannot: a watch's events as they come, and the lines that a test writes to a log. */
  #completed(response: ApiResponse, { attributes }: Arrival, sending: Sending): Reply {
    const { watch, log } = response;
    if (!watch && !log) return response;
    const open = new Lifetime(this.#watches, sending.lifetime ?? this.lifetime);
    if (log) return this.podLogs.complete(response, log, open);
    const events = pumpWatch(this.engine, watch!, new Lifetime(open));
    return { ...response, stream: sending.direct ? events : this.holds.passEvents(events, attributes, open) };
  }

  #withDenials(response: ApiResponse): ApiResponse {
    if (response.status !== 201) return response;
    const review = JSON.parse(response.body) as authorization.SelfSubjectAccessReview;
    const asked = review.spec.resourceAttributes;
    if (!asked) return response;
    const { verb = '', group = '', namespace = '', name = '' } = asked;
    const resource = joinResource(asked.resource, asked.subresource);
    if (!this.interventions.denies({ verb, group, resource, namespace, name })) return response;
    return { ...response, body: JSON.stringify({ ...review, status: { allowed: false } }) };
  }
}
