// A scenario's own clients and checks, beside real programs. They run on the scenario engine, whose world is given
// the host's cluster before each move and hands it back after.
import { atTime, changesAfter } from '../../apiserver/index.ts';
import type { Scenario } from '../../scenario/format/scenario.ts';
import { judgeEnd } from '../../scenario/run/checks.ts';
import { type Choice, choicesOf, clientName, isTimer } from '../../scenario/run/choices.ts';
import { entryOf } from '../../scenario/run/entries.ts';
import { createMachine, type Machine } from '../../scenario/run/machine.ts';
import { absorbChanges, move, startRun } from '../../scenario/run/move.ts';
import { compactHistory } from '../../scenario/run/streams.ts';
import { Turn } from '../../scenario/run/turn.ts';
import type { World } from '../../scenario/run/world.ts';
import { doubtText } from '../../trace/explain/timeline-text.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { FaultKind } from '../../trace/trace.ts';
import type { Execution } from '../execution/execution.ts';
import type { Participant, Step } from '../execution/step.ts';

export class ScriptedClients implements Participant {
  readonly #execution: Execution;
  readonly #machine: Machine;
  #world: World;

  constructor(execution: Execution, scenario: Scenario) {
    this.#execution = execution;
    const machine = createMachine(scenario);
    // The built-in controllers are the host's.
    const clients = machine.clients.filter(({ script }) => script);
    this.#machine = { ...machine, clients, start: this.#present };
    this.#world = this.#absorb(startRun(this.#machine));
  }

  /** Tells the clients and the `always` checks what others have stored since. */
  catchUp(): void {
    const [before, cluster] = [this.#world.cluster, this.#present];
    const turn = new Turn(this.#machine, { ...this.#world, cluster });
    if (cluster.history.compacted >= cluster.revision && before.history.compacted < cluster.revision)
      compactHistory(turn);
    absorbChanges(turn, changesAfter(cluster.history, before.revision));
    this.#world = this.#absorb(turn);
  }

  steps(): Step[] {
    return this.#stepsFor((choice) => choice.kind !== 'fault');
  }

  faults(kind: FaultKind): Step[] {
    return this.#stepsFor((choice) => choice.kind === 'fault' && choice.fault === kind);
  }

  /** Tests the `finally` checks. */
  conclude(): void {
    const turn = new Turn(this.#machine, this.#world);
    judgeEnd(turn);
    this.#absorb(turn);
    for (const doubt of this.#machine.coverage.doubts('one-order')) this.#execution.doubts.add(doubtText(doubt));
  }

  get #present() {
    const { engine } = this.#execution.host;
    return atTime(engine.cluster, engine.now);
  }

  #stepsFor(isWanted: (choice: Choice) => boolean): Step[] {
    const choices = choicesOf(this.#machine, this.#world);
    return choices.filter(isWanted).map((choice) => ({
      client: clientName(this.#machine, choice.id),
      entry: entryOf(this.#machine, choice, choices),
      action: `its next ${choice.kind}`,
      take: () => this.#take(choice),
    }));
  }

  #take(choice: Choice): void {
    const { engine } = this.#execution.host;
    if (isTimer(choice) && 'deadline' in choice) engine.advanceClock(Math.max(0, choice.deadline - engine.now));
    const turn = new Turn(this.#machine, { ...this.#world, cluster: this.#present });
    const effects = [move(turn, choice)];
    // Nobody can come between the steps of a write that holds the lock.
    while (turn.world.cluster.lock !== undefined) effects.push(move(turn, choice));
    engine.update(() => turn.world.cluster);
    this.#world = this.#absorb(turn);
    for (const effect of effects) this.#record(clientName(this.#machine, choice.id), effect);
  }

  #record(client: string, { kind, sent, response, changes = [], fault, text }: MoveEffect): void {
    const { log, engine } = this.#execution.host;
    if (text) return this.#execution.remark(client, text);
    if (!sent || !response) return;
    if (kind === 'cache')
      return this.#execution.remark(client, `${sent.verb} ${sent.label} → ${response.status}, from its cache`);
    const struck = fault && (kind === 'fault' ? 'injected' : 'lost-response');
    log.record({ client, request: sent.request, response, changes, fault: struck, now: engine.now }, engine.cluster);
  }

  #absorb({ failures, world }: Turn): World {
    for (const [index, detail] of failures) {
      const message = `The check “${this.#machine.scenario.checks[index]?.name}” fails${detail ? `: ${detail}` : ''}`;
      this.#execution.fail({ kind: 'assertion', message, origin: `check ${index}` });
    }
    return world;
  }
}
