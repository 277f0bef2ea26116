const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * The span of a server, a request or a watch. Every wait in a host belongs to one, so ending it interrupts all of them
 * and those of its children. (`AbortSignal.any` would do, but on Node 20 a long-lived signal keeps each child for ever.)
 */
export class Lifetime {
  #ended = false;
  readonly #parents: readonly Lifetime[];
  /** Most requests never wait, so a lifetime listens to its parents only once something listens to it. */
  #cleanups: Set<() => void> | undefined;

  /** It ends with the first of its parents. */
  constructor(...parents: Lifetime[]) {
    this.#parents = parents;
  }

  get ended(): boolean {
    return this.#ended || this.#parents.some((parent) => parent.ended);
  }

  readonly end = (): void => {
    if (this.#ended) return;
    this.#ended = true;
    this.#cleanups?.forEach((cleanup) => cleanup());
    this.#cleanups?.clear();
  };

  /** Runs `cleanup` at the end, or now if that has passed. The result cancels it. */
  onEnd(cleanup: () => void): () => void {
    const cleanups = this.#cleanups ?? this.#listen();
    if (this.#ended) cleanup();
    else cleanups.add(cleanup);
    return () => void cleanups.delete(cleanup);
  }

  #listen(): Set<() => void> {
    const cleanups = (this.#cleanups = new Set());
    for (const parent of this.#parents) this.onEnd(parent.onEnd(this.end));
    return cleanups;
  }

  /** Waits until `start` calls `wake`, or until the end. Either way it then calls what `start` returned. */
  wait(start: (wake: () => void) => () => void): Promise<void> {
    const span = new Lifetime(this);
    if (!span.ended) span.onEnd(start(span.end));
    return new Promise((resolve) => span.onEnd(resolve));
  }

  over(): Promise<void> {
    return new Promise((resolve) => this.onEnd(resolve));
  }

  /** A sleep in the background does not keep Node's process alive. */
  sleep(ms: number, { inBackground = false } = {}): Promise<void> {
    return this.wait((wake) => {
      const timer = setTimeout(wake, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
      if (inBackground && typeof timer === 'object') timer.unref();
      return () => clearTimeout(timer);
    });
  }
}

/** Wakes everyone who is waiting for it. */
export class Bell {
  readonly #waiting = new Set<() => void>();

  next(lifetime: Lifetime): Promise<void> {
    return lifetime.wait((wake) => {
      this.#waiting.add(wake);
      return () => this.#waiting.delete(wake);
    });
  }

  ring(): void {
    for (const wake of this.#waiting) wake();
  }
}
