// One running cluster. Every adapter (fetch, Node, msw, Playwright) turns its own kind of request into a `send`.
import { isAllowed } from '../../apiserver/auth/authorize.ts';
import {
  ADMINISTRATOR,
  type ApiRequest,
  type ApiResponse,
  describeRequest,
  type Handled,
  Refusal,
  refusalResponse,
  type User,
  userOf,
} from '../../apiserver/index.ts';
import { accessOf } from '../../apiserver/routing/access.ts';
import { internalError, unauthorized } from '../../apiserver/status.ts';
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
import { attributesOf } from './match.ts';
import { PodLogs } from './pod-logs.ts';
import type { Reply } from './replies.ts';
import { RequestLog } from './request-log.ts';
import { type Arrival, SentRequests } from './sent-requests.ts';

export interface Sending extends Stepping {
  /** Ends when the sender has gone, which drops the request or closes its watch. */
  readonly lifetime?: Lifetime;
  /** Its lane on the timeline, where that is not its user agent. */
  readonly client?: string;
  /** Who it is from, unless it has a token. The administrator by default. */
  readonly user?: User;
  /** The test's own requests and the controllers' pass every intervention. */
  readonly direct?: boolean;
  /** About how long the request's `value` would be as JSON. */
  readonly valueLength?: number;
  /** A fault: this answers it in the server's place. */
  readonly injected?: ApiResponse;
  /** A fault: it is carried out, and its sender gets no reply. */
  readonly isResponseLost?: boolean;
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
      return await this.#answer(sending.user ? { ...request, user: sending.user } : request, lifetime, sending);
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
    const access = accessOf(request);
    const user = userOf(engine.cluster, request);
    const client = sending.client ?? (programOf(request) || 'client');
    const attributes = attributesOf(access, user);
    const arrival: Arrival = { request, client, access, user, attributes, isServed: !!route, at: engine.now };

    const injected =
      sending.injected ?? (!sending.direct && this.#intervenes && (await this.#intervene(arrival, lifetime)));
    if (lifetime.ended) return undefined;
    if (!injected && isOpenApi(request))
      return user ? serveOpenApi(engine.cluster, request) : refusalResponse(unauthorized());
    const denies = sending.direct ? undefined : this.interventions.denier;
    const handled: Handled | undefined = injected
      ? { response: injected, changes: [], cluster: engine.cluster }
      : await engine.run(request, lifetime, { ...sending, denies });
    if (!handled) return undefined;

    const { stream, ...response } = this.#completed(handled.response, arrival, sending);
    const isDenied = response.status === 403 && user && !('path' in access) && denies?.(user, access);
    // Discovery would drown the timeline, but a request for a kind that is not installed belongs on it.
    if (route || injected || (response.status >= 400 && request.path.startsWith('/api')))
      this.#record(arrival, { ...handled, response }, !!(injected || isDenied), sending);
    if (sending.isResponseLost) return undefined;
    return stream ? { ...response, stream } : response;
  }

  #record(arrival: Arrival, { response, changes, cluster }: Handled, isInjected: boolean, sending: Sending): void {
    const { client, request, at: started } = arrival;
    const user = arrival.user === ADMINISTRATOR ? undefined : arrival.user?.username;
    const fault = isInjected ? 'injected' : sending.isResponseLost ? 'lost-response' : undefined;
    // A watch's cursor holds the objects that it started with.
    const answer = response.watch ? { ...response, watch: undefined } : response;
    const now = this.engine.now;
    this.log.record(
      { client, user, request, response: answer, changes, fault, started, now },
      cluster,
      sending.valueLength,
    );
    if (!sending.direct) this.sent.record(arrival, answer);
  }

  get #intervenes(): boolean {
    return this.holds.holdsRequests || !this.interventions.isEmpty || !this.routes.isEmpty;
  }

  /** Makes a request wait as long as the test says. The result, if any, answers it in the server's place. */
  async #intervene(arrival: Arrival, lifetime: Lifetime): Promise<Reply | undefined> {
    const { interventions, routes } = this;
    const { request, access, user, attributes, isServed } = arrival;
    if (!isServed && !routes.covers(request)) return undefined;
    await this.holds.pass(arrival, lifetime);
    await interventions.sitOutDelays(attributes, lifetime);
    const asker = user && { cluster: this.engine.cluster, user, denies: interventions.denier };
    // It is for the server to word a 401 or a 403.
    if (lifetime.ended || !asker || !isAllowed(asker, access)) return undefined;
    return (
      interventions.takeFailure(attributes) ??
      Promise.race([routes.answer(request), lifetime.over().then(() => undefined)])
    );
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
}
