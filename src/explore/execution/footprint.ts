// What a request depends on. When in doubt it depends on everything, which costs orders and never loses one.
import { type ClusterState, keyOf, listStored, type ObjectRef, type Route } from '../../apiserver/index.ts';
import { keyPrefix } from '../../apiserver/store/cluster.ts';
import { jsonOf } from '../../client/http.ts';
import { objectIn, textIn } from '../../json/loose.ts';
import type { Reads } from './step.ts';

/** Routing, authentication, authorization, admission or allocation reads these on behalf of requests for others. */
const GOVERNING_GROUPS =
  /^(rbac|admissionregistration|api(extensions|registration)|scheduling|node|storage|policy|auth)/;
const GOVERNING_RESOURCES = new Set([
  'namespaces',
  'resourcequotas',
  'limitranges',
  'serviceaccounts',
  'services',
  'servicecidrs',
  'ipaddresses',
  'ingressclasses',
  'nodes',
]);

export const governsOthers = ({ group, resource }: ObjectRef) =>
  GOVERNING_RESOURCES.has(resource) || (GOVERNING_GROUPS.test(group) && /^policy$|\.k8s\.io$/.test(group));

/** Renewing a lease or recording an event is no progress. */
export const isHeartbeat = ({ resource }: ObjectRef) => resource === 'leases' || resource === 'events';

const ADMISSION = 'admissionregistration.k8s.io';

/** With one of these stored, admitting a write may read any other object. */
const READS_OTHERS = [
  ['', 'resourcequotas'],
  [ADMISSION, 'validatingadmissionpolicybindings'],
  [ADMISSION, 'validatingwebhookconfigurations'],
  [ADMISSION, 'mutatingwebhookconfigurations'],
] as const;

export function readsOf(cluster: ClusterState, route: Route | undefined): Reads {
  if (!route) return undefined;
  const { verb, ref, subresource, request } = route;
  // A token is valid only while the object that it is bound to exists.
  if (request.headers?.authorization || !['', 'status', 'scale'].includes(subresource)) return undefined;
  if (request.method !== 'GET') {
    const readsOthers = READS_OTHERS.some(([group, resource]) => listStored(cluster, group, resource).length > 0);
    if (readsOthers || governsOthers(ref)) return undefined;
  }
  const name = verb === 'create' ? textIn(objectIn(objectIn(jsonOf(request)).metadata).name) : ref.name;
  return [name ? keyOf({ ...ref, name }) : keyPrefix(ref.group, ref.resource, ref.namespace)];
}
