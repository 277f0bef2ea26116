// A run is a pure function of a scenario and an order.
import type { ClusterState } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import { Recorder } from '../../trace/recorder.ts';
import { type CheckResult, type Finding, type Lane, type Notice, SERVER, type Trace } from '../../trace/trace.ts';
import type { Scenario } from '../format/scenario.ts';
import { type Choice, choicesOf, laneName, SERVER_LANE } from './choices.ts';
import { conclude, leaksOf } from './ending.ts';
import { choiceFor, compactOrder, entryOf, parseEntry, stopsAt, whySkipped } from './entries.ts';
import { createMachine, instructionOf, type Machine } from './machine.ts';
import { begin, move } from './move.ts';
import { atRandom, type Picker, roundRobin } from './pick.ts';
import { counterOf } from './scope.ts';
import { lagOf } from './streams.ts';
import { Turn } from './turn.ts';
import type { World } from './world.ts';

export interface RunOptions {
  /** By default the scenario's own, unless there is a `seed`. */
  readonly order?: readonly string[];
  /** After the order, take single steps at random instead of round-robin. */
  readonly seed?: number;
  /** Pause after this many moves. */
  readonly moves?: number;
  /** Stop when the order ends, and report what is still alive as leaks. */
  readonly stop?: boolean;
}

export interface Run {
  readonly trace: Trace;
  /** After the last move. */
  readonly cluster: ClusterState;
}

const MAX_SKIP_NOTICES = 100;

class Runner {
  private readonly machine: Machine;
  private readonly maxMoves: number;
  private readonly recorder: Recorder;
  private readonly notices: Notice[] = [];
  private readonly findings: Finding[] = [];
  private readonly failures = new Map<number, Pick<CheckResult, 'move' | 'detail'>>();
  private world: World;
  private choices: readonly Choice[];
  private last = SERVER_LANE;

  constructor(scenario: Scenario, maxMoves: number) {
    this.machine = createMachine(scenario);
    this.maxMoves = maxMoves;
    this.recorder = new Recorder(this.machine.start);
    this.world = this.absorb(begin(this.machine));
    this.choices = choicesOf(this.machine, this.world);
  }

  private get isOverLimit(): boolean {
    return this.recorder.moves.length >= LIMITS.moves || this.machine.meter.spent > LIMITS.runCost;
  }

  private get mayMove(): boolean {
    return this.recorder.moves.length < this.maxMoves && !this.isOverLimit;
  }

  private tell(level: Notice['level'], message: string): void {
    this.notices.push({ level, message: message.trim(), move: this.recorder.moves.length });
  }

  private absorb({ notices, findings, failures, world }: Turn, request?: number): World {
    const move = this.recorder.moves.length;
    for (const notice of notices) this.notices.push({ ...notice, move });
    for (const finding of findings) this.findings.push({ ...finding, request });
    for (const [index, detail] of failures) this.failures.set(index, { move, detail });
    return world;
  }

  private make(choice: Choice): MoveEffect {
    const { machine } = this;
    const [role, actor] = [machine.roles[choice.lane], this.world.actors[choice.lane]];
    const turn = new Turn(machine, this.world);
    const happening = move(turn, choice);
    const { now, lock } = turn.world.cluster;
    const lag = lagOf(machine, turn.world);
    machine.meter.spent += 2 * lag.length;
    const request = this.recorder.record(happening, {
      lane: laneName(machine, choice.lane),
      entry: entryOf(machine, choice, this.choices, happening),
      now,
      lock,
      lag,
      ...(role?.client &&
        actor && { step: instructionOf(role, actor).operation.path, attempt: counterOf(role, actor, 'attempt') }),
    });
    if (happening.kind !== 'deliver' && choice.lane !== SERVER_LANE) this.last = choice.lane;
    this.world = this.absorb(turn, request);
    this.choices = choicesOf(machine, this.world);
    return happening;
  }

  follow(text: string): void {
    const entry = parseEntry(text);
    for (let isFirst = true; this.mayMove; isFirst = false) {
      const choice = choiceFor(this.machine, this.choices, entry);
      if (!choice) {
        if (this.notices.length >= MAX_SKIP_NOTICES) return;
        const why = whySkipped(this.machine, this.world, entry);
        return this.tell(
          'info',
          `The order's entry \`${text}\` ${isFirst ? 'is skipped' : 'is left unfinished'}: ${why}`,
        );
      }
      const { sent, response, kind } = this.make(choice);
      if (!sent || response || stopsAt(entry, kind)) return;
    }
  }

  /** `whole` takes each request to its end. */
  finish(pick: Picker, whole: boolean): void {
    while (this.choices.length > 0 && this.mayMove) {
      const isInFlight = this.world.actors[this.last]?.flight;
      const going =
        whole && isInFlight ? this.choices.find(({ lane, kind }) => lane === this.last && kind === 'step') : undefined;
      const choice = going ?? pick(this.choices, this.last);
      if (choice) this.make(choice);
    }
  }

  private lanes(): Lane[] {
    const { roles, scenario } = this.machine;
    const lanes = roles.map(({ name, client }): Lane => ({ name, kind: client ? 'client' : 'controller' }));
    return scenario.faults.some(({ kind }) => kind === 'compaction')
      ? [...lanes, { name: SERVER, kind: 'server' }]
      : lanes;
  }

  result(isStopped: boolean): Run {
    const { machine, recorder, choices } = this;
    const finished = choices.length === 0;
    const isCutShort = !finished && this.isOverLimit;
    if (finished) {
      const turn = new Turn(machine, this.world);
      conclude(turn);
      this.absorb(turn);
    }
    if (isCutShort)
      this.tell(
        'error',
        `The run is cut short after ${recorder.moves.length} moves: it is past the limit on moves or on work.`,
      );
    const checks = machine.scenario.checks.map(({ name, when, expression }, index): CheckResult => {
      const failure = this.failures.get(index);
      return { name, when, expression, result: failure ? 'fails' : finished ? 'holds' : 'pending', ...failure };
    });
    const trace: Trace = {
      lanes: this.lanes(),
      objects: recorder.tracedObjects,
      moves: recorder.moves,
      requests: recorder.requests,
      order: compactOrder(recorder.moves.map(({ entry }) => entry)),
      notices: this.notices,
      checks,
      findings: this.findings,
      leaks: finished || isCutShort || isStopped ? leaksOf(machine, this.world) : [],
      finished,
      next: choices.map((choice) => entryOf(machine, choice, choices)),
    };
    return { trace, cluster: this.world.cluster };
  }
}

/**
 * Runs one order. A step that cannot be carried out, or an entry that cannot move, becomes a notice in the trace.
 *
 * @example
 * const { trace } = runScenario(scenario, { order: ['alice', 'bob', 'bob', 'alice'] });
 */
export function runScenario(scenario: Scenario, { order, seed, moves = Infinity, stop = false }: RunOptions = {}): Run {
  const runner = new Runner(scenario, moves);
  for (const entry of (order ?? (seed === undefined ? scenario.order : [])).slice(0, LIMITS.moves))
    runner.follow(entry);
  if (!stop) runner.finish(seed === undefined ? roundRobin : atRandom(seed), seed === undefined);
  return runner.result(stop);
}
