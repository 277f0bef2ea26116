// Built-in controllers as clients of a run. Each such client has a work queue, and each of its writes is a request.
import type { Change, ClusterState } from '../../apiserver/index.ts';
import { subjectOf, targetOfPath } from '../../client/target.ts';
import {
  catchUp,
  causesPanic,
  type ControllerWrite,
  nextWrite,
  PANIC,
  recordEvents,
  startQueue,
  withAnswer,
  type WorkQueue,
} from '../../controllers/index.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { Machine } from './machine.ts';
import { stepRequest } from './request-move.ts';
import type { Turn } from './turn.ts';
import { itemAt, type World } from './world.ts';

/** What it takes to reconcile the keys that one change touches. */
const RECONCILE_COST = 50;

/** Listing the choices and making the move both ask, so the last answer for each queue is kept. */
const known = new WeakMap<WorkQueue, { cluster: ClusterState; next: ReturnType<typeof nextWrite> }>();

function lookAhead({ meter }: Machine, work: WorkQueue, cluster: ClusterState) {
  const last = known.get(work);
  if (last && last.cluster.objects === cluster.objects && last.cluster.now === cluster.now) return last.next;
  meter.spent += RECONCILE_COST;
  const next = nextWrite(work, cluster);
  known.set(work, { cluster, next });
  return next;
}

/** The work queue of a client before the first move, if it is a built-in one. */
export function startWork(machine: Machine, id: number): WorkQueue | undefined {
  const { controllers } = itemAt(machine.clients, id);
  return controllers && catchUp(startQueue(controllers), machine.start);
}

export function pendingWrite(machine: Machine, { cluster, states }: World, id: number): ControllerWrite | undefined {
  const { work } = itemAt(states, id);
  return work && lookAhead(machine, work, cluster).write;
}

/** Its Events are stored in the same move, since nobody races one. */
function takeAnswer(turn: Turn, id: number, effect: MoveEffect): MoveEffect {
  const { work } = turn.state(id);
  if (!work || !effect.response) return effect;
  const { queue, events } = withAnswer(work, turn.world.cluster, effect.response);
  const { cluster, changes } = recordEvents(turn.world.cluster, events);
  turn.change({ cluster });
  turn.update(id, { work: queue });
  const sent = effect.sent && { ...effect.sent, events: events.map(({ request }) => request) };
  return { ...effect, sent, changes: [...(effect.changes ?? []), ...changes] };
}

export function moveController(turn: Turn, id: number): MoveEffect {
  const { flight, phase, work } = turn.state(id);
  if (flight) return takeAnswer(turn, id, stepRequest(turn, id, flight.sent, undefined));
  const { cluster } = turn.world;
  const next = work && phase !== 'panicking' ? lookAhead(turn.machine, work, cluster) : undefined;
  if (!next?.write) {
    turn.update(id, { phase: 'failed' });
    turn.find('panic', id, `The scheduler panics: ${PANIC}.`);
    return { kind: 'panic', text: `panics: ${PANIC}` };
  }
  turn.update(id, { work: next.queue });
  const sent = { ...next.write, ...subjectOf(targetOfPath(cluster, next.write.request.path)), bases: [] };
  return takeAnswer(turn, id, stepRequest(turn, id, sent, undefined));
}

export function notifyControllers(turn: Turn, changes: readonly Change[]): void {
  const { cluster, states } = turn.world;
  states.forEach(({ work, phase }, id) => {
    if (!work || phase === 'failed') return;
    const panics = work.controllers.includes('scheduler') && changes.some((change) => causesPanic(cluster, change));
    const caughtUp = catchUp(work, cluster);
    // A write is planned when its move comes, from what is stored then. Only finding nothing to do is kept.
    const { queue, write } = lookAhead(turn.machine, caughtUp, cluster);
    turn.update(id, { work: write ? caughtUp : queue, phase: panics ? 'panicking' : phase });
  });
}
