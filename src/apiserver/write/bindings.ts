import { decodeBody } from '../body/request-body.ts';
import { findResource, refOf } from '../routing/catalog.ts';
import type { Route } from '../routing/route.ts';
import type { ClusterState } from '../store/cluster.ts';

/** A POST to `bindings` is the old spelling of a POST to a pod's `binding`. Any other route stays as it is. */
export function bindingRoute(cluster: ClusterState, route: Route): Route {
  const pods = route.ref.resource === 'bindings' && route.ref.group === '' && findResource(cluster, 'v1', 'pods');
  if (!pods) return route;
  const { name = '' } = decodeBody(route.resource, route.request, () => undefined).draft.metadata;
  return { ...route, resource: pods, ref: refOf(pods, route.ref.namespace, name), subresource: 'binding' };
}
