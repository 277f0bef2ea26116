// An update keeps what the server allocated, and a change of type sheds what only the old type used.
import { equal } from '../../../../json/json.ts';
import {
  getsNodePorts,
  isExternallyAccessible,
  isLoadBalancer,
  nodePortsOf,
  type Spec,
  usesClusterIp,
  usesHealthCheck,
  usesNodePorts,
} from './needs.ts';

export const pluralOf = (clusterIP: string | undefined) => (clusterIP ? [clusterIP] : undefined);

export function keepAllocations(draft: Spec, old: Spec): void {
  const both = (uses: (spec: Spec) => boolean) => uses(draft) && uses(old);
  if (both(usesClusterIp)) {
    draft.clusterIP ??= old.clusterIP;
    draft.clusterIPs ??= old.clusterIPs;
  }
  if (both(getsNodePorts)) {
    const asked = nodePortsOf(draft);
    for (const entry of draft.ports ?? []) {
      const held = old.ports?.findLast(({ name }) => name === entry.name)?.nodePort;
      if (held && !asked.includes(held)) entry.nodePort ??= held;
    }
  }
  if (both(usesHealthCheck)) draft.healthCheckNodePort ??= old.healthCheckNodePort;

  // A client that knows only `clusterIP` speaks for `clusterIPs` too.
  if (draft.clusterIP === old.clusterIP) draft.clusterIPs ??= old.clusterIPs;
  else if (equal(draft.clusterIPs, old.clusterIPs)) draft.clusterIPs = pluralOf(draft.clusterIP);
}

const TYPE_FIELDS: [uses: (spec: Spec) => boolean, fields: (keyof Spec)[]][] = [
  [usesClusterIp, ['clusterIP', 'clusterIPs']],
  [usesClusterIp, ['ipFamilies']],
  [usesClusterIp, ['ipFamilyPolicy']],
  [usesHealthCheck, ['healthCheckNodePort']],
  [isLoadBalancer, ['allocateLoadBalancerNodePorts']],
  [isLoadBalancer, ['loadBalancerClass']],
  [isExternallyAccessible, ['externalTrafficPolicy']],
];

/** Only values that the update left alone go: one that it changed is the writer's mistake, and is refused later. */
export function shedUnusedFields(draft: Spec, old: Spec): void {
  for (const [uses, fields] of TYPE_FIELDS) {
    if (uses(old) && !uses(draft) && fields.every((field) => equal(draft[field], old[field]))) {
      for (const field of fields) delete draft[field];
    }
  }
  const held = nodePortsOf(old);
  if (usesNodePorts(old) && !usesNodePorts(draft) && nodePortsOf(draft).every((port) => held.includes(port))) {
    for (const entry of draft.ports ?? []) delete entry.nodePort;
  }
}
