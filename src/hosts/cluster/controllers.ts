// Drives the controllers' work queue against a live cluster.
import { type ApiRequest, type ApiResponse, atTime } from '../../apiserver/index.ts';
import {
  catchUp,
  type ControllerName,
  type ControllerWrite,
  type FateRule,
  nextDueTime,
  nextWrite,
  startQueue,
  withAnswer,
  withFates,
  type WorkQueue,
} from '../../controllers/index.ts';
import { Bell, Lifetime } from '../streams/lifetime.ts';
import type { Engine } from './engine.ts';

/** After this many writes, timers and sockets get a turn. */
const WRITES_PER_TURN = 50;

type Send = (request: ApiRequest, client: ControllerName) => Promise<ApiResponse | undefined>;

export class LiveControllers {
  /** While this is set, they write only when `step` is called. Call `wake` after clearing it. */
  isPaused = false;
  #queue: WorkQueue;
  /** The write that is on its way, which any other has to wait for. */
  #sending: Promise<unknown> | undefined;
  readonly #woken = new Bell();
  readonly #engine: Engine;
  readonly #send: Send;

  constructor(engine: Engine, send: Send, names: readonly ControllerName[], fates: readonly FateRule[] = []) {
    this.#engine = engine;
    this.#send = send;
    this.#queue = startQueue(names, fates);
  }

  runs(name: ControllerName): boolean {
    return this.#queue.controllers.includes(name);
  }

  get fates(): readonly FateRule[] {
    return this.#queue.fates;
  }

  set fates(fates: readonly FateRule[]) {
    this.#queue = withFates(this.#queue, fates);
    this.wake();
  }

  /** Whether a write is on its way, or one could be sent now. */
  get hasWork(): boolean {
    if (this.#sending) return true;
    const { queue, write } = nextWrite(this.#queue, this.#present);
    // A write is planned from what is stored when its turn comes, so this one is thrown away.
    if (!write) this.#queue = queue;
    return !!write;
  }

  /** When they next have something to look at, by the cluster's clock. It is up to date once `hasWork` is false. */
  get dueTime(): number | undefined {
    return nextDueTime(this.#queue);
  }

  /** Makes them look again, as they must after the clock has jumped. */
  wake(): void {
    this.#woken.ring();
  }

  /** Sends one write with its Events, and gives it. Nothing if they are at rest. */
  async step(): Promise<ControllerWrite | undefined> {
    while (this.#sending) await this.#sending;
    const { queue, write } = nextWrite(this.#queue, this.#present);
    this.#queue = queue;
    if (!write) return undefined;
    await (this.#sending = this.#deliver(write).finally(() => (this.#sending = undefined)));
    return write;
  }

  /** Works whenever there is work, until the lifetime ends. */
  start(lifetime: Lifetime): void {
    if (this.#queue.controllers.length === 0) return;
    void this.#follow(lifetime);
    void this.#work(lifetime);
  }

  get #present() {
    return atTime(this.#engine.cluster, this.#engine.now);
  }

  async #deliver({ request, controller }: ControllerWrite): Promise<void> {
    const response = await this.#send(request, controller);
    const { queue, events } = withAnswer(this.#queue, this.#present, response);
    this.#queue = queue;
    for (const event of events) await this.#send(event.request, controller);
  }

  /** Reads changes as they come, paused or not, because the history keeps only so many. */
  async #follow(lifetime: Lifetime): Promise<void> {
    while (!lifetime.ended) {
      this.#queue = catchUp(this.#queue, this.#engine.cluster);
      this.wake();
      await this.#engine.changed.next(lifetime);
    }
  }

  async #work(lifetime: Lifetime): Promise<void> {
    for (await lifetime.sleep(0); !lifetime.ended; await lifetime.sleep(0)) {
      let sent = 0;
      while (sent < WRITES_PER_TURN && !this.isPaused && !lifetime.ended && (await this.step())) sent++;
      if (this.isPaused || !this.hasWork) await this.#rest(lifetime);
    }
  }

  /** A controller's timer, such as a CronJob's, does not keep a process alive. */
  async #rest(lifetime: Lifetime): Promise<void> {
    const resting = new Lifetime(lifetime);
    const { dueTime } = this;
    if (dueTime !== undefined && !this.isPaused)
      void resting.sleep(dueTime - this.#engine.now, { inBackground: true }).then(resting.end);
    await this.#woken.next(resting);
    resting.end();
  }
}
