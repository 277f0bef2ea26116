// Making the cluster as it is now the scenario's start, so that only what is typed next takes part in the race.
import { allStored, type ClusterState, getObject, type KubeObject, mergePatch } from '../../apiserver/index.ts';
import { equal, type Json } from '../../json/json.ts';
import { type Scenario, startCluster } from '../../scenario/index.ts';
import { stepsPath } from '../composer/steps.ts';
import { edit } from '../editor/document.ts';

/** These hold a rollout's history, which no controller can make again. */
const HISTORY = ['ReplicaSet', 'ControllerRevision'];

function isRemade({ kind, metadata }: KubeObject): boolean {
  const isControlled = metadata.ownerReferences?.some(({ controller }) => controller);
  const isFromControllers = metadata.managedFields?.every(({ manager }) => manager === 'kube-controller-manager');
  if (HISTORY.includes(kind) || kind.startsWith('PersistentVolume')) return false;
  return kind === 'Event' || !!isControlled || !!isFromControllers;
}

function startingObjects({ server }: Scenario, cluster: ClusterState): Json[] {
  const empty = startCluster({ server, given: [] });
  const leftOut = { metadata: { resourceVersion: null, creationTimestamp: null } };
  return allStored(cluster).flatMap(({ ref, object }) => {
    const there = getObject(empty, ref);
    const isAsAtFirst = there && equal(mergePatch(there, leftOut), mergePatch(object, leftOut));
    if (isAsAtFirst || (server.workloads && isRemade(object))) return [];
    return [mergePatch(object, leftOut)];
  });
}

/** The scenario's text with those objects as `given`, and with clients that have done nothing yet. */
export function startingFrom(scenario: Scenario, cluster: ClusterState): string {
  return edit(scenario.source, (draft) => {
    draft.set(['given'], startingObjects(scenario, cluster));
    draft.set(['order'], undefined);
    for (const { family } of scenario.clients) draft.set(stepsPath(family, draft.get(['clients', family])), []);
  });
}
