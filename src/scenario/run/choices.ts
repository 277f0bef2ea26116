// Who can move next. Runs and searches both choose from here, so every run is one of the orders that a search tries.
import { mustWait } from '../../apiserver/index.ts';
import { isWrite } from '../../client/http.ts';
import { type FaultKind, SERVER } from '../../trace/trace.ts';
import { nextWrite } from './controller-move.ts';
import { instructionOf, type Machine, type Role, roundLimit, runsOf } from './machine.ts';
import { isOpenEnded } from './program.ts';
import { isSignalled } from './signals.ts';
import { isConnected, readyStreams } from './streams.ts';
import { type Actor, hasEnded, itemAt, type World } from './world.ts';

export const SERVER_LANE = -1;

export type Choice = { readonly lane: number } & (
  | { readonly kind: 'step' | 'signal' }
  | { readonly kind: 'timer' | 'requeue'; readonly deadline: number }
  | { readonly kind: 'deliver'; readonly stream: string }
  /** `index` is its place in the scenario's faults. */
  | { readonly kind: 'fault'; readonly fault: FaultKind; readonly index: number }
);

export const laneName = ({ roles }: Machine, lane: number) => roles[lane]?.name ?? SERVER;

export const isTimer = (choice: Choice) => choice.kind === 'timer' || choice.kind === 'requeue';

function ownChoice(machine: Machine, world: World, lane: number): Choice | undefined {
  const [role, actor] = [itemAt(machine.roles, lane), itemAt(world.actors, lane)];
  const step: Choice = { lane, kind: 'step' };
  if (actor.flight) return mustWait(world.cluster, actor.flight.call) ? undefined : step;
  if (actor.state === 'doomed') return step;
  if (role.controller) return !hasEnded(actor) && nextWrite(machine, world, lane) ? step : undefined;
  if (actor.state !== 'running') return undefined;
  const { operation } = instructionOf(role, actor);
  if ('block' in operation && isSignalled(world, operation.block)) return { lane, kind: 'signal' };
  if (actor.deadline !== undefined) return { lane, kind: 'timer', deadline: actor.deadline };
  return operation.kind === 'await' || operation.kind === 'gate' ? undefined : step;
}

/** The most rounds that any open-ended loop around the actor has begun, its reconcile loop included. */
export function roundsOf(role: Role, actor: Actor): number {
  const { blocks } = instructionOf(role, actor);
  const rounds = blocks.map((block, depth) => (isOpenEnded(block) ? (actor.counters[depth] ?? 0) : 0));
  return Math.max(runsOf(actor, actor.queue?.active), ...rounds);
}

/** It has work left that it will never be allowed to do. */
export function isOutOfRounds(machine: Machine, role: Role, actor: Actor): boolean {
  const limit = roundLimit(machine, role);
  return roundsOf(role, actor) > limit || !!actor.queue?.ready.some((key) => runsOf(actor, key) >= limit);
}

function canStrike(fault: FaultKind, role: Role, actor: Actor): boolean {
  if (fault === 'dropped-watch') return isConnected(actor);
  if (fault === 'stop' || fault === 'restart')
    return !hasEnded(actor) && !actor.flight && (fault === 'stop' || actor.begun || !!actor.queue);
  const { operation } = instructionOf(role, actor);
  if (actor.state !== 'running' || operation.kind !== 'request') return false;
  return fault === 'lost-response' ? isWrite(operation.verb) : !actor.flight;
}

function faultChoices(
  { scenario, roles }: Machine,
  { actors, struck, cluster }: World,
  moves: readonly Choice[],
): Choice[] {
  const choices = new Map<string, Choice>();
  scenario.faults.forEach(({ kind: fault, clients, times }, index) => {
    if ((struck[index] ?? 0) >= times) return;
    const offer = (lane: number) => {
      if (!choices.has(`${lane} ${fault}`)) choices.set(`${lane} ${fault}`, { lane, kind: 'fault', fault, index });
    };
    if (fault === 'compaction') return cluster.history.compacted < cluster.revision ? offer(SERVER_LANE) : undefined;
    const strikesRequest = ['lost-response', '429', '500'].includes(fault);
    const names = new Set(clients);
    roles.forEach((role, lane) => {
      if (!names.has(role.name) || !canStrike(fault, role, itemAt(actors, lane))) return;
      if (!strikesRequest || moves.some((move) => move.lane === lane && move.kind === 'step')) offer(lane);
    });
  });
  return [...choices.values()];
}

/** In the order of the lanes, with faults last. None means that the run has ended. */
export function choicesOf(machine: Machine, world: World): Choice[] {
  const eager: Choice[] = [];
  // A loop that has had its rounds stands back, so that no order starves the client that it is waiting for.
  const patient: Choice[] = [];
  world.actors.forEach((actor, lane) => {
    const role = itemAt(machine.roles, lane);
    const own = ownChoice(machine, world, lane);
    const isTired = own?.kind !== 'signal' && !actor.flight && roundsOf(role, actor) > machine.scenario.rounds;
    if (own && !(isTired && role.client?.background)) (isTired ? patient : eager).push(own);
    const later = hasEnded(actor) ? undefined : actor.queue?.later[0];
    if (later) eager.push({ lane, kind: 'requeue', deadline: later.deadline });
    for (const stream of readyStreams(actor)) eager.push({ lane, kind: 'deliver', stream });
  });
  machine.meter.spent += world.actors.length * (1 + machine.scenario.faults.length);
  const keepsGoing = (choice: Choice) => !isTimer(choice) || !machine.roles[choice.lane]?.client?.background;
  const moves = eager.some(keepsGoing) ? eager : [...eager, ...patient];
  if (!moves.some(keepsGoing)) return [];
  return machine.scenario.faults.length > 0 ? [...moves, ...faultChoices(machine, world, moves)] : moves;
}
