// Who can move next. Runs and searches both choose from here, so every run is one of the orders that a search tries.
import { mustWait } from '../../apiserver/index.ts';
import { SERVER } from '../../trace/trace.ts';
import { isCommandWaiting } from './command-move.ts';
import { pendingWrite } from './controller-move.ts';
import { type FaultChoice, faultChoices, wakesReconciler } from './faults.ts';
import { instructionOf, type Machine, roundLimit, roundsFor, runsOf } from './machine.ts';
import { isOpenEnded } from './program.ts';
import { isSignalled } from './signals.ts';
import { readyStreams } from './streams.ts';
import { hasEnded, itemAt, type World } from './world.ts';

export type Choice =
  | FaultChoice
  | ({ readonly id: number } & (
      | { readonly kind: 'step' | 'signal' }
      | { readonly kind: 'timer' | 'requeue'; readonly deadline: number }
      | { readonly kind: 'deliver'; readonly stream: string }
    ));

export const clientName = ({ clients }: Machine, id: number) => clients[id]?.name ?? SERVER;

export const isTimer = (choice: Choice) => choice.kind === 'timer' || choice.kind === 'requeue';

function ownChoice(machine: Machine, world: World, id: number): Choice | undefined {
  const [client, state] = [itemAt(machine.clients, id), itemAt(world.states, id)];
  const step: Choice = { id, kind: 'step' };
  if (state.flight) return mustWait(world.cluster, state.flight.call) ? undefined : step;
  if (state.phase === 'panicking') return step;
  // A controller decides from what is stored, so it does not begin a write that would have to wait.
  if (client.controllers)
    return !hasEnded(state) && world.cluster.lock === undefined && pendingWrite(machine, world, id) ? step : undefined;
  if (state.phase !== 'running') return undefined;
  const { operation } = instructionOf(client, state);
  if ('block' in operation && isSignalled(world, operation.block)) return { id, kind: 'signal' };
  if (state.deadline !== undefined) return { id, kind: 'timer', deadline: state.deadline };
  return operation.kind === 'await' || operation.kind === 'gate' || isCommandWaiting(state) ? undefined : step;
}

/** The most rounds that any open-ended loop around the client has begun, its reconcile loop included. */
export function roundsOf({ clients }: Machine, { states }: World, id: number): number {
  const [client, state] = [itemAt(clients, id), itemAt(states, id)];
  const { blocks } = instructionOf(client, state);
  const rounds = blocks.map((block, depth) => (isOpenEnded(block) ? (state.counters[depth] ?? 0) : 0));
  return Math.max(runsOf(itemAt(states, itemAt(client.workers, 0)), state.active), ...rounds);
}

/** It has work left that it will never be allowed to do. */
export function isOutOfRounds(machine: Machine, world: World, id: number): boolean {
  const state = itemAt(world.states, id);
  const limit = roundLimit(machine, itemAt(machine.clients, id));
  return roundsOf(machine, world, id) > limit || !!state.queue?.ready.some((key) => runsOf(state, key) >= limit);
}

/** Nothing more need happen. A fault still may, and set things going again. */
export const isAtEnd = (choices: readonly Choice[]) => choices.every(({ kind }) => kind === 'fault');

/** In the order of the clients, with faults last. */
export function choicesOf(machine: Machine, world: World): Choice[] {
  const eager: Choice[] = [];
  // A loop that has had its rounds stands back, so that no order starves the client that it is waiting for.
  const patient: Choice[] = [];
  world.states.forEach((state, id) => {
    const client = itemAt(machine.clients, id);
    const own = ownChoice(machine, world, id);
    const hasHadItsRounds =
      own?.kind !== 'signal' && !state.flight && roundsOf(machine, world, id) > roundsFor(machine, client);
    if (own && !(hasHadItsRounds && client.script?.background)) (hasHadItsRounds ? patient : eager).push(own);
    const later = hasEnded(state) ? undefined : state.queue?.later[0];
    if (later) eager.push({ id, kind: 'requeue', deadline: later.deadline });
    for (const stream of readyStreams(state)) eager.push({ id, kind: 'deliver', stream });
  });
  machine.meter.spent += world.states.length * (1 + machine.scenario.faults.length);
  const keepsGoing = (choice: Choice) => !isTimer(choice) || !machine.clients[choice.id]?.script?.background;
  const moves = eager.some(keepsGoing) ? eager : [...eager, ...patient];
  const isAtRest = !moves.some(keepsGoing);
  if (machine.scenario.faults.length === 0) return isAtRest ? [] : moves;
  if (isAtRest) return faultChoices(machine, world, () => false).filter((choice) => wakesReconciler(world, choice));
  const canStep = (id: number) => moves.some((move) => move.id === id && move.kind === 'step');
  return [...moves, ...faultChoices(machine, world, canStep)];
}
