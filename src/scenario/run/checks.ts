// What a run is judged by: the scenario's checks, the clients that never finished, and whatever is left running.
import { printJson } from '../../json/text.ts';
import { StepError } from '../../text/error.ts';
import { listed, shorten } from '../../text/wording.ts';
import type { Leak } from '../../trace/trace.ts';
import { comparedPart, compile, evaluate, holds } from '../expression/evaluate.ts';
import type { Check } from '../format/scenario.ts';
import { isOutOfRounds } from './choices.ts';
import { isCommandWaiting } from './command-move.ts';
import { type CompiledClient, instructionOf, type Machine } from './machine.ts';
import { isOpenEnded } from './program.ts';
import { checkScope } from './scope.ts';
import type { Turn } from './turn.ts';
import { type ClientState, itemAt, withMember, type World } from './world.ts';

/** Nothing if it holds. A check that cannot be evaluated fails. */
function failureOf({ machine, world }: Turn, check: Check, settled: boolean): { detail?: string } | undefined {
  const { expression } = check;
  const scope = checkScope(machine, world, check, settled);
  try {
    if (holds(expression, scope)) return undefined;
    const part = comparedPart(expression);
    return { detail: part && `${shorten(part, 100)} is ${shorten(printJson(evaluate(part, scope)), 100)}` };
  } catch (error) {
    if (error instanceof StepError) return { detail: error.message };
    throw error;
  }
}

function test(turn: Turn, isDue: (check: Check) => boolean, settled = false): void {
  turn.machine.scenario.checks.forEach((check, index) => {
    const failure = isDue(check) && !turn.world.failed.includes(index) && failureOf(turn, check, settled);
    if (!failure) return;
    turn.failures.set(index, failure.detail);
    turn.change({ failed: withMember(turn.world.failed, index) });
  });
}

export const testAlways = (turn: Turn) => test(turn, ({ when }) => when === 'always');

/** The end of a run that has come back to where it was, and would go round in the same way for ever. */
export interface Repetition {
  /** The clients that move in each turn of it. */
  readonly ids: readonly number[];
  readonly storesChanges: boolean;
}

function noteCut(turn: Turn, id: number): void {
  const { scenario, coverage } = turn.machine;
  const client = turn.client(id);
  const { name, script } = client;
  const activity = script?.reconcile ? 'reconciling the same object' : 'looping';
  const message = `${name} is still ${activity} after ${2 * scenario.rounds} rounds`;
  turn.find('never-ends', id, `${message}.`);
  if (scenario.stated.rounds) return;
  const loop = instructionOf(client, turn.state(id)).blocks.findLast(isOpenEnded);
  const advice = 'Let it end sooner, or set `rounds` to say how far it should be followed.';
  coverage.note(
    'rounds',
    `${message}, where the default cuts it off. ${advice}`,
    loop?.step.path ?? ['clients', script?.family ?? name],
  );
}

/** A reconciler that keeps looking, and finds nothing to change, is at rest. Any other endless loop leaves a doubt. */
function noteRepetition(turn: Turn, { ids, storesChanges }: Repetition): void {
  const stuck = ids.map((id) => turn.client(id)).filter(({ script }) => storesChanges || !script?.reconcile);
  const [first] = stuck;
  if (!first) return;
  const names = listed(stuck.map(({ name }) => name).sort());
  const message = storesChanges
    ? `The cluster never settles: ${names} can go on for ever, so there is no end to judge. Give each field one writer, which writes only when something differs. Or set \`rounds\` to judge a part of the run.`
    : `${names} can loop for ever, and so never get to the end. If that is meant, set \`background: true\` or \`rounds\`.`;
  turn.machine.coverage.note(
    'never-settles',
    message,
    storesChanges ? undefined : ['clients', first.script?.family ?? first.name],
  );
}

/** Reports the clients that never end, and tests the checks. Gives a test of which checks could be decided. */
export function judgeEnd(turn: Turn, repetition?: Repetition, isFight = false): (check: Check) => boolean {
  const { machine, world } = turn;
  if (repetition) noteRepetition(turn, repetition);
  let isCut = false;
  let settled = !repetition?.storesChanges;
  for (const [id, state] of world.states.entries()) {
    const client = turn.client(id);
    const { operation } = instructionOf(client, state);
    if (client.script?.background) settled &&= !(state.queue && isOutOfRounds(machine, world, id));
    else if (repetition?.ids.includes(id)) {
      const result = repetition.storesChanges ? 'and the cluster never settles' : 'changing nothing';
      turn.find('never-ends', id, `${client.name} goes round for ever, ${result}.`);
    } else if (isOutOfRounds(machine, world, id)) {
      isCut = true;
      noteCut(turn, id);
    } else if (state.phase === 'running' && operation.kind === 'await')
      turn.find('never-ends', id, `${client.name} waits for ever for \`${operation.condition}\`.`);
    else if (operation.kind === 'kubectl' && isCommandWaiting(state))
      turn.find('never-ends', id, `${client.name} waits for ever in \`kubectl ${operation.line}\`.`);
  }
  // A run that a default has cut off has no end to judge. Of a fight, or a run that writes for ever, we know only that it has not settled.
  function isDecided({ when, expression }: Check): boolean {
    if (when === 'always') return true;
    if (!repetition?.storesChanges && (!isCut || machine.scenario.stated.rounds)) return true;
    return (!!repetition || isFight) && compile(expression).references.some(([name]) => name === 'settled');
  }
  test(turn, isDecided, settled && !isCut);
  return isDecided;
}

type Leftover = Pick<Leak, 'kind' | 'message' | 'step'>;

function leftoversOf(client: CompiledClient, state: ClientState, lock: string | undefined): Leftover[] {
  const leftovers = state.watches.map(({ name, at }): Leftover => {
    return { kind: 'watch', message: `watch ${name} is still open`, step: itemAt(client.program, at).operation.path };
  });
  const { operation, blocks } = instructionOf(client, state);
  const add = (kind: Leak['kind'], message: string, step = operation.path) => leftovers.push({ kind, message, step });
  const loop = blocks.find(({ step }) => step.kind === 'loop');
  if (state.flight) add('request', `${state.flight.sent.verb} of ${state.flight.sent.label} is still in flight`);
  if (lock === client.name) add('lock', 'request still holds the write lock');
  if (operation.kind === 'pause' && operation.block.step.kind === 'retry') add('backoff', 'retry is still backing off');
  else if (loop) add('loop', 'loop is still running', loop.step.path);
  else if (state.deadline !== undefined) add('timer', 'wait is still running');
  else if (state.queue?.later.length) add('timer', 'requeue is still to come');
  else if (state.queue?.ready.length) add('loop', 'reconcile loop still has work');
  return leftovers;
}

export function leaksOf({ clients, scenario }: Machine, { states, cluster }: World, repetition?: Repetition): Leak[] {
  function leftovers(client: CompiledClient, id: number): Leftover[] {
    // Wherever in its turn such a reconciler is caught, what keeps it going is the same.
    const keepsLooking = client.script?.reconcile && repetition?.ids.includes(id) && !repetition.storesChanges;
    if (keepsLooking) return [{ kind: 'timer', message: 'requeue is still to come' }];
    return leftoversOf(client, itemAt(states, id), cluster.lock);
  }
  return clients.flatMap((client, id) =>
    leftovers(client, id).map(({ kind, message, step }) => {
      const { name, script } = client;
      const spellings = [name, script?.family ?? name].flatMap((owner) => [owner, `${owner}:${kind}`]);
      const allowed = spellings.some((spelling) => scenario.allowedLeaks.includes(spelling));
      return { id: `${name}:${kind}`, kind, client: name, message: `${name}'s ${message}.`, step, allowed };
    }),
  );
}
