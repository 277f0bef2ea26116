// The programs of one order. A program that sends one request at a time needs no guess: it has either ended, or has a
// request waiting. Any other is taken to be idle when it has been silent for a while, which proves nothing.
import { type ApiRequest, type ClusterState, describeRequest } from '../../apiserver/index.ts';
import type { Gate } from '../../hosts/cluster/host.ts';
import { formatDuration } from '../../text/wording.ts';
import type { FaultKind } from '../../trace/trace.ts';
import { CRASHES, crashStep } from '../execution/crashes.ts';
import type { Execution } from '../execution/execution.ts';
import { isHeartbeat } from '../execution/footprint.ts';
import { isDiscovery, type Sender } from '../execution/requests.ts';
import type { Participant, Step } from '../execution/step.ts';
import { Command } from './command.ts';

export interface Program {
  readonly name: string;
  readonly command: string;
  /** It is not expected to end. */
  readonly isBackground: boolean;
}

export interface Timing {
  /** Milliseconds of silence that count as idleness. */
  readonly quiet: number;
  /** Milliseconds after which a program that should move or end, and has not, hangs. */
  readonly timeout: number;
}

interface Running extends Sender {
  readonly program: Program;
  readonly command: Command;
  readonly firstCluster: ClusterState;
  /** When it last sent a request or was sent something. Absent until its first request. */
  activeAt?: number;
  hasMoved?: boolean;
  isConcurrent?: boolean;
}

const POLL_MS = 2;

export class ProgramClients implements Participant {
  /** Every process that was started, for its output. */
  readonly commands: Command[] = [];
  #isWarmingUp = false;
  readonly #running = new Map<string, Running>();
  readonly #execution: Execution;
  readonly #timing: Timing;
  readonly #folder: string;

  constructor(execution: Execution, timing: Timing, folder: string) {
    this.#execution = execution;
    this.#timing = timing;
    this.#folder = folder;
    execution.host.gate = this.#gate;
  }

  /** The programs that should have ended by the end of an order, and have not. */
  get unfinished(): string[] {
    return this.#alive.filter(({ program }) => !program.isBackground).map(({ name }) => name);
  }

  /** The background programs that have ended by themselves. */
  get exited(): Command[] {
    const background = [...this.#running.values()].filter(({ program }) => program.isBackground);
    return background.map(({ command }) => command).filter(({ hasEnded }) => hasEnded);
  }

  async start(program: Program, staleCluster?: ClusterState): Promise<void> {
    const { host } = this.#execution;
    const { name } = program;
    const command = new Command(name, program.command, host);
    this.commands.push(command);
    const { lifetime } = command;
    this.#running.set(name, { name, program, command, lifetime, staleCluster, firstCluster: host.engine.cluster });
    await command.start(host, this.#folder);
  }

  /** Starts programs, and lets them fill their caches: until they are idle, only their writes wait. */
  async warmUp(programs: readonly Program[]): Promise<void> {
    this.#isWarmingUp = true;
    for (const program of programs) await this.start(program);
    await this.untilQuiet();
    while (!this.#execution.failure && this.#execution.watches.deliverAll()) {
      for (const running of this.#running.values()) running.activeAt = Date.now();
      await this.untilQuiet();
    }
    this.#isWarmingUp = false;
  }

  /** Its requests are not held. The result is whether it ended with 0. */
  async runAlone(name: string, text: string): Promise<boolean> {
    const { host } = this.#execution;
    const command = new Command(name, text, host);
    this.commands.push(command);
    await command.start(host, this.#folder);
    await Promise.race([command.ended, command.lifetime.sleep(this.#timing.timeout)]);
    await command.kill();
    return command.result.exitCode === 0;
  }

  async killAll(): Promise<void> {
    this.#running.clear();
    await Promise.all(this.commands.map((command) => command.kill()));
  }

  /** Waits until every program has ended, waits for a request's turn, or is idle. */
  readonly untilQuiet = async (): Promise<void> => {
    const { host, history } = this.#execution;
    const began = Date.now();
    // The step may have given its client something to react to.
    const moved = this.#running.get(this.#execution.mover);
    if (moved?.activeAt) moved.activeAt = began;
    do {
      await host.lifetime.sleep(POLL_MS);
      const busy = this.#alive.find((running) => this.#isBusy(running));
      if (!busy) return;
      if (Date.now() - began < this.#timing.timeout) continue;
      const message = `${busy.name} hangs: it has neither ended nor waited for the cluster in ${formatDuration(this.#timing.timeout)}, after step ${history.length}.`;
      this.#execution.fail({ kind: 'hang', message, origin: 'hang', isSlow: true });
    } while (!this.#execution.failure);
  };

  steps(): Step[] {
    return [];
  }

  faults(kind: FaultKind): Step[] {
    if (!CRASHES.includes(kind)) return [];
    return this.#alive
      .filter(({ hasMoved }) => kind === 'stop' || hasMoved)
      .map(({ name, command, program, firstCluster }) =>
        crashStep(name, kind, async () => {
          this.#running.delete(name);
          await command.kill();
          if (kind !== 'stop') await this.start(program, kind === 'stale-restart' ? firstCluster : undefined);
        }),
      );
  }

  get #alive(): Running[] {
    return [...this.#running.values()].filter(({ command }) => !command.hasEnded);
  }

  #isBusy(running: Running): boolean {
    const { requests, watches, doubts } = this.#execution;
    const { name, program, activeAt } = running;
    const waiting = requests.countOf(running);
    running.isConcurrent ||= waiting > 1;
    const isWatching = watches.openFor(running).length > 0;
    if (!program.isBackground && !isWatching && (waiting === 0 || !running.isConcurrent)) return waiting === 0;
    const why = program.isBackground
      ? 'runs in the background'
      : isWatching
        ? 'watches'
        : 'sends several requests at once';
    doubts.add(`${name} ${why}, so it was judged idle after ${formatDuration(this.#timing.quiet)} of silence.`);
    return activeAt === undefined || Date.now() - activeAt < this.#timing.quiet;
  }

  #isHeartbeat(request: ApiRequest): boolean {
    const route = describeRequest(this.#execution.host.engine.cluster, request);
    return route !== undefined && isHeartbeat(route.ref);
  }

  readonly #gate: Gate = (request, sending, forward) => {
    const running = this.#running.get(sending.client ?? '');
    if (!running) return forward(sending);
    const { isBackground } = running.program;
    if (isBackground && this.#isHeartbeat(request)) return forward(sending);
    running.activeAt = Date.now();
    if (isDiscovery(request)) return forward(sending);
    const { requests } = this.#execution;
    const reply = requests.hold(running, request, sending, (steered) => {
      running.hasMoved = true;
      return forward(steered);
    });
    if (this.#isWarmingUp && isBackground && request.method === 'GET') requests.letThrough(request);
    return reply;
  };
}
