// What a run is judged by: the scenario's checks, the clients that never finished, and whatever is left running.
import { printJson } from '../../json/text.ts';
import { StepError } from '../../text/error.ts';
import { shorten } from '../../text/wording.ts';
import type { Leak } from '../../trace/trace.ts';
import { comparedPart, evaluate, holds } from '../expression/evaluate.ts';
import type { Check } from '../format/scenario.ts';
import { isOutOfRounds } from './choices.ts';
import { type CompiledClient, instructionOf, type Machine } from './machine.ts';
import { checkScope } from './scope.ts';
import type { Turn } from './turn.ts';
import { type ClientState, itemAt, withMember, type World } from './world.ts';

/** Nothing if it holds. A check that cannot be evaluated fails. */
function failureOf(machine: Machine, world: World, { expression }: Check): { detail?: string } | undefined {
  const scope = checkScope(machine, world);
  try {
    if (holds(expression, scope)) return undefined;
    const part = comparedPart(expression);
    return { detail: part && `${shorten(part, 100)} is ${shorten(printJson(evaluate(part, scope)), 100)}` };
  } catch (error) {
    if (error instanceof StepError) return { detail: error.message };
    throw error;
  }
}

function test(turn: Turn, isDue: (check: Check) => boolean): void {
  turn.machine.scenario.checks.forEach((check, index) => {
    const failure = isDue(check) && !turn.world.failed.includes(index) && failureOf(turn.machine, turn.world, check);
    if (!failure) return;
    turn.failures.set(index, failure.detail);
    turn.change({ failed: withMember(turn.world.failed, index) });
  });
}

export const testAlways = (turn: Turn) => test(turn, ({ when }) => when === 'always');

function whyUnfinished(machine: Machine, client: CompiledClient, state: ClientState): string | undefined {
  if (client.script?.background) return undefined;
  if (isOutOfRounds(machine, client, state)) {
    return `is still ${state.queue ? 'reconciling the same object' : 'looping'} after ${2 * machine.scenario.rounds} rounds`;
  }
  const { operation } = instructionOf(client, state);
  return state.phase === 'running' && operation.kind === 'await'
    ? `waits for ever for \`${operation.condition}\``
    : undefined;
}

export function judgeEnd(turn: Turn): void {
  test(turn, () => true);
  turn.world.states.forEach((state, id) => {
    const client = turn.client(id);
    const why = whyUnfinished(turn.machine, client, state);
    if (why) turn.find('never-ends', id, `${client.name} ${why}.`);
  });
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

export function leaksOf({ clients, scenario }: Machine, { states, cluster }: World): Leak[] {
  return clients.flatMap((client, id) =>
    leftoversOf(client, itemAt(states, id), cluster.lock).map(({ kind, message, step }) => {
      const { name, script } = client;
      const spellings = [name, script?.family ?? name].flatMap((owner) => [owner, `${owner}:${kind}`]);
      const allowed = spellings.some((spelling) => scenario.allowedLeaks.includes(spelling));
      return { id: `${name}:${kind}`, kind, client: name, message: `${name}'s ${message}.`, step, allowed };
    }),
  );
}
