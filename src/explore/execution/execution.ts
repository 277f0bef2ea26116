// One order of real code on a cluster of its own. Whoever runs the code says when it has gone quiet; this offers the
// steps that could come next, takes the one that the scheduler chooses, and keeps the record.
import { changesAfter, compact, keyOf } from '../../apiserver/index.ts';
import type { Host } from '../../hosts/cluster/host.ts';
import type { Fault } from '../../scenario/format/scenario.ts';
import { faultKindsOf } from '../../scenario/run/faults.ts';
import { counted } from '../../text/wording.ts';
import { SERVER } from '../../trace/trace.ts';
import type { Ending, Failure } from '../search/ending.ts';
import { type Choose, type Decision, EVERYTHING, type Footprint } from '../search/scheduler.ts';
import { controllerSteps } from './controllers.ts';
import { governsOthers } from './footprint.ts';
import { Requests } from './requests.ts';
import { entryFor, type Participant, type Reads, type Step } from './step.ts';
import type { Remark } from './timeline.ts';
import { Watches } from './watches.ts';

export interface AllowedFault extends Omit<Fault, 'clients'> {
  /** Any, if absent. */
  readonly clients?: readonly string[];
}

export interface ExecutionSettings {
  readonly faults: readonly AllowedFault[];
  readonly rounds: number;
  readonly maxSteps: number;
}

export interface ExecutionEnding extends Ending {
  /** It has stopped, and its log is whole. */
  readonly host: Host;
  readonly remarks: readonly Remark[];
}

/** What is left to do after this many is done during the race. */
const MAX_STARTING_WRITES = 10_000;

const repeatKey = ({ client, action }: Step) => `${client} ${action}`;

export class Execution {
  readonly host: Host;
  readonly watches = new Watches();
  readonly requests: Requests;
  readonly participants: Participant[];
  readonly history: Decision[] = [];
  readonly doubts = new Set<string>();
  failure: Failure | undefined;
  /** The client whose step is being taken, or was last. */
  mover = '';
  readonly #settings: ExecutionSettings;
  readonly #choose: Choose;
  readonly #remarks: Remark[] = [];
  readonly #faultsLeft: number[];
  readonly #repeats = new Map<string, number>();
  #touchedEverything = false;

  constructor(host: Host, settings: ExecutionSettings, choose: Choose) {
    this.host = host;
    this.requests = new Requests(host, this.watches);
    this.participants = [this.requests, this.watches, controllerSteps(host)];
    this.#settings = settings;
    this.#choose = choose;
    this.#faultsLeft = settings.faults.map(({ times }) => times);
  }

  /** Lets the controllers finish with what is stored. The race, and its log, begin from there. */
  async bringToRest(): Promise<void> {
    const { controllers, log, engine } = this.host;
    for (let writes = 0; writes < MAX_STARTING_WRITES && (await controllers.step());) writes++;
    log.startFrom(engine.cluster);
  }

  /** Only the first failure counts. */
  fail(failure: Failure): void {
    this.failure ??= failure;
  }

  /** Says that the present step did more than its reads and writes show, so no order may be skipped on its account. */
  touchEverything(): void {
    this.#touchedEverything = true;
  }

  remark(client: string, text: string): void {
    this.#remarks.push({ client, text, after: this.host.log.count });
  }

  /** Faults aside. None means that everything is at rest. */
  get steps(): Step[] {
    return this.participants.flatMap((participant) => participant.steps());
  }

  /** Takes one of the steps, or a fault, and waits until the code has done all that follows from it. */
  async advance(steps: readonly Step[], untilQuiet: () => Promise<void>): Promise<void> {
    if (this.history.length >= this.#settings.maxSteps) return this.fail(this.#endless());
    const options = [...this.#leastDisturbingFirst(this.#fair(steps)), ...this.#faultSteps()];
    const chosen = this.#choose(options, this.history) as Step;
    const { revision } = this.host.engine.cluster;
    this.mover = chosen.client;
    this.#touchedEverything = false;
    if (chosen.mayRepeat) this.#repeats.set(repeatKey(chosen), this.#repeatsOf(chosen) + 1);
    if (chosen.text) this.remark(chosen.client, chosen.text);
    const reads = await chosen.take();
    await untilQuiet();
    // A search keeps its decisions, which must not keep this cluster alive.
    const plain = options.map(({ client, entry, action, body, isFault }) => ({ client, entry, action, body, isFault }));
    const footprint = this.#wokeAnother(chosen, steps) ? EVERYTHING : this.#footprintOf(reads, revision);
    this.history.push({ options: plain, chosen: plain[options.indexOf(chosen)]!, footprint });
  }

  end(): ExecutionEnding {
    const { host, history, failure } = this;
    host.lifetime.end();
    return { host, history, failure, doubts: [...this.doubts], remarks: this.#remarks };
  }

  #repeatsOf(step: Step): number {
    return step.mayRepeat ? (this.#repeats.get(repeatKey(step)) ?? 0) : 0;
  }

  /** A loop that has had its rounds stands back, so that no order starves the client that it is waiting for. */
  #fair(steps: readonly Step[]): readonly Step[] {
    const { rounds } = this.#settings;
    const eager = steps.filter((step) => this.#repeatsOf(step) < rounds);
    const [patient] = steps
      .filter((step) => !eager.includes(step))
      .sort((a, b) => this.#repeatsOf(a) - this.#repeatsOf(b));
    if (!patient || steps.length === 1) return steps;
    this.doubts.add(
      `After ${counted(rounds, 'round')} of ${patient.action}, ${patient.client} moved only when nobody else could. \`rounds\` sets that bound.`,
    );
    return eager.length > 0 ? eager : [patient];
  }

  /** The last client goes on if it can. The others are in the order of their names, however their requests arrived. */
  #leastDisturbingFirst(steps: readonly Step[]): Step[] {
    const rank = ({ client }: Step) => (client === this.mover ? '' : client);
    return steps.toSorted((a, b) => (rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))));
  }

  #compaction(): Step[] {
    const { engine } = this.host;
    const { history, revision } = engine.cluster;
    if (history.compacted >= revision) return [];
    const [entry, text] = [entryFor(SERVER, 'compaction'), `compacts its history up to version ${revision}`];
    return [{ client: SERVER, entry, action: 'compaction', text, take: () => engine.update(compact) }];
  }

  #waysToStrike(fault: Fault): Step[] {
    if (fault.kind === 'compaction') return this.#compaction();
    return faultKindsOf(fault).flatMap((kind) => this.participants.flatMap((one) => one.faults?.(kind, fault) ?? []));
  }

  #faultSteps(): Step[] {
    const byEntry = new Map<string, Step>();
    for (const [index, fault] of this.#settings.faults.entries()) {
      const { clients } = fault;
      if (this.#faultsLeft[index] === 0) continue;
      for (const step of this.#waysToStrike({ clients: [], ...fault })) {
        if (byEntry.has(step.entry) || (clients && step.client !== SERVER && !clients.includes(step.client))) continue;
        const take = async () => {
          this.#faultsLeft[index]!--;
          await step.take();
        };
        byEntry.set(step.entry, { ...step, isFault: true, take });
      }
    }
    return [...byEntry.values()].sort((a, b) => (a.entry < b.entry ? -1 : 1));
  }

  /** Another client has a new request or timer, so the two share something besides the cluster, such as a lock. */
  #wokeAnother({ client }: Step, before: readonly Step[]): boolean {
    const others = (steps: readonly Step[]) =>
      steps.flatMap((step) => (step.mayRepeat && step.client !== client ? repeatKey(step) : [])).join();
    return others(before) !== others(this.steps);
  }

  #footprintOf(reads: Reads, revision: number): Footprint {
    if (!reads || this.#touchedEverything) return EVERYTHING;
    const written = changesAfter(this.host.engine.cluster.history, revision).map(({ ref }) => ref);
    return written.some(governsOthers) ? EVERYTHING : { reads, writes: written.map(keyOf) };
  }

  #endless(): Failure {
    const recent = new Set(this.history.slice(-20).map(({ chosen }) => `${chosen.client}'s ${chosen.action}`));
    const message = `It never comes to rest. After ${counted(this.history.length, 'step')}, it is still going with ${[...recent].slice(0, 4).join(', ')}.`;
    return { kind: 'hang', message, origin: 'endless', isSlow: true };
  }
}
