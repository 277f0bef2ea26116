// What a cluster that runs workloads starts with, beside its user's objects.
import type { core } from '../apiserver/generated/types.ts';
import { type ClusterState, seedObjects } from '../apiserver/index.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { NO_INDEXES } from './base/indexes.ts';
import {
  type ApiObject,
  CLAIM,
  controllerOf,
  isDeleting,
  keyIn,
  NAMESPACE,
  NODE,
  POD,
  SERVICE_ACCOUNT,
  STORAGE_CLASS,
  typeOf,
  VOLUME,
} from './base/kinds.ts';
import { View } from './base/view.ts';
import { newNode } from './kubelet/nodes.ts';
import { startQueue } from './queue.ts';
import { runToRest } from './rest.ts';
import { defaultClass, STANDARD_CLASS, volumeFor } from './volumes/provisioning.ts';

const FURNISHERS = [
  'service-account-controller',
  'root-ca-publisher',
  'role-aggregation-controller',
  'node-controller',
] as const;

/** What installing metrics-server adds, so that whoever may view pods may see what they use. */
const METRICS_READER = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  metadata: {
    name: 'system:aggregated-metrics-reader',
    labels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' },
  },
  rules: [{ apiGroups: ['metrics.k8s.io'], resources: ['pods', 'nodes'], verbs: ['get', 'list', 'watch'] }],
};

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

/** The volumes of claims that were bound in another cluster. */
const volumesFor = (view: View, claims: readonly core.PersistentVolumeClaim[]) =>
  claims
    .filter(({ spec, status }) => status.phase === 'Bound' && spec.volumeName && !view.get(VOLUME, spec.volumeName))
    .map((claim) => volumeFor(claim, STANDARD_CLASS));

/** A node and a default class, unless the starting objects bring their own. */
function basicsFor(view: View): JsonObject[] {
  // A DaemonSet's pods stand for their cluster's nodes, and it would answer one more node with one more pod.
  const hasNodes =
    view.list(NODE).length > 0 ||
    view.list(POD).some((pod) => controllerOf(pod)?.kind === 'DaemonSet' && pod.spec.nodeName);
  const hasClass = defaultClass(view) ?? view.get(STORAGE_CLASS, STANDARD_CLASS.metadata.name);
  return [...(hasNodes ? [] : [newNode('node-1', view.cluster.now)]), ...(hasClass ? [] : [STANDARD_CLASS])];
}

/**
 * Seeds a cluster that runs workloads, and adds what the objects need to run: whatever they name and another cluster
 * had, each namespace's default account and, the first time, a node and a storage class. Workloads are left for the
 * controllers to find. Throws a `SeedError`.
 */
export function seedWorkloads(before: ClusterState, manifests: readonly Json[]): ClusterState {
  let cluster = seedObjects(before, manifests);
  const isFirst = !viewOf(before).get(SERVICE_ACCOUNT, 'default/default');
  if (isFirst) cluster = seedObjects(cluster, [...basicsFor(viewOf(cluster)), METRICS_READER], 'kuberace');
  const view = viewOf(cluster);
  const isSeeded = ({ metadata }: ApiObject) => Number(metadata.resourceVersion) > before.revision;
  const missing = [
    ...missingFor(view, view.list(POD).filter(isSeeded)),
    ...volumesFor(view, view.list(CLAIM).filter(isSeeded)),
  ];
  return runToRest({ cluster: seedObjects(cluster, missing, 'kuberace'), queue: startQueue(FURNISHERS) }).cluster;
}
