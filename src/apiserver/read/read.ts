// The requests that store nothing.
import type { Json } from '../../json/json.ts';
import { mutate, validate } from '../admission/chain.ts';
import { askerOf } from '../auth/authorize.ts';
import { Handling } from '../call.ts';
import type { ApiResponse } from '../http.ts';
import { METRICS_VERSION } from '../kinds/workloads/metrics.ts';
import { type Route, subjectOf } from '../routing/route.ts';
import { objectNotFound } from '../status.ts';
import { type ClusterState, getObject } from '../store/cluster.ts';
import { notSimulated } from '../write/action.ts';
import { startAdmission } from '../write/admit.ts';
import { sentObject } from '../write/endpoint.ts';
import { adoptNamespace } from '../write/metadata-checks.ts';
import { recordUpdate } from '../write/ownership.ts';
import { readScale } from '../write/scale.ts';
import { startWrite } from '../write/write.ts';
import { list } from './list.ts';
import { readLog } from './log.ts';
import { readMetrics } from './metrics.ts';
import { respond, respondWithList } from './respond.ts';
import { answerReview } from './reviews.ts';
import { parseVersion, requireReached } from './versions.ts';
import { openWatch } from './watch.ts';

/** A review is a question that is asked with a POST. */
const isReview = ({ resource }: Route) => resource.info.kind.endsWith('Review') && !resource.custom;

export const storesNothing = (route: Route) => route.request.method === 'GET' || isReview(route);

function get(cluster: ClusterState, route: Route): ApiResponse {
  const { resource, ref, subresource, query } = route;
  requireReached(cluster, parseVersion(query.get('resourceVersion') ?? ''));
  const stored = getObject(cluster, ref);
  if (!stored) throw objectNotFound(subjectOf(route));
  const object = resource.fromStored(stored);
  if (subresource === 'scale') return respond(cluster, route, 200, readScale(route, object));
  if (subresource && !resource.subresources[subresource]?.verbs.includes('patch')) throw notSimulated(subresource);
  return respond(cluster, route, 200, object);
}

export function read(cluster: ClusterState, route: Route, handling: Handling): ApiResponse {
  if (route.subresource === 'log') return readLog(cluster, route);
  if (route.resource.apiVersion === METRICS_VERSION && !route.resource.custom) return readMetrics(cluster, route);
  if (route.verb === 'get') return get(cluster, route);
  if (route.verb === 'list') return respondWithList(cluster, route, list(cluster, route));
  if (route.verb === 'watch')
    return { status: 200, headers: { 'content-type': 'application/json' }, body: '', watch: openWatch(cluster, route) };
  const write = startWrite(cluster, route, handling);
  const { draft: review } = sentObject(write);
  adoptNamespace(route, review);
  recordUpdate(write, review, undefined);
  const admission = startAdmission(write, { operation: 'CREATE' });
  const admitted = mutate(admission, review);
  validate(admission, admitted);
  const answer = answerReview(askerOf(cluster, handling), admitted);
  return respond(cluster, route, 201, route.resource.decode(answer as Json));
}
