// Keeps the Endpoints of each Service that has a selector.
import type { core } from '../../apiserver/generated/types.ts';
import { groupBy } from '../../json/group-by.ts';
import { equal } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { orAbsent } from '../base/conditions.ts';
import { type Controller, NOTHING } from '../base/controller.ts';
import { ENDPOINTS, isDeleting, labelOf, POD, SERVICE, typeOf } from '../base/kinds.ts';
import { isReady } from '../base/pods.ts';
import { create, remove, update } from '../base/writes.ts';
import { type Backend, backendsOf, hasSelector, labelsFrom, serviceKeys } from './backends.ts';

const MANAGED_BY = 'endpoints.kubernetes.io/managed-by';
/** A real controller lists no more. */
const MAX_ADDRESSES = 1000;

/** Ports that the same pods serve share a subset. */
function subsetsOf({ spec }: core.Service, backends: readonly Backend[]): core.EndpointSubset[] {
  const listed = backends
    .filter(({ pod }) => spec.publishNotReadyAddresses || !isDeleting(pod))
    .slice(0, MAX_ADDRESSES);
  const takesTraffic = ({ pod }: Backend) => spec.publishNotReadyAddresses || isReady(pod);
  const addressesOf = (some: readonly Backend[]) => orAbsent(some.map(({ ip, identity }) => ({ ip, ...identity })));
  const subset = (serving: readonly Backend[], ports?: core.EndpointPort[]) => ({
    addresses: addressesOf(serving.filter(takesTraffic)),
    notReadyAddresses: addressesOf(serving.filter((backend) => !takesTraffic(backend))),
    ports,
  });
  if (!spec.ports) return listed.length > 0 ? [subset(listed)] : [];

  const offers = listed.flatMap((backend) => backend.ports.map((port) => ({ backend, port })));
  const byPort = [...groupBy(offers, ({ port }) => printJson(port)).values()].map((same) => ({
    ports: same.slice(0, 1).map(({ port }) => port),
    serving: same.map(({ backend }) => backend),
  }));
  return [...groupBy(byPort, ({ serving }) => serving.map(({ pod }) => pod.metadata.uid).join()).values()].map((same) =>
    subset(
      same[0]?.serving ?? [],
      same.flatMap(({ ports }) => ports),
    ),
  );
}

export const endpointsController: Controller = {
  component: 'endpoint-controller',
  watches: [SERVICE, ENDPOINTS, POD],
  keysFor: serviceKeys,
  reconcile(view, key) {
    const [service, old] = [view.get(SERVICE, key), view.get(ENDPOINTS, key)];
    if (!service) {
      const isStale = old?.metadata.labels?.[MANAGED_BY] && !isDeleting(old);
      return isStale ? { writes: [remove(old, `The Service of ${labelOf(old)} is gone.`)] } : NOTHING;
    }
    if (!hasSelector(service)) return NOTHING;
    const labels = { ...labelsFrom(service), [MANAGED_BY]: 'endpoint-controller' };
    const subsets = orAbsent(subsetsOf(service, backendsOf(view, service)));
    if (old && equal([old.metadata.labels, old.subsets], [labels, subsets])) return NOTHING;
    const { name, namespace } = service.metadata;
    const endpoints = { ...typeOf(ENDPOINTS), metadata: { ...old?.metadata, name, namespace, labels }, subsets };
    return { writes: [(old ? update : create)(endpoints, `The Endpoints of ${labelOf(service)} follow its pods.`)] };
  },
};
