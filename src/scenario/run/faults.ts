// Where the scenario's faults can strike. What a fault then does is a move like any other.
import { changesAfter } from '../../apiserver/index.ts';
import { isWrite } from '../../client/http.ts';
import { StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { type FaultKind, injectedStatus } from '../../trace/trace.ts';
import type { Fault } from '../format/scenario.ts';
import { buildRequest } from './build-request.ts';
import { nextVerbOf } from './command-move.ts';
import { covers } from './informers.ts';
import { instructionOf, type Machine, SERVER_ID } from './machine.ts';
import { itemsListed } from './request-move.ts';
import { shuffleCount } from './shuffles.ts';
import { isConnected } from './streams.ts';
import { Turn } from './turn.ts';
import { hasEnded, itemAt, type World } from './world.ts';

export interface FaultChoice {
  readonly id: number;
  readonly kind: 'fault';
  readonly fault: FaultKind;
  /** Its place in the scenario's faults. */
  readonly index: number;
  /** For a fault that can strike in several ways: how many changes a cache starts behind, or which shuffle. From 1. */
  readonly variant?: number;
}

/** How an order names a fault. A status can strike before a write is carried out, or after. */
export function faultKindsOf({ kind, stored }: Fault): FaultKind[] {
  if (injectedStatus(kind) === undefined || stored === false) return [kind];
  const afterStore = `${kind}-stored` as FaultKind;
  return stored ? [afterStore] : [kind, afterStore];
}

/** The changes since the start that concern a client's caches, as far as the server still has them. */
export function cachedChanges({ start }: Machine, { cluster, states }: World, id: number) {
  const { informers } = itemAt(states, id);
  const changes = changesAfter(cluster.history, start.revision);
  return changes.filter(({ ref }) => informers.some((informer) => covers(informer, ref)));
}

function shufflesOfNextList(machine: Machine, world: World, id: number): number {
  const { operation } = instructionOf(itemAt(machine.clients, id), itemAt(world.states, id));
  if (operation.kind !== 'request' || operation.verb !== 'list') return 0;
  const turn = new Turn(machine, world);
  try {
    const items = itemsListed(turn, id, buildRequest(turn, id, operation), operation);
    if (items > LIMITS.shuffledItems) machine.coverage.noteLongShuffle(operation, items);
    return shuffleCount(items);
  } catch (error) {
    // The step itself will report it.
    if (error instanceof StepError) return 0;
    throw error;
  }
}

/** In how many ways a fault can strike the request that a client is about to take a step of. */
function waysOnRequest(machine: Machine, world: World, id: number, fault: FaultKind): number {
  const state = itemAt(world.states, id);
  const { operation } = instructionOf(itemAt(machine.clients, id), state);
  if (state.phase !== 'running') return 0;
  if (fault === 'shuffled-list') return shufflesOfNextList(machine, world, id);
  const verb =
    operation.kind === 'kubectl'
      ? nextVerbOf(new Turn(machine, world), id, operation)
      : operation.kind === 'request' && operation.verb;
  if (!verb) return 0;
  const isAfterStore = fault === 'lost-response' || fault.endsWith('-stored');
  return Number(isAfterStore ? isWrite(verb) : !state.flight);
}

/** In how many ways a fault can strike a client as a whole. Nothing for a fault that strikes a request. */
function waysOnClient(machine: Machine, world: World, id: number, fault: FaultKind): number | undefined {
  const { workers } = itemAt(machine.clients, id);
  const state = itemAt(world.states, id);
  const states = workers.map((worker) => itemAt(world.states, worker));
  const isFirst = id === workers[0];
  const canEnd = isFirst && !hasEnded(state) && states.every(({ flight }) => !flight);
  const canRestart = canEnd && (state.begun || !!state.queue);
  switch (fault) {
    case 'dropped-watch':
      return Number(isFirst && states.some(isConnected));
    case 'resync':
      return Number(!!state.queue && !hasEnded(state));
    case 'stop':
      return Number(canEnd);
    case 'restart':
      return Number(canRestart);
    case 'stale-restart':
      return canRestart ? cachedChanges(machine, world, id).length : 0;
    default:
      return undefined;
  }
}

function choicesFor(id: number, fault: FaultKind, index: number, ways: number): FaultChoice[] {
  return Array.from({ length: ways }, (_, way) => {
    // An entry that names no variant takes the first: the oldest cache, or the reversed list.
    const variant = { 'stale-restart': ways - way, 'shuffled-list': way + 1 }[fault as string];
    return { id, kind: 'fault', fault, index, variant };
  });
}

/** Of two faults of one kind that could strike a client, the earlier in the scenario's list is used up first. */
export function faultChoices(machine: Machine, world: World, canStep: (id: number) => boolean): FaultChoice[] {
  const { cluster, faultCounts } = world;
  const offered = new Map<string, FaultChoice[]>();
  function offer(id: number, fault: FaultKind, index: number, ways: number): void {
    if (!offered.has(`${id} ${fault}`)) offered.set(`${id} ${fault}`, choicesFor(id, fault, index, ways));
  }
  machine.scenario.faults.forEach((listed, index) => {
    if (itemAt(faultCounts, index) >= listed.times) return;
    if (listed.kind === 'compaction')
      return offer(SERVER_ID, 'compaction', index, Number(cluster.history.compacted < cluster.revision));
    const names = new Set(listed.clients);
    for (const fault of faultKindsOf(listed)) {
      machine.clients.forEach(({ script }, id) => {
        if (!script || !names.has(script.name)) return;
        const ways = waysOnClient(machine, world, id, fault);
        offer(id, fault, index, ways ?? (canStep(id) ? waysOnRequest(machine, world, id, fault) : 0));
      });
    }
  });
  return [...offered.values()].flat();
}

/** The faults that are worth trying once all has come to rest. */
export const wakesReconciler = ({ states }: World, { id, fault }: FaultChoice) =>
  !!states[id]?.queue && ['resync', 'restart', 'stale-restart'].includes(fault);
