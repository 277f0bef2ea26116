// What a cluster that runs workloads starts with, beside its user's objects.
import type { core } from '../apiserver/generated/types.ts';
import { type ClusterState, type KubeObject, seedObjects } from '../apiserver/index.ts';
import { putObject } from '../apiserver/store/cluster.ts';
import { groupBy } from '../json/group-by.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { NO_INDEXES } from './base/indexes.ts';
import {
  type ApiObject,
  CLAIM,
  CLUSTER_ROLE,
  controllerOf,
  keyIn,
  nameOf,
  NODE,
  POD,
  SERVICE_ACCOUNT,
  splitKey,
  STORAGE_CLASS,
  typeOf,
  VOLUME,
} from './base/kinds.ts';
import { View } from './base/view.ts';
import { newNode } from './kubelet/nodes.ts';
import { startQueue } from './queue.ts';
import { runToRest } from './rest.ts';
import { outdatedRoles } from './role-aggregation.ts';
import { defaultClass, STANDARD_CLASS, volumeFor } from './volumes/provisioning.ts';

const FURNISHERS = ['service-account-controller', 'root-ca-publisher', 'node-controller'] as const;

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

/** `kubectl get all` has pods, but not their nodes. Each that is made has the labels that its pods ask for. */
function nodesFor(view: View, pods: readonly core.Pod[]): JsonObject[] {
  return [...groupBy(pods, ({ spec }) => spec.nodeName)].flatMap(([name, residents]) => {
    if (!name || view.get(NODE, name)) return [];
    const labels = Object.fromEntries(residents.flatMap(({ spec }) => Object.entries(spec.nodeSelector ?? {})));
    return [newNode(name, view.cluster.now, labels)];
  });
}

/** Nor does it have their accounts, without which they could not be replaced. */
function accountsFor(view: View, pods: readonly core.Pod[]): JsonObject[] {
  const keys = pods.flatMap(({ metadata, spec: { serviceAccountName: name } }) =>
    name && name !== 'default' ? keyIn(metadata.namespace, name) : [],
  );
  return [...new Set(keys)]
    .filter((key) => !view.get(SERVICE_ACCOUNT, key))
    .map((key) => ({ ...typeOf(SERVICE_ACCOUNT), metadata: splitKey(key) }));
}

/** The volumes of claims that were bound in another cluster. */
const volumesFor = (view: View, claims: readonly core.PersistentVolumeClaim[]) =>
  claims
    .filter(({ spec, status }) => status.phase === 'Bound' && spec.volumeName && !view.get(VOLUME, spec.volumeName))
    .map((claim) => volumeFor(claim, STANDARD_CLASS));

/** Stored directly, since applying the default roles' many rules would be a fifth of a short test. */
const withAggregatedRoles = (before: ClusterState) =>
  outdatedRoles(viewOf(before)).reduce((cluster, role) => {
    const ref = { group: CLUSTER_ROLE.group, resource: CLUSTER_ROLE.resource, namespace: '', name: nameOf(role) };
    return putObject(cluster, { ref, object: role as KubeObject, claims: [] });
  }, before);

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
  if (isFirst)
    cluster = withAggregatedRoles(seedObjects(cluster, [...basicsFor(viewOf(cluster)), METRICS_READER], 'kuberace'));
  const view = viewOf(cluster);
  const isSeeded = ({ metadata }: ApiObject) => Number(metadata.resourceVersion) > before.revision;
  const pods = view.list(POD).filter(isSeeded);
  const claims = view.list(CLAIM).filter(isSeeded);
  const missing = [...nodesFor(view, pods), ...accountsFor(view, pods), ...volumesFor(view, claims)];
  return runToRest({ cluster: seedObjects(cluster, missing, 'kuberace'), queue: startQueue(FURNISHERS) }).cluster;
}
