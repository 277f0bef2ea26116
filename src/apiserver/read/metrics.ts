import { groupBy } from '../../json/group-by.ts';
import type { core } from '../generated/types.ts';
import type { ApiResponse } from '../http.ts';
import { metricsOfNode, metricsOfPod } from '../kinds/workloads/metrics.ts';
import type { KubeObject } from '../object.ts';
import { type Route, subjectOf } from '../routing/route.ts';
import { selects } from '../selectors/selection.ts';
import { objectNotFound } from '../status.ts';
import { type ClusterState, listStored } from '../store/cluster.ts';
import { listOptionsOf } from './list-options.ts';
import { respond, respondWithList } from './respond.ts';

function measure(cluster: ClusterState, { ref }: Route): KubeObject[] {
  const stored = (resource: string) => listStored(cluster, '', resource, ref.namespace).map(({ object }) => object);
  const pods = stored('pods') as unknown as core.Pod[];
  if (ref.resource === 'pods') return pods.flatMap((pod) => metricsOfPod(pod, cluster.now) ?? []);
  const byNode = groupBy(pods, ({ spec }) => spec.nodeName);
  return stored('nodes').map((node) => metricsOfNode(node, byNode.get(node.metadata.name) ?? [], cluster.now));
}

/** A get or a list of metrics.k8s.io. Like metrics-server's, its lists have no version and no pages. */
export function readMetrics(cluster: ClusterState, route: Route): ApiResponse {
  const all = measure(cluster, route);
  if (route.verb === 'list') {
    const { selection } = listOptionsOf(route);
    return respondWithList(cluster, route, {
      metadata: {},
      items: all.filter((one) => selects(route.resource, selection, one)),
    });
  }
  const found = all.find(({ metadata }) => metadata.name === route.ref.name);
  if (!found) throw objectNotFound(subjectOf(route));
  return respond(cluster, route, 200, found);
}
