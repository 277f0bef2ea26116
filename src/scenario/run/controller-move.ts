// A built-in controller as one of the clients of a run.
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
  { clients, meter }: Machine,
  { cluster, states }: World,
  id: number,
): ControllerWrite | undefined {
  const { controller } = itemAt(clients, id);
  if (!controller || !cluster.objects) return undefined;
  const writes = known.get(cluster.objects) ?? {};
  known.set(cluster.objects, writes);
  if (!writes[controller]) meter.spent += 5 * cluster.revision;
  const { refusals } = itemAt(states, id);
  return (writes[controller] ??= pendingWrites(cluster, controller)).find(
    (write) => !refusals.includes(identify(write)),
  );
}

export function moveController(turn: Turn, id: number): MoveEffect {
  const { flight, phase } = turn.state(id);
  const write = flight || phase === 'panicking' ? undefined : nextWrite(turn.machine, turn.world, id);
  const sent = write
    ? { ...write, ...subjectOf(targetOfPath(turn.world.cluster, write.request.path)), bases: [] }
    : flight?.sent;
  if (!sent) {
    turn.update(id, { phase: 'failed' });
    turn.find('panic', id, `The scheduler panics: ${PANIC}.`);
    return { kind: 'panic', text: `panics: ${PANIC}` };
  }
  const effect = stepRequest(turn, id, sent, undefined);
  // Sending it again would do no more, until the objects that it names have changed.
  const wasFutile = effect.response && !effect.changes?.length;
  if (wasFutile) turn.update(id, { refusals: withMember(turn.state(id).refusals, identify(sent)) });
  return effect;
}

export function notifyControllers(turn: Turn, changes: readonly Change[]): void {
  const id = turn.machine.clients.findIndex(({ controller }) => controller === 'scheduler');
  if (id < 0 || turn.state(id).phase !== 'idle') return;
  if (changes.some((change) => causesPanic(turn.world.cluster, change))) turn.update(id, { phase: 'panicking' });
}
