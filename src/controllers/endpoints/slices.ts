// Keeps each Service's EndpointSlices: from its pods if it has a selector, and otherwise from the Endpoints that it is given.
import type { core, discovery } from '../../apiserver/generated/types.ts';
import { groupBy } from '../../json/group-by.ts';
import { equal } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { type Controller, NOTHING } from '../base/controller.ts';
import { TERMS } from '../base/indexes.ts';
import {
  type ApiObject,
  ENDPOINT_SLICE,
  ENDPOINTS,
  isAbout,
  isDeleting,
  keyIn,
  labelOf,
  nameOf,
  POD,
  SERVICE,
  typeOf,
  versionsIn,
} from '../base/kinds.ts';
import { controlledBy } from '../base/ownership.ts';
import { isReady } from '../base/pods.ts';
import type { View } from '../base/view.ts';
import { create, remove, update, type Write } from '../base/writes.ts';
import { backendsOf, hasSelector, labelsFrom, serviceKeys } from './backends.ts';

const SERVICE_NAME = 'kubernetes.io/service-name';
const MANAGED_BY = 'endpointslice.kubernetes.io/managed-by';
const SLICE_SIZE = 100;

type Content = Pick<discovery.EndpointSlice, 'addressType' | 'endpoints' | 'ports'>;

interface Entry {
  readonly endpoint: discovery.Endpoint;
  readonly ports: readonly core.EndpointPort[];
}

const familyOf = ({ endpoint }: Entry) => (endpoint.addresses?.[0]?.includes(':') ? 'IPv6' : 'IPv4');

/** A slice has one address family and one list of ports. */
function contentsOf(entries: readonly Entry[]): Content[] {
  return [...groupBy(entries, (entry) => familyOf(entry) + printJson(entry.ports)).values()].flatMap((same) =>
    same.flatMap((first, at) => {
      if (at % SLICE_SIZE !== 0) return [];
      const endpoints = same.slice(at, at + SLICE_SIZE).map(({ endpoint }) => endpoint);
      return [
        {
          addressType: familyOf(first),
          endpoints,
          ports: first.ports.map((port) => ({ ...port, name: port.name ?? '' })),
        },
      ];
    }),
  );
}

const holds = (slice: Content, { addressType, endpoints, ports }: Content) =>
  slice.addressType === addressType &&
  equal([slice.endpoints ?? [], slice.ports ?? []], [endpoints ?? [], ports ?? []]);

/** Leaves the slices that are right, rewrites the others, and makes or deletes what is left over. */
function writeSlices(
  view: View,
  owner: ApiObject,
  manager: string,
  given: object,
  contents: readonly Content[],
): Write[] {
  const labels = { ...given, [SERVICE_NAME]: nameOf(owner), [MANAGED_BY]: manager };
  const spare = new Set(
    view
      .find(ENDPOINT_SLICE, TERMS.owner(owner.metadata.uid))
      .filter((slice) => slice.metadata.labels?.[MANAGED_BY] === manager && !isDeleting(slice)),
  );
  function take(test: (slice: discovery.EndpointSlice) => boolean): discovery.EndpointSlice | undefined {
    const slice = [...spare].find(test);
    if (slice) spare.delete(slice);
    return slice;
  }
  const note = `The EndpointSlices of ${labelOf(owner)} follow its addresses.`;
  const writes = contents
    .filter((content) => !take((slice) => holds(slice, content) && equal(slice.metadata.labels, labels)))
    .map((content) => {
      const old = take(({ addressType }) => addressType === content.addressType);
      if (old) return update({ ...old, ...content, metadata: { ...old.metadata, labels } }, note);
      const metadata = {
        generateName: `${nameOf(owner)}-`,
        namespace: owner.metadata.namespace,
        labels,
        ownerReferences: [controlledBy(owner)],
      };
      return create({ ...typeOf(ENDPOINT_SLICE), metadata, ...content }, note);
    });
  return [...writes, ...[...spare].map((slice) => remove(slice, note))];
}

const keysFor: Controller['keysFor'] = (change, view) =>
  isAbout(change, ENDPOINT_SLICE)
    ? versionsIn(change, ENDPOINT_SLICE).flatMap(({ metadata }) =>
        (metadata.ownerReferences ?? []).map(({ name }) => keyIn(metadata.namespace, name)),
      )
    : serviceKeys(change, view);

export const endpointSliceController: Controller = {
  component: 'endpoint-slice-controller',
  watches: [SERVICE, ENDPOINT_SLICE, POD],
  keysFor,
  reconcile(view, key) {
    const service = view.get(SERVICE, key);
    if (!service || !hasSelector(service) || isDeleting(service)) return NOTHING;
    const entries = backendsOf(view, service).map(({ pod, ip, identity, ports }) => {
      const [serving, terminating] = [isReady(pod), isDeleting(pod)];
      const ready = !!service.spec.publishNotReadyAddresses || (serving && !terminating);
      return { endpoint: { addresses: [ip], conditions: { ready, serving, terminating }, ...identity }, ports };
    });
    // A Service with no pods still has one slice, which is empty.
    const contents = entries.length > 0 ? contentsOf(entries) : [{ addressType: 'IPv4', endpoints: null, ports: null }];
    return { writes: writeSlices(view, service, 'endpointslice-controller.k8s.io', labelsFrom(service), contents) };
  },
};

export const mirroringController: Controller = {
  component: 'endpoint-slice-mirroring-controller',
  watches: [SERVICE, ENDPOINTS, ENDPOINT_SLICE],
  keysFor,
  reconcile(view, key) {
    const [service, endpoints] = [view.get(SERVICE, key), view.get(ENDPOINTS, key)];
    if (!endpoints || isDeleting(endpoints)) return NOTHING;
    const { labels = {} } = endpoints.metadata;
    const isMirrored =
      service && !service.spec.selector && labels['endpointslice.kubernetes.io/skip-mirror'] !== 'true';
    const entries = ((isMirrored && endpoints.subsets) || []).flatMap(
      ({ addresses = [], notReadyAddresses = [], ports = [] }) =>
        [...addresses, ...notReadyAddresses].map(({ ip, ...identity }, index) => ({
          endpoint: { addresses: [ip], conditions: { ready: index < addresses.length }, ...identity },
          ports,
        })),
    );
    return {
      writes: writeSlices(view, endpoints, 'endpointslicemirroring-controller.k8s.io', labels, contentsOf(entries)),
    };
  },
};
