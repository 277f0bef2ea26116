// What a Service's type calls for.
import type { core } from '../../../generated/types.ts';

export type Spec = core.ServiceSpec;

export const isLoadBalancer = ({ type }: Spec) => type === 'LoadBalancer';
export const isHeadless = ({ clusterIPs }: Spec) => clusterIPs?.length === 1 && clusterIPs[0] === 'None';
export const usesClusterIp = ({ type }: Spec) => type !== 'ExternalName';
export const usesNodePorts = (spec: Spec) => spec.type === 'NodePort' || isLoadBalancer(spec);
export const getsNodePorts = (spec: Spec) =>
  spec.type === 'NodePort' || (isLoadBalancer(spec) && spec.allocateLoadBalancerNodePorts !== false);
export const usesHealthCheck = (spec: Spec) => isLoadBalancer(spec) && spec.externalTrafficPolicy === 'Local';
export const isExternallyAccessible = (spec: Spec) =>
  usesNodePorts(spec) || (spec.type === 'ClusterIP' && spec.externalIPs !== undefined);
export const nodePortsOf = ({ ports = [] }: Spec) => ports.flatMap(({ nodePort }) => nodePort || []);
