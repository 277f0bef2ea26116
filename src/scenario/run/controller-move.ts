// A built-in controller as a lane of a run.
import type { Change, ClusterState } from '../../apiserver/index.ts';
import { subjectOf, targetOfPath } from '../../client/target.ts';
import { pendingWrites } from '../../controllers/index.ts';
import type { ControllerName } from '../../controllers/names.ts';
import { causesPanic, PANIC } from '../../controllers/scheduler.ts';
import type { ControllerWrite } from '../../controllers/write.ts';
import type { MoveEffect } from '../../trace/move-effect.ts';
import type { Machine } from './machine.ts';
import { stepRequest } from './request-move.ts';
import type { Turn } from './turn.ts';
import { itemAt, withMember, type World } from './world.ts';

const known = new WeakMap<NonNullable<ClusterState['objects']>, Partial<Record<ControllerName, ControllerWrite[]>>>();

const identify = ({ request }: Pick<ControllerWrite, 'request'>) =>
  `${request.method} ${request.path} ${String(request.body)}`;

export function nextWrite(
  { roles, meter }: Machine,
  { cluster, actors }: World,
  lane: number,
): ControllerWrite | undefined {
  const { controller } = itemAt(roles, lane);
  if (!controller || !cluster.objects) return undefined;
  const writes = known.get(cluster.objects) ?? {};
  known.set(cluster.objects, writes);
  if (!writes[controller]) meter.spent += 5 * cluster.revision;
  const { refusals } = itemAt(actors, lane);
  return (writes[controller] ??= pendingWrites(cluster, controller)).find(
    (write) => !refusals.includes(identify(write)),
  );
}

export function moveController(turn: Turn, lane: number): MoveEffect {
  const { flight, state } = turn.actor(lane);
  const write = flight || state === 'doomed' ? undefined : nextWrite(turn.machine, turn.world, lane);
  const sent = write
    ? { ...write, ...subjectOf(targetOfPath(turn.world.cluster, write.request.path)), bases: [] }
    : flight?.sent;
  if (!sent) {
    turn.update(lane, { state: 'failed' });
    turn.find('panic', lane, `The scheduler panics: ${PANIC}.`);
    return { kind: 'panic', text: `panics: ${PANIC}` };
  }
  const happening = stepRequest(turn, lane, sent, undefined);
  // Sending it again would do no more, until the objects that it names have changed.
  const wasFutile = happening.response && !happening.changes?.length;
  if (wasFutile) turn.update(lane, { refusals: withMember(turn.actor(lane).refusals, identify(sent)) });
  return happening;
}

export function notifyControllers(turn: Turn, changes: readonly Change[]): void {
  const lane = turn.machine.roles.findIndex(({ controller }) => controller === 'scheduler');
  if (lane < 0 || turn.actor(lane).state !== 'idle') return;
  if (changes.some((change) => causesPanic(turn.world.cluster, change))) turn.update(lane, { state: 'doomed' });
}
