// Keeps the number of pods that a ReplicaSet or a ReplicationController asks for.
import type { apps, core, meta } from '../apiserver/generated/types.ts';
import { groupBy } from '../json/group-by.ts';
import { counted } from '../text/wording.ts';
import { conditionOf, withCondition, withoutCondition } from './base/conditions.ts';
import { type Controller, NOTHING, type Refused, untilFirst } from './base/controller.ts';
import { isDeleting, type Kind, labelOf, POD, REPLICA_SET, REPLICATION_CONTROLLER } from './base/kinds.ts';
import { countOf } from './base/numbers.ts';
import { claim, createPod, deletePod, ownerKeys, podFrom, selects } from './base/ownership.ts';
import { availableAt, BURST, inDeletionOrder, isActive, isReady, MAX_PODS } from './base/pods.ts';
import { updateStatus, type Write } from './base/writes.ts';

type Replicated = apps.ReplicaSet | core.ReplicationController;

const REPLICA_FAILURE = 'ReplicaFailure';

function scale(set: Replicated, pods: readonly core.Pod[]): Write[] {
  const { replicas = 1, template } = set.spec;
  const missing = Math.min(replicas, MAX_PODS) - pods.length;
  if (missing === 0 || isDeleting(set) || !template) return [];
  const note = `${labelOf(set)} wants ${counted(replicas, 'pod')} and has ${pods.length}.`;
  if (missing > 0) return Array<Write>(Math.min(missing, BURST)).fill(createPod(set, podFrom(set, template), note));
  const byNode = groupBy(pods, ({ spec }) => spec.nodeName);
  return inDeletionOrder(pods, ({ spec }) => byNode.get(spec.nodeName)?.length ?? 0)
    .slice(0, Math.min(-missing, BURST))
    .map((pod) => deletePod(set, pod, note));
}

/** The first refusal's message stays for as long as the refusals go on. */
function conditionsOf(set: Replicated, isScaling: boolean, refused: Refused | undefined, now: number) {
  const { conditions } = set.status;
  if (!isScaling) return withoutCondition(conditions, REPLICA_FAILURE);
  if (conditionOf(set, REPLICA_FAILURE) || (refused?.verb !== 'create' && refused?.verb !== 'delete'))
    return conditions;
  const reason = refused.verb === 'create' ? 'FailedCreate' : 'FailedDelete';
  return withCondition(conditions, { type: REPLICA_FAILURE, status: 'True', reason, message: refused.message }, now);
}

function replicating<T extends Replicated>(
  component: string,
  kind: Kind<T>,
  selectorOf: (set: T) => meta.LabelSelector | null,
): Controller {
  return {
    component,
    watches: [kind, POD],
    keysFor: (change, view) => ownerKeys(change, view, kind, selectorOf),
    reconcile(view, key, now, refused) {
      const set = view.get(kind, key);
      if (!set) return NOTHING;
      const { owned: pods, transfers } = claim(view, set, POD, selectorOf(set), { among: isActive });
      if (transfers.length > 0) return { writes: transfers };

      const scaling = scale(set, pods);
      const availableTimes = pods.map((pod) => availableAt(pod, set.spec.minReadySeconds));
      const ready = countOf(pods, isReady);
      const templateLabels = { matchLabels: set.spec.template?.metadata.labels };
      const status = {
        observedGeneration: set.metadata.generation,
        replicas: pods.length,
        fullyLabeledReplicas: countOf(pods, (pod) => selects(templateLabels, pod)) || undefined,
        readyReplicas: ready || undefined,
        availableReplicas: countOf(availableTimes, (time) => time <= now) || undefined,
        conditions: conditionsOf(set, scaling.length > 0, refused, now),
      };
      const note = `${labelOf(set)} reports ${counted(pods.length, 'pod')}, ${ready} ready.`;
      return {
        writes: [...updateStatus<Replicated>(set, status, note), ...scaling],
        requeueAfter: untilFirst(now, availableTimes),
      };
    },
  };
}

export const replicaSetController = replicating('replicaset-controller', REPLICA_SET, ({ spec }) => spec.selector);

export const replicationController = replicating('replication-controller', REPLICATION_CONTROLLER, ({ spec }) => ({
  matchLabels: spec.selector,
}));
