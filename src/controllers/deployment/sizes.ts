// How large each of a Deployment's ReplicaSets should be next.
import type { apps } from '../../apiserver/generated/types.ts';
import { sumOf } from '../base/numbers.ts';
import { allOf, byAge, DESIRED, marginsOf, MAX, numberIn, type Sets, sizeOf } from './sets.ts';

/** A set that is not named stays as it is. */
export type Sizes = Map<apps.ReplicaSet, number>;

const isActive = (set: apps.ReplicaSet) => sizeOf(set) > 0;

/** The status of a set that was just scaled down still counts the pods that are about to go. */
const availableIn = (set: apps.ReplicaSet) => Math.min(set.status.availableReplicas ?? 0, sizeOf(set));

export const emptied = (sets: Sets['old']): Sizes => new Map(sets.filter(isActive).map((set) => [set, 0]));

/** Whether `replicas` has changed since the sets were last scaled. */
export const wasRescaled = (deployment: apps.Deployment, sets: Sets) =>
  allOf(sets).some(
    (set) => isActive(set) && !!set.metadata.annotations?.[DESIRED] && numberIn(set, DESIRED) !== sizeOf(deployment),
  );

/** In the middle of a rollout, each set takes its share of the change, and the largest takes what rounding leaves. */
function inProportion(deployment: apps.Deployment, active: readonly apps.ReplicaSet[]): Sizes {
  const allowed = sizeOf(deployment) && sizeOf(deployment) + marginsOf(deployment).surge;
  const total = sumOf(active, sizeOf);
  const direction = Math.sign(allowed - total);
  const largestFirst = active.toSorted((a, b) => sizeOf(b) - sizeOf(a) || direction * byAge(b, a));
  const sizes: Sizes = new Map();
  let left = allowed - total;
  for (const set of largestFirst) {
    const share = Math.round((sizeOf(set) * allowed) / (numberIn(set, MAX) || total)) - sizeOf(set);
    const change = left === 0 ? 0 : direction > 0 ? Math.min(share, left) : Math.max(share, left);
    sizes.set(set, sizeOf(set) + change);
    left -= change;
  }
  const [largest] = largestFirst;
  if (largest) sizes.set(largest, Math.max(0, (sizes.get(largest) ?? 0) + left));
  return sizes;
}

/** Follows a change of `replicas` without taking the rollout further. */
export function rescaled(deployment: apps.Deployment, sets: Sets): Sizes {
  const { current, old } = sets;
  const size = sizeOf(deployment);
  const active = allOf(sets).filter(isActive);
  if (active.length <= 1) {
    const only = active[0] ?? current ?? old.at(-1);
    return new Map(only && (isActive(only) || size > 0) ? [[only, size]] : []);
  }
  const isFull =
    current && [sizeOf(current), numberIn(current, DESIRED), availableIn(current)].every((n) => n === size);
  return isFull ? emptied(old) : inProportion(deployment, active);
}

/** One step of a rolling update: the current set grows as far as the surge allows, or else the old ones shrink. */
export function rolled(deployment: apps.Deployment, current: apps.ReplicaSet, old: Sets['old']): Sizes {
  const size = sizeOf(deployment);
  const { surge, unavailable } = marginsOf(deployment);
  const total = sizeOf(current) + sumOf(old, sizeOf);
  const grown = Math.min(size, sizeOf(current) + Math.max(0, size + surge - total));
  if (grown !== sizeOf(current)) return new Map([[current, grown]]);

  const sizes: Sizes = new Map();
  /** Takes up to `count` pods from the old sets, oldest first, leaving each at least its floor. */
  function shrink(count: number, floorOf: (set: apps.ReplicaSet) => number): void {
    let left = count;
    for (const set of old) {
      const before = sizes.get(set) ?? sizeOf(set);
      const taken = Math.min(left, before - floorOf(set));
      if (taken <= 0) continue;
      sizes.set(set, before - taken);
      left -= taken;
    }
  }
  const needed = size - unavailable;
  const spare = sumOf(old, sizeOf) + availableIn(current) - needed;
  if (spare <= 0) return sizes;
  // Pods that are not available cost nothing to lose, so they go first.
  shrink(spare, availableIn);
  shrink(sumOf([current, ...old], availableIn) - needed, () => 0);
  return sizes;
}
