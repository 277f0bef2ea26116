// The engine. A run is a pure function of a scenario and an order, and its parts fit like this:
//
// - `machine.ts` holds what never changes: each client's steps, compiled to a flat program by `program.ts`.
// - `world.ts` is everything that does change: the cluster, and how far each client has got. It is immutable.
// - `choices.ts` lists the moves that can come next in a world. A move is anything that others could observe or come
//   between: one server step of a request, the arrival of an event, the end of a pause, a signal, a fault.
// - `move.ts` makes one, building the next world in a `Turn`. The client then does what nobody can observe, such as
//   conditions and variables (`local-steps.ts`), and the `always` checks are tested (`checks.ts`).
// - This file picks one choice at a time, as the order's entries say (`entries.ts`), and records a trace.
//   `../explore` takes every choice instead, and records nothing.
import type { ClusterState } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted } from '../../text/wording.ts';
import { CommandRecorder } from '../../trace/commands.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import { Recorder } from '../../trace/recorder.ts';
import {
  type CheckResult,
  type Finding,
  type Lane,
  type Notice,
  SERVER,
  type Trace,
  verdictOf,
} from '../../trace/trace.ts';
import type { Check, Scenario } from '../format/scenario.ts';
import { judgeEnd, leaksOf, type Repetition } from './checks.ts';
import { type Choice, choicesOf, clientName, isAtEnd, isOutOfRounds } from './choices.ts';
import { choiceFor, compactOrder, entryOf, parseEntry, stopsAt, whySkipped } from './entries.ts';
import { createMachine, instructionOf, type Machine, SERVER_ID } from './machine.ts';
import { move, startRun } from './move.ts';
import { atRandom, type Picker, roundRobin } from './pick.ts';
import { fightsIn, movesOfOneTurn, taskOf, Visits } from './repetition.ts';
import { counterOf } from './scope.ts';
import { lagOf } from './streams.ts';
import { Turn } from './turn.ts';
import { WorldKeys } from './world-keys.ts';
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
  private readonly commands = new CommandRecorder();
  private readonly notices: Notice[] = [];
  private readonly findings: Finding[] = [];
  private readonly failures = new Map<number, Pick<CheckResult, 'move' | 'detail'>>();
  private world: World;
  private choices: readonly Choice[];
  private last = SERVER_ID;
  /** Absent if no world can come twice. */
  private readonly keys: WorldKeys | undefined;
  private readonly visits = new Visits();

  constructor(scenario: Scenario, maxMoves: number) {
    this.machine = createMachine(scenario);
    this.keys = this.machine.distinctions.rounds ? undefined : new WorldKeys(this.machine);
    this.maxMoves = maxMoves;
    this.recorder = new Recorder(this.machine.start);
    for (const warning of scenario.warnings) this.notices.push({ ...warning, level: 'info', move: 0 });
    this.world = this.absorb(startRun(this.machine));
    this.choices = choicesOf(this.machine, this.world);
  }

  get moveCount(): number {
    return this.recorder.moves.length;
  }

  private get isOverLimit(): boolean {
    return this.recorder.moves.length >= LIMITS.moves || this.machine.meter.spent > LIMITS.runCost;
  }

  private get mayMove(): boolean {
    return this.recorder.moves.length < this.maxMoves && !this.isOverLimit;
  }

  /** The move since which the run has gone round in a way that need never end. */
  private get loopStart(): number | undefined {
    return this.keys && !isAtEnd(this.choices) ? this.visits.loopStart(this.keys.of(this.world).key) : undefined;
  }

  private tell(level: Notice['level'], message: string): void {
    this.notices.push({ level, message: message.trim(), move: this.recorder.moves.length });
  }

  private absorb({ notices, findings, failures, commands, world }: Turn, request?: number): World {
    const move = this.recorder.moves.length;
    for (const notice of notices) this.notices.push({ ...notice, move });
    for (const news of commands) this.commands.record(news, move - 1);
    for (const finding of findings) this.findings.push({ ...finding, request });
    for (const [index, detail] of failures) this.failures.set(index, { move, detail });
    return world;
  }

  private make(choice: Choice): MoveEffect {
    const { machine } = this;
    const [client, state] = [machine.clients[choice.id], this.world.states[choice.id]];
    if (this.keys) {
      const waiting = this.choices.map((other) => taskOf(machine, other));
      this.visits.add(this.keys.of(this.world).key, { waiting, taken: taskOf(machine, choice) });
    }
    const turn = new Turn(machine, this.world);
    const effect = move(turn, choice);
    const { now, lock } = turn.world.cluster;
    const lag = lagOf(machine, turn.world);
    machine.meter.spent += 2 * lag.length;
    const request = this.recorder.record(effect, {
      lane: clientName(machine, choice.id),
      entry: entryOf(machine, choice, this.choices, effect),
      now,
      lock,
      lag,
      ...(client?.script &&
        state && { step: instructionOf(client, state).operation.path, attempt: counterOf(client, state, 'attempt') }),
    });
    if (effect.kind !== 'deliver' && choice.id !== SERVER_ID) this.last = choice.id;
    this.world = this.absorb(turn, request);
    this.choices = choicesOf(machine, this.world);
    return effect;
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
    while (!isAtEnd(this.choices) && this.mayMove && this.loopStart === undefined) {
      const isInFlight = this.world.states[this.last]?.flight;
      const going =
        whole && isInFlight ? this.choices.find(({ id, kind }) => id === this.last && kind === 'step') : undefined;
      const choice = going ?? pick(this.choices, this.last);
      if (choice) this.make(choice);
    }
  }

  private lanes(): Lane[] {
    const { clients, scenario } = this.machine;
    const lanes = clients.map(({ name, script }): Lane => ({ name, kind: script ? 'client' : 'controller' }));
    return scenario.faults.some(({ kind }) => kind === 'compaction')
      ? [...lanes, { name: SERVER, kind: 'server' }]
      : lanes;
  }

  private repetitionSince(loopStart: number | undefined): Repetition | undefined {
    if (loopStart === undefined) return undefined;
    const { machine } = this;
    const loop = this.recorder.moves.slice(loopStart);
    return {
      ids: [...machine.clients.keys()].filter((id) => loop.some(({ lane }) => lane === clientName(machine, id))),
      storesChanges: loop.some(({ changes }) => changes.length > 0),
    };
  }

  /** Gives a test of which checks could be decided. */
  private judge(loopStart: number | undefined): (check: Check) => boolean {
    const { machine } = this;
    const { moves, requests } = this.recorder;
    const loop = loopStart === undefined ? undefined : moves.slice(loopStart);

    // In a turn that repeats, one undoing is a fight. In a run that was only cut off, it takes a few to tell.
    const isUnending = loop ?? machine.clients.some((_, id) => isOutOfRounds(machine, this.world, id));
    const fights = isUnending ? fightsIn(loop ?? moves, requests, loop ? 1 : 3) : [];
    const turn = new Turn(machine, this.world);
    const isDecided = judgeEnd(turn, this.repetitionSince(loopStart), fights.length > 0);
    this.findings.push(...fights);
    this.absorb(turn);
    if (loop)
      this.tell('info', 'The run is back where it has been, and can go round in this way for ever. One turn is shown.');
    return isDecided;
  }

  result(isStopped: boolean): Run {
    const { machine, recorder, loopStart } = this;
    const choices = loopStart === undefined ? this.choices : [];
    const finished = isAtEnd(choices);
    const isCutShort = !finished && this.isOverLimit;
    const isDecided = finished ? this.judge(loopStart) : () => false;
    if (isCutShort) {
      const message = `The run is cut short after ${recorder.moves.length} moves: it is past the limit on moves or on work.`;
      this.tell('error', message);
      machine.coverage.note('limit', message);
    }
    const doubts = machine.coverage.doubts(finished ? 'one-order' : 'part');
    const verdict = verdictOf(this.failures.size > 0, doubts);
    const checks = machine.scenario.checks.map((check, index): CheckResult => {
      const { name, when, expression } = check;
      const failure = this.failures.get(index);
      return { name, when, expression, result: failure ? 'fails' : isDecided(check) ? 'holds' : 'pending', ...failure };
    });
    const trace: Trace = {
      lanes: this.lanes(),
      objects: recorder.tracedObjects,
      moves: recorder.moves,
      requests: recorder.requests,
      ...(this.commands.commands.length > 0 && { commands: this.commands.commands }),
      order: compactOrder(recorder.moves.map(({ entry }) => entry)),
      notices: this.notices,
      checks,
      findings: this.findings,
      verdict: verdict === 'holds' && !finished ? 'not-proved' : verdict,
      doubts,
      leaks: finished || isCutShort || isStopped ? leaksOf(machine, this.world, this.repetitionSince(loopStart)) : [],
      finished,
      next: choices.map((choice) => entryOf(machine, choice, choices)),
    };
    return { trace, cluster: this.world.cluster };
  }
}

function runOrder(
  scenario: Scenario,
  { order, seed, moves = Infinity, stop = false }: RunOptions,
): Run & { ordered: number } {
  const runner = new Runner(scenario, moves);
  for (const entry of (order ?? (seed === undefined ? scenario.order : [])).slice(0, LIMITS.moves))
    runner.follow(entry);
  const ordered = runner.moveCount;
  if (!stop) runner.finish(seed === undefined ? roundRobin : atRandom(seed), seed === undefined);
  return { ...runner.result(stop), ordered };
}

/** A fight that went on until the default rounds cut it off: its first turn, with the verdict of the whole. */
function firstTurnOf(whole: Trace, { trace, cluster }: Run): Run {
  const { verdict, doubts, leaks } = whole;
  const checks = whole.checks.map((check) => ({
    ...check,
    move: check.move && Math.min(check.move, trace.moves.length),
  }));
  const message = `They go on in this way for ${counted(whole.moves.length - trace.moves.length, 'more move')}, until their rounds are used up. One turn is shown.`;
  const findings = [
    ...trace.findings,
    ...fightsIn(trace.moves, trace.requests, 1),
    ...whole.findings.filter(({ kind }) => kind === 'never-ends'),
  ];
  const notices = [...trace.notices, { level: 'info' as const, message, move: trace.moves.length }];
  return { cluster, trace: { ...trace, checks, verdict, doubts, leaks, findings, notices, finished: true, next: [] } };
}

/**
 * Runs one order. A step that cannot be carried out, or an entry that cannot move, becomes a notice in the trace.
 *
 * @example
 * const { trace } = runScenario(scenario, { order: ['alice', 'bob', 'bob', 'alice'] });
 */
export function runScenario(scenario: Scenario, options: RunOptions = {}): Run {
  const { trace, cluster, ordered } = runOrder(scenario, options);
  const turn = movesOfOneTurn(trace);
  const failures = trace.checks.map(({ when, move = 0 }) => (when === 'always' ? move : 0));
  const moves = Math.max(turn, ordered, ...failures);
  return moves < trace.moves.length
    ? firstTurnOf(trace, runOrder(scenario, { ...options, moves }))
    : { trace, cluster };
}
