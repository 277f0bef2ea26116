// Stands between a page and its cluster for one run, and lets the rival or a fault in at one point.
import { type ApiRequest, describeRequest } from '../../apiserver/index.ts';
import { clientOf } from '../../hosts/cluster/client.ts';
import type { Gate, Host } from '../../hosts/cluster/host.ts';
import { Lifetime } from '../../hosts/streams/lifetime.ts';
import type { MessageStream } from '../../hosts/streams/messages.ts';
import { isDiscovery } from '../execution/requests.ts';
import type { Remark } from '../execution/timeline.ts';
import type { Point } from './points.ts';
import type { RaceOptions } from './types.ts';

const RIVAL = 'rival';
/** A page that has sent nothing for this long has settled. */
const QUIET_MS = 300;
/** A page that polls never goes quiet. */
const LONGEST_SETTLING_MS = 3000;
/** A late event arrives after the page's next write. If none comes in this time, the page may be waiting for it. */
const LATEST_EVENT_MS = 1500;

export class Interferer {
  readonly remarks: Remark[] = [];
  /** What happened at the point, in words. It is absent if the run never got there. */
  happened: string | undefined;
  /** What the rival threw. */
  rivalError: { cause: unknown } | undefined;
  hasWatched = false;
  readonly #host: Host;
  readonly #point: Point;
  readonly #rival: RaceOptions['rival'];
  readonly #counts = { requests: 0, writes: 0, events: 0 };
  #rivalActs: Promise<void> | undefined;
  /** Events wait while this lasts. */
  #lateness: Lifetime | undefined;
  #lastActivity = Date.now();

  constructor(host: Host, point: Point, rival: RaceOptions['rival']) {
    this.#host = host;
    this.#point = point;
    this.#rival = rival;
    host.gate = this.#gate;
  }

  get hasRivalActed(): boolean {
    return this.#rivalActs !== undefined;
  }

  readonly settled = async (): Promise<void> => {
    await this.#untilQuiet();
    const hasMoreToSee = (this.#rival && !this.hasRivalActed) || (this.#lateness && !this.#lateness.ended);
    this.#lateness?.end();
    await this.#letRivalAct();
    if (hasMoreToSee) await this.#untilQuiet();
  };

  async #untilQuiet(): Promise<void> {
    const { lifetime } = this.#host;
    this.#lastActivity = Date.now();
    const deadline = this.#lastActivity + LONGEST_SETTLING_MS;
    const left = () => Math.min(this.#lastActivity + QUIET_MS, deadline) - Date.now();
    while (left() > 0 && !lifetime.ended) await lifetime.sleep(left());
  }

  #letRivalAct(): Promise<void> {
    const act = async () => {
      try {
        await this.#rival?.(clientOf(this.#host, RIVAL));
      } catch (cause) {
        this.rivalError = { cause };
      }
    };
    return (this.#rivalActs ??= act());
  }

  #holdEvents(): void {
    const lateness = (this.#lateness = new Lifetime(this.#host.lifetime));
    void lateness.sleep(LATEST_EVENT_MS).then(lateness.end);
    const remark = (text: string) => this.remarks.push({ client: 'app', text, after: this.#host.log.count });
    remark('gets no watch events for a while');
    lateness.onEnd(() => this.#host.lifetime.ended || remark('gets its late events'));
  }

  async *#events(stream: MessageStream): MessageStream {
    for await (const batch of stream) {
      for (const message of batch) {
        if (++this.#counts.events === this.#point.lateEvent) {
          this.happened = `The page's watch event ${this.#point.lateEvent} is late`;
          this.#holdEvents();
        }
        await this.#lateness?.over();
        this.#lastActivity = Date.now();
        yield [message];
      }
    }
  }

  #isWrite(request: ApiRequest): boolean {
    const resource = describeRequest(this.#host.engine.cluster, request)?.ref.resource;
    return request.method !== 'GET' && !resource?.endsWith('reviews');
  }

  readonly #gate: Gate = async (request, sending, forward) => {
    if (sending.client !== 'app' || isDiscovery(request)) return forward(sending);
    const { rival, lateRival, lostResponse } = this.#point;
    const number = ++this.#counts.requests;
    const isWrite = this.#isWrite(request);
    const isResponseLost = isWrite && ++this.#counts.writes === lostResponse;
    const action = `${request.method} ${request.path.split('?')[0]}`;
    if (isResponseLost) this.happened = `The answer to the page's write ${lostResponse} (${action}) is lost`;
    if (number === (rival ?? lateRival) && !this.hasRivalActed) {
      this.happened = `The rival acts before the page's request ${number} (${action})${lateRival ? ', and its events are late' : ''}`;
      if (lateRival) this.#holdEvents();
      void this.#letRivalAct();
    }
    await this.#rivalActs;
    const lateness = this.#lateness;
    const reply = await forward({ ...sending, isResponseLost });
    this.#lastActivity = Date.now();
    // The page gets a moment to act on the answer alone.
    if (isWrite) void lateness?.sleep(QUIET_MS / 2).then(lateness.end);
    if (!reply?.watch || !reply.stream) return reply;
    this.hasWatched = true;
    return { ...reply, stream: this.#events(reply.stream) };
  };
}
