// A reconcile loop's work queue, as controller-runtime keeps it: one entry for each object, however many events named it.
import { type Change, type KubeObject, listStored, type ObjectRef, splitApiVersion } from '../../apiserver/index.ts';
import type { Target } from '../../client/target.ts';
import { StepError } from '../../text/error.ts';
import { holds } from '../expression/evaluate.ts';
import { cacheView } from './informers.ts';
import { type Machine, roundLimit, runsOf } from './machine.ts';
import { scopeOf } from './scope.ts';
import type { Turn } from './turn.ts';
import { bind, type ClientState, type Informer, type Queue } from './world.ts';

type Name = Pick<ObjectRef, 'namespace' | 'name'>;

const keyOf = ({ namespace, name }: Name) => `${namespace}/${name}`;
const workersOf = (turn: Turn, id: number) => turn.client(id).workers.map((worker) => turn.state(worker));
const targetOf = (machine: Machine, text: string) => machine.target(machine.start, text);
const isOf = (target: Target, ref: ObjectRef) =>
  target.ref?.group === ref.group && target.ref.resource === ref.resource;
const isWanted = ({ ref }: Target, name: Name) => !ref?.name || keyOf(ref) === keyOf(name);

export const EMPTY_QUEUE: Queue = { ready: [], later: [], runs: {} };

export function enqueue(turn: Turn, id: number, key: string): void {
  const { queue } = turn.state(id);
  // A reconcile that has yet to make a move will see this event's effect, so the two are merged.
  const isAboutToStart = ({ active, begun }: ClientState) => active === key && !begun;
  if (!queue || queue.ready.includes(key) || workersOf(turn, id).some(isAboutToStart)) return;
  turn.update(id, { queue: { ...queue, ready: [...queue.ready, key] } });
}

function ownerOf({ resource }: Target, { metadata }: KubeObject): Name[] {
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  if (
    !resource ||
    owner?.kind !== resource.info.kind ||
    splitApiVersion(owner.apiVersion ?? '').group !== resource.group
  )
    return [];
  return [{ namespace: resource.info.namespaced ? (metadata.namespace ?? '') : '', name: owner.name ?? '' }];
}

type Event = Omit<Change, 'revision'>;

/** Queues what an event concerns. Throws a `StepError` if `when` cannot be evaluated. */
function queueEvent(turn: Turn, id: number, { type, ref, object, previous }: Event): void {
  const reconcile = turn.client(id).script?.reconcile;
  if (!reconcile) return;
  const { machine, world } = turn;
  const target = targetOf(machine, reconcile.for);
  if (reconcile.owns.some((owned) => isOf(targetOf(machine, owned), ref))) {
    const owners = [previous ?? object, object].flatMap((version) => ownerOf(target, version));
    for (const owner of owners) if (isWanted(target, owner)) enqueue(turn, id, keyOf(owner));
  }
  if (!isOf(target, ref) || !isWanted(target, ref)) return;
  const scope = scopeOf(machine, world, (name) => (name === 'old' ? previous : object));
  if (type !== 'MODIFIED' || !reconcile.when || holds(reconcile.when, scope)) enqueue(turn, id, keyOf(ref));
}

/** Hands events from a reconciler's caches to its queue. */
export function queueChanges(turn: Turn, id: number, events: readonly Event[]): void {
  for (const event of events) {
    try {
      queueEvent(turn, id, event);
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      const { name, script } = turn.client(id);
      turn.fail(id, `${name} ignores an event: ${error.message}`, [
        'clients',
        script?.family ?? name,
        'reconcile',
        'when',
      ]);
    }
  }
}

/** An event for each object in a cache. A first list adds them; a relist or a resync updates each to itself. */
export function eventsForCached({ world, machine }: Turn, informer: Informer, type: 'ADDED' | 'MODIFIED'): Event[] {
  const stored = listStored(cacheView(world.cluster, informer), informer.group, informer.resource);
  machine.meter.spent += 10 * stored.length;
  return stored.map(({ ref, object }) => ({ type, ref, object, previous: type === 'ADDED' ? undefined : object }));
}

export function requeue(turn: Turn, worker: number, after: number): void {
  const id = turn.firstWorker(worker);
  const { queue } = turn.state(id);
  const key = turn.state(worker).active;
  if (!queue || key === undefined) return;
  const deadline = turn.world.cluster.now + after;
  if (queue.later.some((entry) => entry.key === key && entry.deadline <= deadline)) return;
  const later = [...queue.later.filter((entry) => entry.key !== key), { key, deadline }];
  turn.update(id, { queue: { ...queue, later: later.sort((a, b) => a.deadline - b.deadline) } });
}

/** Starts the next reconcile, if this worker is idle and there is an object that no other is busy with. */
export function takeNextKey(turn: Turn, id: number): boolean {
  const holder = turn.state(turn.firstWorker(id));
  const { queue } = holder;
  if (!queue || turn.state(id).phase !== 'idle') return false;
  const limit = roundLimit(turn.machine, turn.client(id));
  const busy = workersOf(turn, id).map(({ active }) => active);
  const key = queue.ready.find((ready) => runsOf(holder, ready) < limit && !busy.includes(ready));
  if (key === undefined) return false;
  const [namespace = '', name = ''] = key.split('/');
  const ready = queue.ready.filter((other) => other !== key);
  turn.machine.meter.spent += ready.length + Object.keys(queue.runs).length;
  turn.update(turn.firstWorker(id), {
    queue: { ...queue, ready, runs: { ...queue.runs, [key]: runsOf(holder, key) + 1 } },
  });
  turn.update(id, { phase: 'running', at: 0, variables: { request: bind({ namespace, name }) }, active: key });
  return true;
}
