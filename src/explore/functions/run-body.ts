// Runs the body of `explore` once: its clients step by step, then their shutdown.
import { setTimeout as sleep } from 'node:timers/promises';
import { changesAfter } from '../../apiserver/index.ts';
import { controlsOf } from '../../hosts/cluster/controls.ts';
import { ANYTHING, checkOptions, checkValue, OptionError } from '../../hosts/cluster/options.ts';
import { userFrom } from '../../hosts/cluster/users.ts';
import type { Cluster } from '../../hosts/types.ts';
import { formatDuration, listed } from '../../text/wording.ts';
import type { Execution, ExecutionEnding } from '../execution/execution.ts';
import { isHeartbeat } from '../execution/footprint.ts';
import { CLIENT_NAME } from '../execution/names.ts';
import { failureOf } from '../search/ending.ts';
import type { Order } from '../types.ts';
import { BODY, type FunctionClient } from './function-client.ts';
import { FunctionClients } from './function-clients.ts';
import { untilQuiet } from './real-work.ts';

/** How long `settled()` waits for a client that has neither returned nor anything pending. It may be in an `import()`. */
const GRACE_MS = 100;
const SHUTDOWN_STEPS = 100;

/** The search decides when each request moves, so nothing else may hold one. */
function withoutHolds(cluster: Cluster): Cluster {
  const refuse = (name: string) => () => {
    throw new OptionError(`cluster.${name} has no place in explore, which holds every request and event itself.`);
  };
  return Object.assign(cluster, { hold: refuse('hold'), holdEvents: refuse('holdEvents'), delay: refuse('delay') });
}

/** The body may keep a server or a connection from one order to the next. */
const openHandles = ({ name, work }: FunctionClient) => (name === BODY ? [] : work.open);

class BodyRun {
  readonly #execution: Execution;
  readonly #clients: FunctionClients;
  readonly #timeout: number;
  readonly #invariants: (() => unknown)[] = [];
  readonly #awaitingSettled: { resolve: () => void; reject: (error: Error) => void }[] = [];
  readonly #body: FunctionClient;
  #revision: number;

  constructor(execution: Execution, body: (order: Order) => unknown, timeout: number) {
    this.#execution = execution;
    this.#clients = new FunctionClients(execution);
    this.#timeout = timeout;
    this.#revision = execution.host.engine.cluster.revision;
    execution.participants.push(this.#clients);
    const settled = () => new Promise<void>((resolve, reject) => this.#awaitingSettled.push({ resolve, reject }));
    const order: Order = {
      cluster: Object.assign(withoutHolds(controlsOf(execution.host)), { settled }),
      start: (name, run, options) => this.#start(name, run, options),
      settled,
      always: (invariant) => void this.#invariants.push(invariant),
    };
    this.#body = this.#clients.start({ name: BODY, run: () => body(order), onEnd() {} });
  }

  async run(): Promise<ExecutionEnding> {
    const execution = this.#execution;
    await this.#quiet();
    await this.#checkInvariants();
    while (!execution.failure && (await this.#moveOn())) await this.#checkInvariants();
    this.#explainFailure();
    await this.#shutDown();
    for (const { name, work } of this.#clients.all) {
      for (const handle of name === BODY ? [] : work.used)
        execution.doubts.add(`${name} used ${handle}, whose timing the search does not control.`);
    }
    return execution.end();
  }

  #start(...[name, run, options = {}]: Parameters<Order['start']>): Promise<void> {
    checkValue("A client's name", name, CLIENT_NAME);
    checkValue(`The client ${name}`, run, ['a function', (value) => typeof value === 'function']);
    checkOptions('start', options, { user: ANYTHING });
    if (this.#clients.all.some((client) => client.name === name))
      throw new OptionError(`A client named ${name} was started already.`);
    return new Promise((onEnd) => this.#clients.start({ name, run, user: userFrom(options.user), onEnd }));
  }

  readonly #quiet = async (): Promise<void> => {
    const busy = () => this.#clients.alive.filter(({ work }) => work.isBusy);
    if (!(await untilQuiet(() => busy().length > 0, this.#timeout))) {
      const names = listed(busy().map(({ name }) => name));
      this.#hang(`After ${formatDuration(this.#timeout)}, ${names} is still busy with files or setImmediate.`);
    }
    const { history, revision } = this.#execution.host.engine.cluster;
    const changes = changesAfter(history, this.#revision);
    if (changes.some(({ ref }) => !isHeartbeat(ref))) this.#clients.noteChange();
    this.#revision = revision;
  };

  async #checkInvariants(): Promise<void> {
    for (const invariant of this.#execution.failure ? [] : this.#invariants) {
      try {
        if ((await invariant()) === false) throw new Error(`An invariant is false: ${String(invariant)}`);
      } catch (error) {
        return this.#execution.fail(failureOf(error));
      }
    }
  }

  /** Takes one step, or lets the body go on. False when there is neither. */
  async #moveOn(): Promise<boolean> {
    const execution = this.#execution;
    const { steps } = execution;
    if (steps.length > 0) {
      await execution.advance(steps, this.#quiet);
      return true;
    }
    const isAtEnd = this.#body.hasReturned || this.#awaitingSettled.length > 0;
    const { lastResorts } = this.#clients;
    if (!isAtEnd && lastResorts.length > 0) {
      await execution.advance(lastResorts, this.#quiet);
      return true;
    }
    const unseen = this.#unseen;
    const hasRealWork = unseen.some(({ work }) => work.open.length > 0);
    const patience = !isAtEnd || hasRealWork ? this.#timeout : unseen.length > 0 ? GRACE_MS : 0;
    if (await this.#somethingHappensWithin(patience)) return true;
    if (!isAtEnd) {
      this.#hang(
        `It hangs: no step is left, and ${this.#unreturnedText} not returned after ${formatDuration(patience)}.`,
      );
      return false;
    }
    for (const name of this.#clients.polling)
      execution.doubts.add(`${name} was still polling when the order was taken to have settled.`);
    const waiting = this.#awaitingSettled.splice(0);
    for (const { resolve } of waiting) resolve();
    await this.#quiet();
    return waiting.length > 0;
  }

  /** Clients that have not returned, and wait for nothing that the search knows of. */
  get #unseen(): FunctionClient[] {
    const clients = this.#clients;
    return clients.alive.filter(
      (client) => client !== this.#body && !client.hasReturned && !clients.isActive(client) && !client.listensToSignal,
    );
  }

  get #unreturnedText(): string {
    const names = this.#clients.alive.filter(({ hasReturned }) => !hasReturned).map(({ name }) => name);
    const shown = names.length > 1 ? names.filter((name) => name !== BODY) : names;
    return `${listed(shown.map((name) => (name === BODY ? 'the body' : name)))} ${shown.length > 1 ? 'have' : 'has'}`;
  }

  async #somethingHappensWithin(ms: number): Promise<boolean> {
    const state = () =>
      `${this.#clients.alive.filter(({ hasReturned }) => hasReturned).length} ${this.#awaitingSettled.length}`;
    const [before, deadline] = [state(), performance.now() + ms];
    while (performance.now() < deadline) {
      await sleep(2);
      if (state() === before && this.#execution.steps.length === 0 && !this.#execution.failure) continue;
      await this.#quiet();
      return true;
    }
    return false;
  }

  #hang(message: string): void {
    this.#execution.fail({ kind: 'hang', message, origin: 'hang', isSlow: true });
  }

  /** An assertion that fails while a client is stuck is most likely about that. */
  #explainFailure(): void {
    const { failure } = this.#execution;
    const stuck = this.#unseen.map(({ name }) => name);
    if (failure?.kind !== 'assertion' || !this.#body.hasReturned || stuck.length === 0) return;
    const message = `${listed(stuck)} hangs: it has not returned, and waits for no request, event or timer. Then: ${failure.message}`;
    this.#execution.failure = { ...failure, kind: 'hang', message };
  }

  /** Tells every client to stop, and lets it finish what it does then. Those steps are not searched. */
  async #shutDown(): Promise<void> {
    const [execution, clients] = [this.#execution, this.#clients];
    if (!execution.failure) execution.remark(BODY, "aborts every client's signal");
    for (const client of clients.alive) client.abort();
    // The body's own `finally` has to run too.
    for (const { reject } of this.#awaitingSettled.splice(0)) reject(new Error('This order has failed.'));
    clients.noteChange();
    await this.#quiet();
    let watching = new Map<FunctionClient, string[]>();
    for (let steps = 0; steps < SHUTDOWN_STEPS && !execution.failure; steps++) {
      const open = clients.alive.map((client) => [client, execution.watches.openFor(client)] as const);
      watching = new Map([...watching, ...open.filter(([, resources]) => resources.length > 0)]);
      execution.watches.endAll();
      await this.#quiet();
      const [step] = execution.steps;
      if (!step) break;
      await step.take();
      await this.#quiet();
    }
    if (!execution.failure) await this.#checkEnded(watching);
    for (const client of clients.alive) client.kill();
  }

  async #checkEnded(watching: ReadonlyMap<FunctionClient, string[]>): Promise<void> {
    const clients = this.#clients;
    const leftovers = () =>
      clients.alive.flatMap((client) => {
        const watched = watching.get(client);
        const timer = client.timers.keepRunning ? client.timers.earliest : undefined;
        const loop = timer ? `a timer of ${formatDuration(timer.delay)}` : 'a loop of requests';
        const running = clients.isActive(client) ? [watched && !timer ? `a watch of ${listed(watched)}` : loop] : [];
        return [...running, ...openHandles(client)].map((what) => `${client.name} left ${what} running`);
      });
    const isEnding = () => clients.alive.some((client) => !client.hasReturned || openHandles(client).length > 0);
    const deadline = performance.now() + this.#timeout;
    const isLooping = clients.alive.some((client) => clients.isActive(client));
    while (!isLooping && isEnding() && performance.now() < deadline) await sleep(2);
    const [leftover] = leftovers();
    if (leftover) {
      const message = `${leftover} after its signal was aborted.`;
      this.#execution.fail({ kind: 'leak', message, origin: leftover, isSlow: !isLooping });
    } else if (isEnding())
      this.#hang(`It hangs: ${this.#unreturnedText} not returned, although its signal was aborted.`);
  }
}

export async function runBody(execution: Execution, body: (order: Order) => unknown, timeout: number) {
  await execution.bringToRest();
  return new BodyRun(execution, body, timeout).run();
}
