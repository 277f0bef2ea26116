// From one world to the next.
import { atTime, type Change } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { counted, formatDuration, listed } from '../../text/wording.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import { buildRequest } from './build-request.ts';
import { testAlways } from './checks.ts';
import type { Choice } from './choices.ts';
import { endCommandPause, isCommandWaiting, stepCommand } from './command-move.ts';
import { moveController, notifyControllers, startWork } from './controller-move.ts';
import { cachedChanges, type FaultChoice } from './faults.ts';
import { startInformers, withChanges, withInformer } from './informers.ts';
import { computeAll, failStep, interrupt, runLocalSteps } from './local-steps.ts';
import { instructionOf, type Machine } from './machine.ts';
import { EMPTY_QUEUE, enqueue, eventsForCached, queueChanges } from './queue.ts';
import { stepRequest, type Strike } from './request-move.ts';
import { closeSignal, sendSignal, signalOf, takeSignal } from './signals.ts';
import { closeWatch, compactHistory, deliver, dropWatches, queueEvents } from './streams.ts';
import { Turn } from './turn.ts';
import { itemAt, NEW_CLIENT } from './world.ts';

/** Starts a client and all its workers afresh. Its caches begin without the changes in `missed`. */
function startClient(turn: Turn, id: number, missed: readonly Change[] = []): void {
  const { script, workers } = turn.client(id);
  const named = script ? startInformers(turn.machine, script) : [];
  // The caches that a reconciler starts by reading would start in the past too.
  const all = missed.length > 0 ? turn.state(id).informers.reduce(withInformer, named) : named;
  const informers = all.map((informer) => withChanges(informer, missed));
  const phase = script && !script.reconcile ? 'running' : 'idle';
  for (const worker of workers) turn.replace(worker, { ...NEW_CLIENT, phase });
  turn.update(id, { informers, queue: script?.reconcile && EMPTY_QUEUE, work: startWork(turn.machine, id) });
  queueCached(turn, id, 'ADDED');
}

function queueCached(turn: Turn, id: number, type: 'ADDED' | 'MODIFIED'): void {
  const { informers, queue } = turn.state(id);
  for (const informer of queue ? informers : []) queueChanges(turn, id, eventsForCached(turn, informer, type));
}

function isAwaiting(turn: Turn, id: number): boolean {
  const state = turn.state(id);
  return (
    state.phase === 'running' &&
    (instructionOf(turn.client(id), state).operation.kind === 'await' || isCommandWaiting(state))
  );
}

/** Lets these clients, and all that are waiting for something, go as far as they can without a move. */
function runClients(turn: Turn, ids: readonly number[], limit: number): void {
  const { states } = turn.world;
  for (const [id, { flight }] of states.entries())
    if (isAwaiting(turn, id) || (ids.includes(id) && !flight)) runLocalSteps(turn, id, limit);
  // What one did may be what an earlier one is waiting for.
  if (turn.world.states !== states) runClients(turn, [], limit);
}

/** The turn whose world is the one before the first move. */
export function startRun(machine: Machine): Turn {
  const states = machine.clients.map(() => NEW_CLIENT);
  const faultCounts = machine.scenario.faults.map(() => 0);
  const turn = new Turn(machine, {
    cluster: machine.start,
    states,
    shared: {},
    signals: {},
    faultCounts,
    failed: [],
    findings: [],
  });
  const limit = machine.meter.spent + LIMITS.moveCost;
  for (const id of states.keys()) if (turn.firstWorker(id) === id) startClient(turn, id);
  runClients(turn, [...states.keys()], limit);
  return turn;
}

function takeStep(turn: Turn, id: number, fault?: Strike): MoveEffect {
  const [client, state] = [turn.client(id), turn.state(id)];
  if (client.controllers) return moveController(turn, id);
  const { operation } = instructionOf(client, state);
  turn.update(id, { begun: true });
  function local(text: string): MoveEffect {
    turn.update(id, { at: state.at + 1 });
    return { kind: 'signal', text };
  }
  try {
    switch (operation.kind) {
      case 'request':
        turn.machine.coverage.noteBuilt(operation);
        return stepRequest(turn, id, state.flight?.sent ?? buildRequest(turn, id, operation), operation, fault);
      case 'kubectl':
        return stepCommand(turn, id, operation, fault);
      case 'share':
        turn.change({ shared: { ...turn.world.shared, ...computeAll(turn, id, operation.values) } });
        return local(`shares ${listed(Object.keys(operation.values))}`);
      case 'send':
        sendSignal(turn, operation.signal);
        return local(`sends the signal ${operation.signal}`);
      case 'close':
        closeSignal(turn, operation.signal);
        return local(`closes the signal ${operation.signal}`);
      case 'unwatch':
        closeWatch(turn, id, operation.name);
        return local(`closes its watch ${operation.name}`);
      default:
        throw new Error(`A client cannot move at \`${operation.kind}\`.`);
    }
  } catch (error) {
    return { kind: 'panic', text: `cannot go on: ${failStep(turn, id, error, operation.path)}` };
  }
}

function endPause(turn: Turn, id: number, isInterrupted: boolean): MoveEffect {
  const { at } = turn.state(id);
  const { operation } = instructionOf(turn.client(id), turn.state(id));
  if (operation.kind === 'kubectl') return endCommandPause(turn, id, operation);
  if (isInterrupted && 'block' in operation) {
    takeSignal(turn, operation.block);
    interrupt(turn, id, operation.block);
    return { kind: 'signal', text: `receives the signal ${signalOf(operation.block)}, and stops` };
  }
  turn.update(id, { at: at + 1, deadline: undefined, begun: true });
  if (operation.kind === 'wait')
    return { kind: 'timer', text: operation.note ?? `has waited ${formatDuration(operation.duration)}` };
  const isRetry = 'block' in operation && operation.block.step.kind === 'retry';
  return { kind: 'timer', text: isRetry ? 'ends its back-off' : 'begins another round' };
}

function endRequeue(turn: Turn, id: number): MoveEffect {
  const { queue } = turn.state(id);
  const { key } = itemAt(queue?.later ?? [], 0);
  turn.update(id, { queue: queue && { ...queue, later: queue.later.slice(1) } });
  enqueue(turn, id, key);
  return { kind: 'timer', text: `queues ${key.replace(/^(default)?\//, '')} again` };
}

function strike(turn: Turn, choice: FaultChoice): MoveEffect {
  const { id, fault, index, variant = 1 } = choice;
  const told = (text: string): MoveEffect => ({ kind: 'fault', fault, text });
  switch (fault) {
    case 'compaction':
      compactHistory(turn);
      return told(`compacts its history up to version ${turn.world.cluster.revision}`);
    case 'dropped-watch':
      for (const worker of turn.client(id).workers) dropWatches(turn, worker);
      return told('loses its watch connection');
    case 'resync':
      queueCached(turn, id, 'MODIFIED');
      return told('resyncs, and is handed every cached object again');
    case 'stop':
      for (const worker of turn.client(id).workers) turn.replace(worker, { ...NEW_CLIENT, phase: 'stopped' });
      return told('is stopped');
    case 'restart':
      startClient(turn, id);
      return told('is restarted, and forgets what it knew');
    case 'stale-restart':
      startClient(turn, id, cachedChanges(turn.machine, turn.world, id).slice(-variant));
      return told(`is restarted, with a cache that is ${counted(variant, 'change')} behind`);
    default:
      return takeStep(turn, id, { fault, variant, listed: itemAt(turn.machine.scenario.faults, index) });
  }
}

function act(turn: Turn, choice: Choice): MoveEffect {
  const { id } = choice;
  const { cluster, faultCounts } = turn.world;
  if ('deadline' in choice && choice.deadline > cluster.now) turn.change({ cluster: atTime(cluster, choice.deadline) });
  switch (choice.kind) {
    case 'step':
      return takeStep(turn, id);
    case 'timer':
    case 'signal':
      return endPause(turn, id, choice.kind === 'signal');
    case 'requeue':
      return endRequeue(turn, id);
    case 'deliver':
      return { kind: 'deliver', ...deliver(turn, id, choice.stream) };
    case 'fault': {
      const effect = strike(turn, choice);
      if (effect.fault)
        turn.change({ faultCounts: faultCounts.with(choice.index, itemAt(faultCounts, choice.index) + 1) });
      return effect;
    }
  }
}

function announce(turn: Turn, changes: readonly Change[]): void {
  turn.machine.coverage.noteChanges(changes);
  queueEvents(turn, changes);
  notifyControllers(turn, changes);
}

/** Does what follows from changes that no move made: those of a real program beside the scenario. */
export function absorbChanges(turn: Turn, changes: readonly Change[]): void {
  announce(turn, changes);
  runClients(turn, [], turn.machine.meter.spent + LIMITS.moveCost);
  testAlways(turn);
}

/** Makes one move, which leaves the next world in the turn. */
export function move(turn: Turn, choice: Choice): MoveEffect {
  const { machine } = turn;
  const limit = machine.meter.spent + LIMITS.moveCost;
  const effect = act(turn, choice);
  const { changes = [], sent, response } = effect;
  const { script } = machine.clients[choice.id] ?? {};
  if (script) machine.onChanges?.(script, changes);
  if (changes.length > 0) announce(turn, changes);
  else if (sent && !response) return effect;
  runClients(turn, machine.clients[choice.id]?.workers ?? [], limit);
  testAlways(turn);
  return effect;
}
