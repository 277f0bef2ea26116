// What a cluster that runs workloads starts with, beside its user's objects.
import type { core } from '../apiserver/generated/types.ts';
import { type ClusterState, seedObjects } from '../apiserver/index.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { NO_INDEXES } from './base/indexes.ts';
import { controllerOf, isDeleting, keyIn, NAMESPACE, NODE, POD, SERVICE_ACCOUNT, typeOf } from './base/kinds.ts';
import { View } from './base/view.ts';
import { newNode } from './kubelet/nodes.ts';
import { startQueue } from './queue.ts';
import { runToRest } from './rest.ts';

const FURNISHERS = ['service-account-controller', 'root-ca-publisher', 'node-controller'] as const;

const viewOf = (cluster: ClusterState) => new View(cluster, NO_INDEXES, []);

/** `kubectl get all` has pods, but neither the nodes nor the accounts that they name. */
function missingFor(view: View, pods: readonly core.Pod[]): JsonObject[] {
  const missing = new Map<string, JsonObject>();
  for (const { metadata, spec } of pods) {
    const { namespace = '' } = metadata;
    const { nodeName, serviceAccountName: name } = spec;
    if (nodeName && !view.get(NODE, nodeName)) missing.set(nodeName, newNode(nodeName, view.cluster.now));
    const home = view.get(NAMESPACE, namespace);
    if (name && home && !isDeleting(home) && !view.get(SERVICE_ACCOUNT, keyIn(namespace, name)))
      missing.set(keyIn(namespace, name), { ...typeOf(SERVICE_ACCOUNT), metadata: { namespace, name } });
  }
  return [...missing.values()];
}

/**
 * Seeds a cluster that runs workloads, and adds what the objects need to run: the nodes and accounts that their pods
 * name, each namespace's default account and, the first time, `node-1` unless they bring nodes of their own. Workloads
 * are left for the controllers to find. Throws a `SeedError`.
 */
export function seedWorkloads(before: ClusterState, manifests: readonly Json[]): ClusterState {
  const seeded = seedObjects(before, manifests);
  const view = viewOf(seeded);
  const pods = view.list(POD).filter(({ metadata }) => Number(metadata.resourceVersion) > before.revision);
  const isFirst = !viewOf(before).get(SERVICE_ACCOUNT, 'default/default');
  // A DaemonSet's pods stand for their cluster's nodes, and it would answer one more node with one more pod.
  const bringsNodes =
    view.list(NODE).length > 0 || pods.some((pod) => controllerOf(pod)?.kind === 'DaemonSet' && pod.spec.nodeName);
  const withNode = isFirst && !bringsNodes ? seedObjects(seeded, [newNode('node-1', seeded.now)], 'kubelet') : seeded;
  const cluster = seedObjects(withNode, missingFor(viewOf(withNode), pods), 'kubelet');
  return runToRest({ cluster, queue: startQueue(FURNISHERS) }).cluster;
}
