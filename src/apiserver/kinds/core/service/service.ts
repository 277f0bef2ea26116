import type { core } from '../../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../../strategy.ts';
import { cidrWarnings, ipWarnings } from '../../../validation/address.ts';
import { each, when } from '../../../validation/lists.ts';
import { validateMetadataUpdate } from '../../../validation/metadata.ts';
import { formatLabels, joinOr } from '../../cells.ts';
import { balancerAddresses, balancerWarnings } from '../../networking/load-balancer.ts';
import { allocate, claimsOf } from './allocate.ts';
import { keepAllocations, pluralOf, shedUnusedFields } from './carry-over.ts';
import { isExternallyAccessible, isLoadBalancer, usesClusterIp } from './needs.ts';
import {
  TOPOLOGY_HINTS,
  TOPOLOGY_MODE,
  validateService,
  validateServiceStatus,
  validateServiceUpdate,
} from './validate.ts';

function setDefaults({ spec, status }: core.Service): void {
  spec.type ??= 'ClusterIP';
  spec.sessionAffinity ??= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP') {
    spec.sessionAffinityConfig = {
      clientIP: { timeoutSeconds: spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 10800 },
    };
  }
  for (const entry of spec.ports ?? []) {
    entry.protocol ??= 'TCP';
    entry.targetPort ||= entry.port;
  }
  if (isExternallyAccessible(spec)) spec.externalTrafficPolicy ??= 'Cluster';
  if (usesClusterIp(spec)) spec.internalTrafficPolicy ??= 'Cluster';
  if (!isLoadBalancer(spec)) return;
  spec.allocateLoadBalancerNodePorts ??= true;
  for (const entry of status.loadBalancer.ingress ?? []) if (entry.ip) entry.ipMode ??= 'VIP';
}

function warnings({ metadata, spec }: core.Service): string[] {
  const headless = spec.type === 'ClusterIP' && spec.clusterIP === 'None';
  return [
    ...when(
      metadata.annotations?.[TOPOLOGY_HINTS] !== undefined,
      `annotation ${TOPOLOGY_HINTS} is deprecated, please use ${TOPOLOGY_MODE} instead`,
    ),
    ...each(spec.clusterIPs, 'spec.clusterIPs', ipWarnings),
    ...when(headless && spec.loadBalancerIP, 'spec.loadBalancerIP is ignored for headless services'),
    ...when(headless && spec.externalIPs, 'spec.externalIPs is ignored for headless services'),
    ...when(headless && spec.sessionAffinity !== 'None', 'spec.SessionAffinity is ignored for headless services'),
    ...each(spec.externalIPs, 'spec.externalIPs', ipWarnings),
    ...ipWarnings(spec.loadBalancerIP ?? '', 'spec.loadBalancerIP'),
    ...each(spec.loadBalancerSourceRanges, 'spec.loadBalancerSourceRanges', cidrWarnings),
    ...when(!usesClusterIp(spec) && spec.externalIPs, 'spec.externalIPs is ignored when spec.type is "ExternalName"'),
    ...when(
      usesClusterIp(spec) && spec.externalName,
      'spec.externalName is ignored when spec.type is not "ExternalName"',
    ),
  ];
}

function externalAddresses({ spec, status }: core.Service): string {
  if (!usesClusterIp(spec)) return spec.externalName ?? '';
  if (!isLoadBalancer(spec)) return joinOr(spec.externalIPs);
  return joinOr([...balancerAddresses(status.loadBalancer.ingress), ...(spec.externalIPs ?? [])], '<pending>');
}

export const service = defineKind<core.Service>({
  apiVersion: 'v1',
  kind: 'Service',
  createOnUpdate: true,
  returnsDeletedObject: true,
  storagePrefix: 'services/specs',
  setDefaults,
  prepareForCreate(draft, context) {
    draft.spec.clusterIPs ??= pluralOf(draft.spec.clusterIP);
    allocate(draft, undefined, context);
  },
  prepareForUpdate(draft, old, context) {
    keepAllocations(draft.spec, old.spec);
    allocate(draft, old.spec, context);
    shedUnusedFields(draft.spec, old.spec);
    if (!isLoadBalancer(draft.spec)) draft.status = { ...draft.status, loadBalancer: {} };
  },
  validate: validateService,
  validateUpdate: validateServiceUpdate,
  warnOnCreate: warnings,
  warnOnUpdate: warnings,
  subresources: {
    status: {
      validateUpdate: (object, old) => [
        ...validateMetadataUpdate(object.metadata, old.metadata),
        ...validateServiceStatus(object),
      ],
      warnOnUpdate: ({ status }) => balancerWarnings(status.loadBalancer.ingress),
    },
  },
  claims: claimsOf,
  shown: (object) =>
    usesClusterIp(object.spec) ? object : { ...object, spec: { ...object.spec, internalTrafficPolicy: undefined } },
  selectableFields: {
    'spec.clusterIP': ({ spec }) => spec.clusterIP ?? '',
    'spec.type': ({ spec }) => spec.type ?? '',
  },
  columns: [
    NAME_COLUMN,
    { name: 'Type', cell: ({ spec }) => spec.type ?? '' },
    { name: 'Cluster-IP', cell: ({ spec }) => spec.clusterIP ?? '<none>' },
    { name: 'External-IP', cell: externalAddresses },
    {
      name: 'Port(s)',
      cell: ({ spec }) =>
        joinOr(
          spec.ports?.map(({ port, nodePort, protocol }) => `${port}${nodePort ? `:${nodePort}` : ''}/${protocol}`),
        ),
    },
    AGE_COLUMN,
    { name: 'Selector', priority: 1, cell: ({ spec }) => formatLabels(spec.selector) },
  ],
});
