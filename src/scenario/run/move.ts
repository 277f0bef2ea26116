// From one world to the next.
import { atTime } from '../../apiserver/index.ts';
import { LIMITS } from '../../text/limits.ts';
import { formatDuration, listed } from '../../text/wording.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { FaultKind } from '../../trace/trace.ts';
import { buildRequest } from './build-request.ts';
import { testAlways } from './checks.ts';
import type { Choice } from './choices.ts';
import { moveController, notifyControllers } from './controller-move.ts';
import { startInformers } from './informers.ts';
import { instructionOf, type Machine } from './machine.ts';
import { enqueue, startQueue } from './queue.ts';
import { stepRequest } from './request-move.ts';
import { computeAll, failStep, interrupt, settle } from './settle.ts';
import { closeSignal, sendSignal, signalOf, takeSignal } from './signals.ts';
import { closeWatch, compactHistory, deliver, dropWatches, queueEvents } from './streams.ts';
import { Turn } from './turn.ts';
import { itemAt, NEW_ACTOR } from './world.ts';

function boot(turn: Turn, lane: number): void {
  const { client } = turn.role(lane);
  const queue = client?.reconcile && startQueue(turn, client.reconcile);
  const informers = client ? startInformers(turn.machine, client) : [];
  turn.update(lane, {
    ...NEW_ACTOR,
    state: client && !queue ? 'running' : 'idle',
    deadline: undefined,
    informers,
    queue,
  });
}

/** The turn whose world is the one before the first move. */
export function begin(machine: Machine): Turn {
  const actors = machine.roles.map(() => NEW_ACTOR);
  const struck = machine.scenario.faults.map(() => 0);
  const turn = new Turn(machine, {
    cluster: machine.start,
    actors,
    shared: {},
    signals: {},
    struck,
    failed: [],
    findings: [],
  });
  const limit = machine.meter.spent + LIMITS.moveCost;
  for (const lane of actors.keys()) boot(turn, lane);
  for (const lane of actors.keys()) settle(turn, lane, limit);
  return turn;
}

function takeStep(turn: Turn, lane: number, fault?: FaultKind): MoveEffect {
  const [role, actor] = [turn.role(lane), turn.actor(lane)];
  if (role.controller) return moveController(turn, lane);
  const { operation } = instructionOf(role, actor);
  turn.update(lane, { begun: true });
  const local = (text: string): MoveEffect => (turn.update(lane, { at: actor.at + 1 }), { kind: 'signal', text });
  try {
    switch (operation.kind) {
      case 'request':
        return stepRequest(turn, lane, actor.flight?.sent ?? buildRequest(turn, lane, operation), operation, fault);
      case 'share':
        turn.change({ shared: { ...turn.world.shared, ...computeAll(turn, lane, operation.values) } });
        return local(`shares ${listed(Object.keys(operation.values))}`);
      case 'send':
        sendSignal(turn, operation.signal);
        return local(`sends the signal ${operation.signal}`);
      case 'close':
        closeSignal(turn, operation.signal);
        return local(`closes the signal ${operation.signal}`);
      case 'unwatch':
        closeWatch(turn, lane, operation.name);
        return local(`closes its watch ${operation.name}`);
      default:
        throw new Error(`A client cannot move at \`${operation.kind}\`.`);
    }
  } catch (error) {
    return { kind: 'panic', text: `cannot go on: ${failStep(turn, lane, error, operation.path)}` };
  }
}

function endPause(turn: Turn, lane: number, isInterrupted: boolean): MoveEffect {
  const { at } = turn.actor(lane);
  const { operation } = instructionOf(turn.role(lane), turn.actor(lane));
  if (isInterrupted && 'block' in operation) {
    takeSignal(turn, operation.block);
    interrupt(turn, lane, operation.block);
    return { kind: 'signal', text: `receives the signal ${signalOf(operation.block)}, and stops` };
  }
  turn.update(lane, { at: at + 1, deadline: undefined, begun: true });
  if (operation.kind === 'wait') return { kind: 'timer', text: `has waited ${formatDuration(operation.duration)}` };
  const isRetry = 'block' in operation && operation.block.step.kind === 'retry';
  return { kind: 'timer', text: isRetry ? 'ends its back-off' : 'begins another round' };
}

function endRequeue(turn: Turn, lane: number): MoveEffect {
  const { queue } = turn.actor(lane);
  const { key } = itemAt(queue?.later ?? [], 0);
  turn.update(lane, { queue: queue && { ...queue, later: queue.later.slice(1) } });
  enqueue(turn, lane, key);
  return { kind: 'timer', text: `queues ${key.replace(/^(default)?\//, '')} again` };
}

function strike(turn: Turn, lane: number, fault: FaultKind): MoveEffect {
  switch (fault) {
    case 'compaction':
      compactHistory(turn);
      return { kind: 'fault', fault, text: `compacts its history up to version ${turn.world.cluster.revision}` };
    case 'dropped-watch':
      dropWatches(turn, lane);
      return { kind: 'fault', fault, text: 'loses its watch connection' };
    case 'stop':
      turn.update(lane, { ...NEW_ACTOR, state: 'stopped', deadline: undefined, queue: undefined });
      return { kind: 'fault', fault, text: 'is stopped' };
    case 'restart':
      boot(turn, lane);
      return { kind: 'fault', fault, text: 'is restarted, and forgets what it knew' };
    default:
      return takeStep(turn, lane, fault);
  }
}

function act(turn: Turn, choice: Choice): MoveEffect {
  const { lane } = choice;
  const { cluster, struck } = turn.world;
  if ('deadline' in choice && choice.deadline > cluster.now) turn.change({ cluster: atTime(cluster, choice.deadline) });
  switch (choice.kind) {
    case 'step':
      return takeStep(turn, lane);
    case 'timer':
    case 'signal':
      return endPause(turn, lane, choice.kind === 'signal');
    case 'requeue':
      return endRequeue(turn, lane);
    case 'deliver':
      return { kind: 'deliver', ...deliver(turn, lane, choice.stream) };
    case 'fault': {
      const happening = strike(turn, lane, choice.fault);
      if (happening.fault) turn.change({ struck: struck.with(choice.index, itemAt(struck, choice.index) + 1) });
      return happening;
    }
  }
}

/** Makes one move, which leaves the next world in the turn. */
export function move(turn: Turn, choice: Choice): MoveEffect {
  const { machine } = turn;
  const limit = machine.meter.spent + LIMITS.moveCost;
  const happening = act(turn, choice);
  const { changes = [], sent, response } = happening;
  if (changes.length > 0) {
    queueEvents(turn, changes);
    notifyControllers(turn, changes);
  } else if (sent && !response) return happening;
  turn.world.actors.forEach((actor, lane) => {
    const isAwaiting = actor.state === 'running' && instructionOf(turn.role(lane), actor).operation.kind === 'await';
    if (isAwaiting || (lane === choice.lane && !actor.flight)) settle(turn, lane, limit);
  });
  testAlways(turn);
  return happening;
}
