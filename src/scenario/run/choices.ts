// Who can move next. Runs and searches both choose from here, so every run is one of the orders that a search tries.
import { mustWait } from '../../apiserver/index.ts';
import { isWrite } from '../../client/http.ts';
import { type FaultKind, SERVER } from '../../trace/trace.ts';
import { pendingWrite } from './controller-move.ts';
import { instructionOf, type Machine, type CompiledClient, roundLimit, runsOf } from './machine.ts';
import { isOpenEnded } from './program.ts';
import { isSignalled } from './signals.ts';
import { isConnected, readyStreams } from './streams.ts';
import { type ClientState, hasEnded, itemAt, type World } from './world.ts';

export const SERVER_ID = -1;

export type Choice = { readonly id: number } & (
  | { readonly kind: 'step' | 'signal' }
  | { readonly kind: 'timer' | 'requeue'; readonly deadline: number }
  | { readonly kind: 'deliver'; readonly stream: string }
  /** `index` is its place in the scenario's faults. */
  | { readonly kind: 'fault'; readonly fault: FaultKind; readonly index: number }
);

export const clientName = ({ clients }: Machine, id: number) => clients[id]?.name ?? SERVER;

export const isTimer = (choice: Choice) => choice.kind === 'timer' || choice.kind === 'requeue';

function ownChoice(machine: Machine, world: World, id: number): Choice | undefined {
  const [client, state] = [itemAt(machine.clients, id), itemAt(world.states, id)];
  const step: Choice = { id, kind: 'step' };
  if (state.flight) return mustWait(world.cluster, state.flight.call) ? undefined : step;
  if (state.phase === 'panicking') return step;
  if (client.controllers) return !hasEnded(state) && pendingWrite(machine, world, id) ? step : undefined;
  if (state.phase !== 'running') return undefined;
  const { operation } = instructionOf(client, state);
  if ('block' in operation && isSignalled(world, operation.block)) return { id, kind: 'signal' };
  if (state.deadline !== undefined) return { id, kind: 'timer', deadline: state.deadline };
  return operation.kind === 'await' || operation.kind === 'gate' ? undefined : step;
}

/** The most rounds that any open-ended loop around the client has begun, its reconcile loop included. */
export function roundsOf(client: CompiledClient, state: ClientState): number {
  const { blocks } = instructionOf(client, state);
  const rounds = blocks.map((block, depth) => (isOpenEnded(block) ? (state.counters[depth] ?? 0) : 0));
  return Math.max(runsOf(state, state.queue?.active), ...rounds);
}

/** It has work left that it will never be allowed to do. */
export function isOutOfRounds(machine: Machine, client: CompiledClient, state: ClientState): boolean {
  const limit = roundLimit(machine, client);
  return roundsOf(client, state) > limit || !!state.queue?.ready.some((key) => runsOf(state, key) >= limit);
}

function canStrike(fault: FaultKind, client: CompiledClient, state: ClientState): boolean {
  if (fault === 'dropped-watch') return isConnected(state);
  if (fault === 'stop' || fault === 'restart')
    return !hasEnded(state) && !state.flight && (fault === 'stop' || state.begun || !!state.queue);
  const { operation } = instructionOf(client, state);
  if (state.phase !== 'running' || operation.kind !== 'request') return false;
  return fault === 'lost-response' ? isWrite(operation.verb) : !state.flight;
}

function faultChoices(
  { scenario, clients }: Machine,
  { states, faultCounts, cluster }: World,
  moves: readonly Choice[],
): Choice[] {
  const choices = new Map<string, Choice>();
  scenario.faults.forEach(({ kind: fault, clients: targets, times }, index) => {
    if ((faultCounts[index] ?? 0) >= times) return;
    const offer = (id: number) => {
      if (!choices.has(`${id} ${fault}`)) choices.set(`${id} ${fault}`, { id, kind: 'fault', fault, index });
    };
    if (fault === 'compaction') return cluster.history.compacted < cluster.revision ? offer(SERVER_ID) : undefined;
    const strikesRequest = ['lost-response', '429', '500'].includes(fault);
    const names = new Set(targets);
    clients.forEach((client, id) => {
      if (!names.has(client.name) || !canStrike(fault, client, itemAt(states, id))) return;
      if (!strikesRequest || moves.some((move) => move.id === id && move.kind === 'step')) offer(id);
    });
  });
  return [...choices.values()];
}

/** In the order of the clients, with faults last. None means that the run has ended. */
export function choicesOf(machine: Machine, world: World): Choice[] {
  const eager: Choice[] = [];
  // A loop that has had its rounds stands back, so that no order starves the client that it is waiting for.
  const patient: Choice[] = [];
  world.states.forEach((state, id) => {
    const client = itemAt(machine.clients, id);
    const own = ownChoice(machine, world, id);
    const hasHadItsRounds =
      own?.kind !== 'signal' && !state.flight && roundsOf(client, state) > machine.scenario.rounds;
    if (own && !(hasHadItsRounds && client.script?.background)) (hasHadItsRounds ? patient : eager).push(own);
    const later = hasEnded(state) ? undefined : state.queue?.later[0];
    if (later) eager.push({ id, kind: 'requeue', deadline: later.deadline });
    for (const stream of readyStreams(state)) eager.push({ id, kind: 'deliver', stream });
  });
  machine.meter.spent += world.states.length * (1 + machine.scenario.faults.length);
  const keepsGoing = (choice: Choice) => !isTimer(choice) || !machine.clients[choice.id]?.script?.background;
  const moves = eager.some(keepsGoing) ? eager : [...eager, ...patient];
  if (!moves.some(keepsGoing)) return [];
  return machine.scenario.faults.length > 0 ? [...moves, ...faultChoices(machine, world, moves)] : moves;
}
