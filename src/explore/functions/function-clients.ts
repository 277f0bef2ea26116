// The clients of one order: their timers and their crashes as steps, and their requests on the way to the gate.
import type { ClusterState } from '../../apiserver/index.ts';
import type { Gate } from '../../hosts/cluster/host.ts';
import { formatDuration } from '../../text/wording.ts';
import type { FaultKind } from '../../trace/trace.ts';
import { CRASHES, crashStep } from '../execution/crashes.ts';
import type { Execution } from '../execution/execution.ts';
import { isDiscovery } from '../execution/requests.ts';
import { entryFor, type Participant, type Step } from '../execution/step.ts';
import { context, outside } from './context.ts';
import { BODY, FunctionClient, type Launch } from './function-client.ts';
import type { VirtualTimer } from './virtual-timers.ts';

/** A timer this long is taken for a time-out, and lets its own client's waiting requests go first. */
const TIMEOUT_MS = 1000;
/** A client whose timers have fired this often since anything changed is only polling. An interval counts tenfold. */
const POLLING_LIMIT = 100;
const INTERVAL_WEIGHT = 10;

export class FunctionClients implements Participant {
  /** Every client that was ever started, the body included. */
  readonly all: FunctionClient[] = [];
  readonly #execution: Execution;
  readonly #polls = new Map<FunctionClient, number>();

  constructor(execution: Execution) {
    this.#execution = execution;
    execution.host.gate = this.#gate;
  }

  get alive(): FunctionClient[] {
    return this.all.filter(({ lifetime }) => !lifetime.ended);
  }

  /** Those whose timers go on and on without any effect. */
  get polling(): string[] {
    return this.alive.filter((client) => this.#isPolling(client)).map(({ name }) => name);
  }

  start(launch: Launch, staleCluster?: ClusterState): FunctionClient {
    const client = new FunctionClient(this.#execution, launch, staleCluster);
    this.all.push(client);
    this.#execution.touchEverything();
    client.begin();
    return client;
  }

  noteChange(): void {
    this.#polls.clear();
  }

  steps(): Step[] {
    return this.alive.flatMap((client) => {
      const { earliest, keepRunning, clock } = client.timers;
      if (!earliest || this.#isPolling(client) || (!keepRunning && earliest.deadline > clock.now())) return [];
      const isTimeout = earliest.delay >= TIMEOUT_MS && this.#execution.requests.countOf(client) > 0;
      return isTimeout ? [] : this.#timerStep(client, earliest);
    });
  }

  /** The timers that `steps` leaves out, for when the body waits on something and nothing else can move. */
  get lastResorts(): Step[] {
    return this.alive.flatMap((client) =>
      client.timers.earliest ? this.#timerStep(client, client.timers.earliest) : [],
    );
  }

  faults(kind: FaultKind): Step[] {
    if (!CRASHES.includes(kind)) return [];
    const struck = this.alive.filter((client) => client.name !== BODY && (kind === 'stop' || client.hasMoved));
    return struck
      .filter((client) => !client.hasReturned || this.isActive(client))
      .map((client) =>
        crashStep(client.name, kind, () => {
          client.kill();
          if (kind === 'stop') client.launch.onEnd();
          else this.start(client.launch, kind === 'stale-restart' ? client.firstCluster : undefined);
        }),
      );
  }

  /** It has a request, a watch or a timer. */
  isActive(client: FunctionClient): boolean {
    const { requests, watches } = this.#execution;
    return requests.countOf(client) > 0 || watches.openFor(client).length > 0 || client.timers.keepRunning;
  }

  #isPolling(client: FunctionClient): boolean {
    return (this.#polls.get(client) ?? 0) >= POLLING_LIMIT;
  }

  #timerStep(client: FunctionClient, timer: VirtualTimer): Step {
    const { engine } = this.#execution.host;
    const take = () => {
      this.#polls.set(client, (this.#polls.get(client) ?? 0) + (timer.repeats ? INTERVAL_WEIGHT : 1));
      engine.advanceClock(Math.max(0, timer.deadline - engine.now));
      context.run(client, () => {
        try {
          timer.fire();
        } catch (error) {
          client.onError(error);
        }
      });
    };
    const [entry, text] = [entryFor(client.name, 'timer'), `has waited ${formatDuration(timer.delay)}`];
    return { client: client.name, entry, action: 'a timer', text, mayRepeat: true, take };
  }

  /** A request belongs to the client whose code sent it, whichever `fetch` or client it used. */
  readonly #gate: Gate = (request, sending, forward) => {
    const owner = context.getStore();
    const client = this.all.find((known) => known === owner && known.name !== BODY);
    return outside(() => {
      if (!client) {
        if (owner) this.#execution.touchEverything();
        return forward(sending);
      }
      const steered = { ...sending, client: client.name, user: client.launch.user ?? sending.user };
      if (isDiscovery(request)) return forward(steered);
      return this.#execution.requests.hold(client, request, steered, (final) => {
        client.hasMoved = true;
        return forward(final);
      });
    });
  };
}
