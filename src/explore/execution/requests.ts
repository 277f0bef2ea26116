// Requests wait here until the scheduler gives them their turn.
import { type ApiRequest, type ClusterState, describeRequest, handle, type Route } from '../../apiserver/index.ts';
import type { Host, Sending } from '../../hosts/cluster/host.ts';
import type { Reply } from '../../hosts/cluster/replies.ts';
import { Lifetime } from '../../hosts/streams/lifetime.ts';
import { printJson, readJson } from '../../json/text.ts';
import type { Fault } from '../../scenario/format/scenario.ts';
import { injectedAnswer } from '../../scenario/run/injected-answer.ts';
import { type FaultKind, injectedStatus } from '../../trace/trace.ts';
import { readsOf } from './footprint.ts';
import { entryFor, type Participant, type Reads, type Step } from './step.ts';
import type { Watches } from './watches.ts';

/** A client from its start until it is stopped or restarted. */
export interface Sender {
  readonly name: string;
  readonly lifetime: Lifetime;
  /** The cluster that its lists get if they accept any version, after the fault `stale-restart`. */
  readonly staleCluster?: ClusterState;
  /** It sends the same bodies whenever an order is repeated. */
  readonly isRepeatable?: boolean;
}

type Forward = (sending: Sending) => Promise<Reply | undefined>;

/** What a fault does to a request. */
interface Interference {
  readonly sending?: Pick<Sending, 'injected' | 'isResponseLost'>;
  readonly change?: (reply: Reply | undefined) => Reply | undefined;
}

interface Waiting {
  readonly sender: Sender;
  readonly request: ApiRequest;
  readonly route: Route | undefined;
  /** The server has begun it, and stopped between two of its steps. */
  isBegun: boolean;
  proceed(interference: Interference): Promise<void>;
}

const decoder = new TextDecoder();

const bodyText = ({ body, value }: ApiRequest) =>
  value ? printJson(value) : typeof body === 'object' ? decoder.decode(body) : body;

/** Discovery and OpenAPI pass at once. A request for a kind that is not installed yet does not. */
export const isDiscovery = ({ path }: ApiRequest) => !/^\/(api\/[^/?]+|apis\/[^/?]+\/[^/?]+)\/[^/?]/.test(path);

function reversed(reply: Reply | undefined): Reply | undefined {
  if (reply?.status !== 200) return reply;
  const list = readJson(reply.body) as { items?: unknown[] };
  return { ...reply, body: printJson({ ...list, items: list.items?.toReversed() }) };
}

function interferenceOf(
  kind: FaultKind,
  listed: Fault,
  { request, route, isBegun }: Waiting,
): Interference | undefined {
  if (isBegun) return undefined;
  if (kind === 'shuffled-list') return route?.verb === 'list' ? { change: reversed } : undefined;
  const answer = injectedStatus(listed.kind) === undefined ? undefined : injectedAnswer(listed);
  const isAfterStore = kind === 'lost-response' || kind.endsWith('-stored');
  if (!isAfterStore) return answer && { sending: { injected: answer } };
  return request.method === 'GET' ? undefined : { sending: { isResponseLost: true }, change: () => answer };
}

export class Requests implements Participant {
  readonly #host: Host;
  readonly #watches: Watches;
  readonly #waiting = new Set<Waiting>();

  constructor(host: Host, watches: Watches) {
    this.#host = host;
    this.#watches = watches;
  }

  countOf(sender: Sender): number {
    return [...this.#waiting].filter((waiting) => waiting.sender === sender).length;
  }

  /** A sender that has been stopped never hears of its request again. One that gave up on it gets no reply. */
  hold(sender: Sender, request: ApiRequest, sending: Sending, forward: Forward): Promise<Reply | undefined> {
    const route = describeRequest(this.#host.engine.cluster, request);
    const lifetime = new Lifetime(sender.lifetime, sending.lifetime ?? sender.lifetime);
    return new Promise((answer) => {
      let endStep = () => {};
      const untilStepEnds = () => new Promise<void>((resolve) => (endStep = resolve));
      const pause = () =>
        new Promise<void>((resume) => {
          waiting.isBegun = true;
          waiting.proceed = () => {
            resume();
            return untilStepEnds();
          };
          this.#waiting.add(waiting);
          endStep();
        });
      const send = async ({ sending: extra, change }: Interference) => {
        // Once the server has a request, it carries it out whether or not its sender is still there.
        const streamLifetime = request.method === 'GET' ? lifetime : undefined;
        const steering = { client: sender.name, lifetime: streamLifetime, direct: false, pause, isSteered: true };
        const stale = route?.verb === 'list' && route.query.get('resourceVersion') === '0' && sender.staleCluster;
        const injected = stale ? handle(stale, request).response : undefined;
        const sent = await forward({ ...sending, ...steering, injected, ...extra });
        const reply = change ? change(sent) : sent;
        const events = reply?.watch && reply.stream && this.#watches.hold(sender, route!, reply.stream, lifetime);
        if (!sender.lifetime.ended) answer(events ? { ...reply, stream: events } : reply);
        endStep();
      };
      const waiting: Waiting = {
        sender,
        request,
        route,
        isBegun: false,
        proceed(interference) {
          const ended = untilStepEnds();
          void send(interference);
          return ended;
        },
      };
      this.#waiting.add(waiting);
      lifetime.onEnd(() => {
        if (!waiting.isBegun) this.#waiting.delete(waiting);
        if (!sender.lifetime.ended) answer(undefined);
      });
    });
  }

  /** Sends a waiting request on, without a step. If it is a watch, its events still wait. */
  letThrough(request: ApiRequest): void {
    for (const waiting of this.#waiting) {
      if (waiting.request === request && this.#waiting.delete(waiting)) void waiting.proceed({});
    }
  }

  steps(): Step[] {
    return this.#stepsFor('', () => ({}));
  }

  faults(kind: FaultKind, listed: Fault): Step[] {
    return this.#stepsFor(kind, (waiting) => interferenceOf(kind, listed, waiting));
  }

  #stepsFor(qualifier: string, interfere: (waiting: Waiting) => Interference | undefined): Step[] {
    const counts = new Map<string, number>();
    return [...this.#waiting].flatMap((waiting) => {
      const { sender, request, isBegun } = waiting;
      const index = counts.get(sender.name) ?? 0;
      counts.set(sender.name, index + 1);
      const interference = interfere(waiting);
      if (!interference) return [];
      const take = async (): Promise<Reads> => {
        const { cluster } = this.#host.engine;
        this.#waiting.delete(waiting);
        await waiting.proceed(interference);
        return readsOf(cluster, describeRequest(cluster, request));
      };
      return {
        client: sender.name,
        entry: entryFor(sender.name, qualifier, index),
        action: `${request.method} ${request.path.split('?')[0]}`,
        body: sender.isRepeatable ? bodyText(request) : undefined,
        mayRepeat: !isBegun,
        take,
      };
    });
  }
}
