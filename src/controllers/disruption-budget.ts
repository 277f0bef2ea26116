// Works out how many of a PodDisruptionBudget's pods may be evicted.
import type { core, meta, policy } from '../apiserver/generated/types.ts';
import { counted } from '../text/wording.ts';
import { statusText, withCondition } from './base/conditions.ts';
import { type Controller, NOTHING, untilFirst } from './base/controller.ts';
import {
  BUDGET,
  controllerOf,
  EVENT,
  isAbout,
  isDeleting,
  keyIn,
  keyOfObject,
  labelOf,
  nameOf,
  POD,
  REPLICA_SET,
  timeOf,
  versionsIn,
} from './base/kinds.ts';
import { countOf, shareOf } from './base/numbers.ts';
import { selects } from './base/ownership.ts';
import { isReady } from './base/pods.ts';
import { scaleOf } from './base/scale.ts';
import type { View } from './base/view.ts';
import { normal, updateStatus, warning } from './base/writes.ts';

/** An evicted pod that is not being deleted after this long counts as healthy again. */
const EVICTION_TIMEOUT_MS = 120_000;

/** A Deployment answers for all of its ReplicaSets. */
function workloadOf(view: View, pod: core.Pod): meta.OwnerReference | undefined {
  const owner = controllerOf(pod);
  const set = owner?.kind === REPLICA_SET.kind && view.get(REPLICA_SET, keyIn(pod.metadata.namespace, owner.name));
  const above = set ? controllerOf(set) : undefined;
  return above?.kind === 'Deployment' ? above : owner;
}

/** How many pods there should be, or why that is not known. Only a plain `minAvailable` does without the workloads. */
function expectedOf(
  view: View,
  { metadata, spec }: policy.PodDisruptionBudget,
  pods: readonly core.Pod[],
): number | string {
  if (typeof spec.minAvailable === 'number') return pods.length;
  if (spec.minAvailable === undefined && spec.maxUnavailable === undefined) return 0;
  const workloads = new Map(pods.flatMap((pod) => workloadOf(view, pod) ?? []).map((owner) => [owner.uid, owner]));
  let expected = 0;
  for (const workload of workloads.values()) {
    const found = scaleOf(view, metadata.namespace, workload);
    if (typeof found === 'string') return found;
    expected += found.scale.spec.replicas ?? 0;
  }
  return expected;
}

export const disruptionController: Controller = {
  component: 'controllermanager',
  // A workload may be of any kind.
  watches: 'everything',
  keysFor(change, view) {
    if (isAbout(change, BUDGET)) return [keyOfObject(change.object)];
    if (!change.ref.namespace || isAbout(change, EVENT)) return [];
    const pods = versionsIn(change, POD);
    return view
      .list(BUDGET, change.ref.namespace)
      .filter(({ spec }) => pods.length === 0 || pods.some((pod) => selects(spec.selector, pod)))
      .map(keyOfObject);
  },
  reconcile(view, key, now) {
    const budget = view.get(BUDGET, key);
    if (!budget) return NOTHING;
    const { metadata, spec, status: old } = budget;
    const observedGeneration = metadata.generation;
    const allowing = (allowed: boolean, reason: string, message = '') =>
      withCondition(
        old.conditions,
        { type: 'DisruptionAllowed', status: statusText(allowed), reason, message, observedGeneration },
        now,
      );
    const pods = view.podsMatching(metadata.namespace, spec.selector);
    const expectedPods = expectedOf(view, budget, pods);
    if (typeof expectedPods === 'string') {
      const status = { ...old, disruptionsAllowed: 0, conditions: allowing(false, 'SyncFailed', expectedPods) };
      const event = warning(
        budget,
        'CalculateExpectedPodCountFailed',
        `Failed to calculate the number of expected pods: ${expectedPods}`,
      );
      return {
        writes: updateStatus(budget, status, `${labelOf(budget)} cannot tell how many pods there should be.`, event),
      };
    }

    const living = new Map(pods.filter((pod) => !isDeleting(pod)).map((pod) => [nameOf(pod), pod]));
    const expiryOf = (evictedAt: string) => timeOf(evictedAt) + EVICTION_TIMEOUT_MS;
    const disrupted = Object.entries(old.disruptedPods ?? {}).filter(
      ([name, time]) => living.has(name) && now < expiryOf(time),
    );
    for (const [name] of disrupted) living.delete(name);
    const currentHealthy = countOf([...living.values()], isReady);
    const desiredHealthy =
      spec.maxUnavailable === undefined
        ? shareOf(spec.minAvailable, expectedPods, Math.ceil)
        : Math.max(0, expectedPods - shareOf(spec.maxUnavailable, expectedPods, Math.ceil));
    const disruptionsAllowed = expectedPods > 0 ? Math.max(0, currentHealthy - desiredHealthy) : 0;
    const status = {
      observedGeneration,
      disruptedPods: disrupted.length > 0 ? Object.fromEntries(disrupted) : undefined,
      disruptionsAllowed,
      currentHealthy,
      desiredHealthy,
      expectedPods,
      conditions: allowing(disruptionsAllowed > 0, disruptionsAllowed > 0 ? 'SufficientPods' : 'InsufficientPods'),
    };
    const note = `${labelOf(budget)} has ${counted(currentHealthy, 'healthy pod')} and needs ${desiredHealthy}.`;
    const events = pods.length === 0 ? [normal(budget, 'NoPods', 'No matching pods found')] : [];
    return {
      writes: updateStatus(budget, status, note, ...events),
      requeueAfter: untilFirst(
        now,
        disrupted.map(([, time]) => expiryOf(time)),
      ),
    };
  },
};
