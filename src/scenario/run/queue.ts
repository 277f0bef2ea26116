// A reconcile loop's work queue, as controller-runtime keeps it: one entry for each object, however many events named it.
import { type Change, type KubeObject, listStored, type ObjectRef, splitApiVersion } from '../../apiserver/index.ts';
import type { Target } from '../../client/target.ts';
import { holds } from '../expression/evaluate.ts';
import type { Reconcile } from '../format/scenario.ts';
import { type Machine, roundLimit, runsOf } from './machine.ts';
import { scopeOf } from './scope.ts';
import type { Turn } from './turn.ts';
import { bind, type Queue } from './world.ts';

type Name = Pick<ObjectRef, 'namespace' | 'name'>;

const keyOf = ({ namespace, name }: Name) => `${namespace}/${name}`;
const targetOf = (machine: Machine, text: string) => machine.target(machine.start, text);
const isOf = (target: Target, ref: ObjectRef) =>
  target.ref?.group === ref.group && target.ref.resource === ref.resource;
const isWanted = ({ ref }: Target, name: Name) => !ref?.name || keyOf(ref) === keyOf(name);

/** An informer's first list queues every object. */
export function startQueue({ machine, world }: Turn, reconcile: Reconcile): Queue {
  const target = targetOf(machine, reconcile.for);
  const stored = target.ref ? listStored(world.cluster, target.ref.group, target.ref.resource) : [];
  return { ready: stored.flatMap(({ ref }) => (isWanted(target, ref) ? keyOf(ref) : [])), later: [], runs: {} };
}

export function enqueue(turn: Turn, id: number, key: string): void {
  const { queue, begun } = turn.state(id);
  // A reconcile that has yet to make a move will see this event's effect, so the two are merged.
  if (!queue || queue.ready.includes(key) || (queue.active === key && !begun)) return;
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

/** Queues what a change concerns. Throws a `StepError` if `when` cannot be evaluated. */
export function queueChange(turn: Turn, id: number, { type, ref, object, previous }: Change): void {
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

export function requeue(turn: Turn, id: number, after: number): void {
  const { queue } = turn.state(id);
  const key = queue?.active;
  if (!queue || key === undefined) return;
  const deadline = turn.world.cluster.now + after;
  if (queue.later.some((entry) => entry.key === key && entry.deadline <= deadline)) return;
  const later = [...queue.later.filter((entry) => entry.key !== key), { key, deadline }];
  turn.update(id, { queue: { ...queue, later: later.sort((a, b) => a.deadline - b.deadline) } });
}

/** Starts the next reconcile, if the loop is idle and has one to do. */
export function takeNextKey(turn: Turn, id: number): boolean {
  const state = turn.state(id);
  const { queue, phase } = state;
  const limit = roundLimit(turn.machine, turn.client(id));
  const key = phase === 'idle' ? queue?.ready.find((ready) => runsOf(state, ready) < limit) : undefined;
  if (!queue || key === undefined) return false;
  const [namespace = '', name = ''] = key.split('/');
  const ready = queue.ready.filter((other) => other !== key);
  turn.machine.meter.spent += ready.length + Object.keys(queue.runs).length;
  turn.update(id, {
    phase: 'running',
    at: 0,
    variables: { request: bind({ namespace, name }) },
    queue: { ...queue, ready, active: key, runs: { ...queue.runs, [key]: runsOf(state, key) + 1 } },
  });
  return true;
}
