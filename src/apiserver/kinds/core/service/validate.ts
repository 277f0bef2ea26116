import type { core } from '../../../generated/types.ts';
import { validateCidr, validateTargetIp } from '../../../validation/address.ts';
import {
  type FieldError,
  forbidden,
  invalid,
  invalidIf,
  oneOf,
  optionalChoice,
  required,
} from '../../../validation/errors.ts';
import { each, noRepeats, optionalName, requiredName, when } from '../../../validation/lists.ts';
import { validateLabels, validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { dns1035Label, dnsLabel, dnsSubdomain, qualifiedName } from '../../../../go/names.ts';
import { requiredPortNumber, validatePort, validatePortNumber, validateProtocol } from '../../../validation/ports.ts';
import { validateBalancerAddress } from '../../networking/load-balancer.ts';
import {
  isExternallyAccessible,
  isHeadless,
  isLoadBalancer,
  type Spec,
  usesClusterIp,
  usesHealthCheck,
  usesNodePorts,
} from './needs.ts';
import { validateClusterIps, validateIpChanges } from './validate-ips.ts';

export const TOPOLOGY_HINTS = 'service.kubernetes.io/topology-aware-hints';
export const TOPOLOGY_MODE = 'service.kubernetes.io/topology-mode';
const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const ONLY_LOAD_BALANCERS = "may only be used when `type` is 'LoadBalancer'";
const TRAFFIC_POLICIES = ['Cluster', 'Local'];

function validateTopology({ [TOPOLOGY_HINTS]: hints, [TOPOLOGY_MODE]: mode }: Record<string, string> = {}) {
  const detail = `must match annotations[${TOPOLOGY_HINTS}] when both are specified`;
  return when(
    hints !== undefined && mode !== undefined && hints !== mode,
    invalid(`metadata.annotations[${TOPOLOGY_MODE}]`, mode, detail),
  );
}

function validateForType(spec: Spec): FieldError[] {
  if (usesClusterIp(spec)) {
    return [
      ...when(!spec.ports && !isHeadless(spec), required('spec.ports')),
      ...when(
        usesNodePorts(spec) && isHeadless(spec),
        invalid('spec.clusterIPs[0]', 'None', `may not be set to 'None' for ${spec.type} services`),
      ),
    ];
  }
  return [
    ...(['clusterIPs', 'ipFamilies', 'ipFamilyPolicy'] as const)
      .filter((key) => spec[key] !== undefined)
      .map((key) => forbidden(`spec.${key}`, 'may not be set for ExternalName services')),
    ...requiredName('spec.externalName', spec.externalName?.replace(/\.$/, ''), dnsSubdomain),
  ];
}

function validatePorts({ ports = [] }: Spec): FieldError[] {
  const repeated = noRepeats();
  return each(ports, 'spec.ports', ({ name, port, protocol, targetPort, appProtocol }, field) => [
    ...(name
      ? [...invalidIf(`${field}.name`, name, dnsLabel(name)), ...repeated(`${field}.name`, name)]
      : when(ports.length > 1, required(`${field}.name`))),
    ...validatePortNumber(port, `${field}.port`),
    ...validateProtocol(protocol, `${field}.protocol`),
    ...validatePort(targetPort, `${field}.targetPort`),
    ...optionalName(`${field}.appProtocol`, appProtocol, qualifiedName),
  ]);
}

function validatePortsAreDistinct({ type, ports }: Spec): FieldError[] {
  const [repeatedNodePort, repeatedPort] = [noRepeats(), noRepeats()];
  return [
    ...each(ports, 'spec.ports', ({ nodePort }, field) =>
      when(
        nodePort && type === 'ClusterIP',
        forbidden(`${field}.nodePort`, "may not be used when `type` is 'ClusterIP'"),
      ),
    ),
    ...each(ports, 'spec.ports', ({ protocol, nodePort }, field) =>
      nodePort ? repeatedNodePort(`${field}.nodePort`, nodePort, [protocol, nodePort]) : [],
    ),
    ...each(ports, 'spec.ports', ({ protocol, port }, field) =>
      repeatedPort(field, { Name: '', Protocol: protocol, AppProtocol: null, Port: port, TargetPort: 0, NodePort: 0 }),
    ),
  ];
}

function validateAffinity({ sessionAffinity, sessionAffinityConfig }: Spec): FieldError[] {
  const seconds = sessionAffinityConfig?.clientIP?.timeoutSeconds ?? 1;
  return [
    ...oneOf('spec.sessionAffinity', sessionAffinity, ['ClientIP', 'None']),
    ...when(
      sessionAffinity === 'ClientIP' && (seconds <= 0 || seconds > 86400),
      invalid(
        'spec.sessionAffinityConfig.clientIP.timeoutSeconds',
        seconds,
        'must be greater than 0 and less than 86400',
      ),
    ),
  ];
}

function validateSourceRanges({ metadata, spec }: core.Service): FieldError[] {
  const annotation = metadata.annotations?.[SOURCE_RANGES]?.trim();
  if (!spec.loadBalancerSourceRanges && annotation === undefined) return [];
  const field = spec.loadBalancerSourceRanges
    ? 'spec.LoadBalancerSourceRanges'
    : `metadata.annotations[${SOURCE_RANGES}]`;
  return [
    ...when(!isLoadBalancer(spec), forbidden(field, ONLY_LOAD_BALANCERS)),
    ...(spec.loadBalancerSourceRanges
      ? each(spec.loadBalancerSourceRanges, field, (range, at) => validateCidr(range.trim(), at))
      : (annotation ? annotation.split(',') : []).flatMap((range) => validateCidr(range.trim(), field))),
  ];
}

function validateClass(spec: Spec): FieldError[] {
  if (isLoadBalancer(spec)) return optionalName('spec.loadBalancerClass', spec.loadBalancerClass, qualifiedName);
  return when(spec.loadBalancerClass !== undefined, forbidden('spec.loadBalancerClass', ONLY_LOAD_BALANCERS));
}

function validateTraffic(spec: Spec): FieldError[] {
  const {
    externalTrafficPolicy: external,
    internalTrafficPolicy: internal,
    trafficDistribution,
    healthCheckNodePort,
  } = spec;
  const onlyLocal = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'";
  return [
    ...(isExternallyAccessible(spec)
      ? oneOf('spec.externalTrafficPolicy', external, TRAFFIC_POLICIES)
      : when(
          external,
          invalid('spec.externalTrafficPolicy', external, 'may only be set for externally-accessible services'),
        )),
    ...(usesHealthCheck(spec)
      ? requiredPortNumber(healthCheckNodePort, 'spec.healthCheckNodePort')
      : when(healthCheckNodePort, invalid('spec.healthCheckNodePort', healthCheckNodePort, onlyLocal))),
    ...optionalChoice('spec.internalTrafficPolicy', internal, TRAFFIC_POLICIES),
    ...oneOf('spec.trafficDistribution', trafficDistribution ?? 'PreferClose', [
      'PreferClose',
      'PreferSameZone',
      'PreferSameNode',
    ]),
  ];
}

function validateContent(service: core.Service): FieldError[] {
  const { metadata, spec } = service;
  return [
    ...validateTopology(metadata.annotations),
    ...validateForType(spec),
    ...validatePorts(spec),
    ...validateLabels(spec.selector, 'spec.selector'),
    ...validateAffinity(spec),
    ...validateClusterIps(spec),
    ...each(spec.externalIPs, 'spec.externalIPs', validateTargetIp),
    ...oneOf('spec.type', spec.type, ['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']),
    ...validatePortsAreDistinct(spec),
    ...validateSourceRanges(service),
    ...when(
      spec.allocateLoadBalancerNodePorts !== undefined && !isLoadBalancer(spec),
      forbidden('spec.allocateLoadBalancerNodePorts', ONLY_LOAD_BALANCERS),
    ),
    ...validateClass(spec),
    ...validateTraffic(spec),
  ];
}

export const validateService = (service: core.Service) => [
  ...validateMetadata(service.metadata, dns1035Label),
  ...validateContent(service),
];

export function validateServiceUpdate(service: core.Service, old: core.Service): FieldError[] {
  const { spec } = service;
  const changed = (uses: (spec: Spec) => boolean, key: keyof Spec) =>
    uses(spec) && uses(old.spec) && spec[key] !== old.spec[key];
  return [
    ...validateMetadataUpdate(service.metadata, old.metadata),
    ...validateIpChanges(spec, old.spec),
    ...when(
      changed(isLoadBalancer, 'loadBalancerClass'),
      invalid('spec.loadBalancerClass', spec.loadBalancerClass, 'may not change once set'),
    ),
    ...validateClass(spec),
    ...when(
      changed(usesHealthCheck, 'healthCheckNodePort'),
      forbidden('spec.healthCheckNodePort', 'field is immutable'),
    ),
    ...validateContent(service),
  ];
}

function validateIpMode(field: string, ip: string | undefined, mode: string | undefined): FieldError[] {
  if (!ip) return when(mode !== undefined, forbidden(field, 'may not be specified when `ip` is not set'));
  return mode === undefined
    ? [required(field, 'must be specified when `ip` is set')]
    : oneOf(field, mode, ['Proxy', 'VIP']);
}

export function validateServiceStatus({ spec, status }: core.Service): FieldError[] {
  const { ingress } = status.loadBalancer;
  if (ingress && !isLoadBalancer(spec)) {
    return [forbidden('status.loadBalancer.ingress', "may only be used when `spec.type` is 'LoadBalancer'")];
  }
  return each(ingress, 'status.loadBalancer.ingress', ({ ip, ipMode, hostname }, field) => [
    ...validateBalancerAddress({ ip }, field),
    ...validateIpMode(`${field}.ipMode`, ip, ipMode),
    ...validateBalancerAddress({ hostname }, field),
  ]);
}
