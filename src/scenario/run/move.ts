// From one world to the next.
import { atTime } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { formatDuration, listed } from '../../text/wording.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { FaultKind } from '../../trace/trace.ts';
import { buildRequest } from './build-request.ts';
import { testAlways } from './checks.ts';
import type { Choice } from './choices.ts';
import { moveController, notifyControllers, startWork } from './controller-move.ts';
import { startInformers } from './informers.ts';
import { instructionOf, type Machine } from './machine.ts';
import { enqueue, startQueue } from './queue.ts';
import { stepRequest } from './request-move.ts';
import { computeAll, failStep, interrupt, runLocalSteps } from './local-steps.ts';
import { closeSignal, sendSignal, signalOf, takeSignal } from './signals.ts';
import { closeWatch, compactHistory, deliver, dropWatches, queueEvents } from './streams.ts';
import { Turn } from './turn.ts';
import { itemAt, NEW_CLIENT } from './world.ts';

function startClient(turn: Turn, id: number): void {
  const { script } = turn.client(id);
  const queue = script?.reconcile && startQueue(turn, script.reconcile);
  const informers = script ? startInformers(turn.machine, script) : [];
  turn.update(id, {
    ...NEW_CLIENT,
    phase: script && !queue ? 'running' : 'idle',
    deadline: undefined,
    informers,
    queue,
    work: startWork(turn.machine, id),
  });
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
  for (const id of states.keys()) startClient(turn, id);
  for (const id of states.keys()) runLocalSteps(turn, id, limit);
  return turn;
}

function takeStep(turn: Turn, id: number, fault?: FaultKind): MoveEffect {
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
        return stepRequest(turn, id, state.flight?.sent ?? buildRequest(turn, id, operation), operation, fault);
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
  if (isInterrupted && 'block' in operation) {
    takeSignal(turn, operation.block);
    interrupt(turn, id, operation.block);
    return { kind: 'signal', text: `receives the signal ${signalOf(operation.block)}, and stops` };
  }
  turn.update(id, { at: at + 1, deadline: undefined, begun: true });
  if (operation.kind === 'wait') return { kind: 'timer', text: `has waited ${formatDuration(operation.duration)}` };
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

function strike(turn: Turn, id: number, fault: FaultKind): MoveEffect {
  switch (fault) {
    case 'compaction':
      compactHistory(turn);
      return { kind: 'fault', fault, text: `compacts its history up to version ${turn.world.cluster.revision}` };
    case 'dropped-watch':
      dropWatches(turn, id);
      return { kind: 'fault', fault, text: 'loses its watch connection' };
    case 'stop':
      turn.update(id, { ...NEW_CLIENT, phase: 'stopped', deadline: undefined, queue: undefined });
      return { kind: 'fault', fault, text: 'is stopped' };
    case 'restart':
      startClient(turn, id);
      return { kind: 'fault', fault, text: 'is restarted, and forgets what it knew' };
    default:
      return takeStep(turn, id, fault);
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
      const effect = strike(turn, id, choice.fault);
      if (effect.fault)
        turn.change({ faultCounts: faultCounts.with(choice.index, itemAt(faultCounts, choice.index) + 1) });
      return effect;
    }
  }
}

/** Makes one move, which leaves the next world in the turn. */
export function move(turn: Turn, choice: Choice): MoveEffect {
  const { machine } = turn;
  const limit = machine.meter.spent + LIMITS.moveCost;
  const effect = act(turn, choice);
  const { changes = [], sent, response } = effect;
  if (changes.length > 0) {
    queueEvents(turn, changes);
    notifyControllers(turn, changes);
  } else if (sent && !response) return effect;
  turn.world.states.forEach((state, id) => {
    const isAwaiting = state.phase === 'running' && instructionOf(turn.client(id), state).operation.kind === 'await';
    if (isAwaiting || (id === choice.id && !state.flight)) runLocalSteps(turn, id, limit);
  });
  testAlways(turn);
  return effect;
}
