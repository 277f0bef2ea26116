// One client's timers. None fires by itself: firing the earliest is a step.

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
}

const LONGEST_DELAY = 2 ** 31 - 1;
/** Far from the numbers that real timers get. */
let lastId = 2 ** 40;

/** Stands in for Node's `Timeout`. */
export class VirtualTimer {
  readonly id = ++lastId;
  readonly delay: number;
  readonly repeats: boolean;
  readonly callback: () => void;
  deadline = 0;
  readonly #timers: VirtualTimers;
  #hasRef = true;
  #isClosed = false;

  constructor(timers: VirtualTimers, callback: () => void, delay: unknown, repeats: boolean) {
    this.#timers = timers;
    this.callback = callback;
    this.delay = Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Math.trunc(Number(delay)) : 1;
    this.repeats = repeats;
    this.refresh();
  }

  refresh(): this {
    if (this.#isClosed) return this;
    this.deadline = this.#timers.clock.now() + this.delay;
    this.#timers.pending.delete(this.id);
    this.#timers.pending.set(this.id, this);
    return this;
  }

  close(): this {
    this.#isClosed = true;
    this.#timers.pending.delete(this.id);
    return this;
  }

  ref(): this {
    this.#hasRef = true;
    return this;
  }

  unref(): this {
    this.#hasRef = false;
    return this;
  }

  hasRef(): boolean {
    return this.#hasRef;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }

  fire(): void {
    if (this.repeats) this.refresh();
    else this.#timers.pending.delete(this.id);
    this.callback();
  }
}

export class VirtualTimers {
  readonly clock: Clock;
  /** In the order in which they were set. */
  readonly pending = new Map<number, VirtualTimer>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  get earliest(): VirtualTimer | undefined {
    let earliest: VirtualTimer | undefined;
    for (const timer of this.pending.values()) if (!earliest || timer.deadline < earliest.deadline) earliest = timer;
    return earliest;
  }

  /** As in Node, a timer that has been unref'd does not. */
  get keepRunning(): boolean {
    return [...this.pending.values()].some((timer) => timer.hasRef());
  }
}
