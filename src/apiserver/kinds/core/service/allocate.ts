// Cluster IPs and node ports, for an IPv4-only cluster. They are allocated before the Service is validated.
// A dry run checks less, and hands out values from outside the ranges.
import { equal } from '../../../../json/json.ts';
import type { core } from '../../../generated/types.ts';
import { internalError, invalidObject, unclassified } from '../../../status.ts';
import type { Context } from '../../../strategy.ts';
import { familyOf, parseIp } from '../../../validation/address.ts';
import { type FieldError, invalid } from '../../../validation/errors.ts';
import { each, when } from '../../../validation/lists.ts';
import { getsNodePorts, nodePortsOf, type Spec, usesClusterIp, usesHealthCheck, usesNodePorts } from './needs.ts';
import { validateClusterIps } from './validate-ips.ts';

const PORTS = { first: 30000, last: 32767, firstDynamic: 30086 };
/** Hosts in 10.0.0.0/16. The low ones of each range are left for those who ask by number. */
const HOSTS = { first: 1, last: 65534, firstDynamic: 257 };

const ipClaim = (ip: string) => `ip/${parseIp(ip)?.toString()}`;
const portClaim = (port: number) => `port/${port}`;
const ipOfHost = (host: number) => `10.0.${host >> 8}.${host & 255}`;

export const claimsOf = ({ spec }: core.Service) => [
  ...(spec.clusterIPs ?? []).filter((ip) => ip !== 'None').map(ipClaim),
  ...[...nodePortsOf(spec), ...(spec.healthCheckNodePort ? [spec.healthCheckNodePort] : [])].map(portClaim),
];

function refuseIf({ metadata }: core.Service, errors: FieldError[]): void {
  if (errors.length > 0) throw invalidObject('', 'Service', metadata.name ?? '', errors);
}

function pickFree(range: typeof PORTS, isTaken: (value: number) => boolean, context: Context): number | undefined {
  const size = range.last - range.firstDynamic + 1;
  const start = context.random(size);
  for (let step = 0; step <= range.last - range.first; step++) {
    const value = step < size ? range.firstDynamic + ((start + step) % size) : range.first + step - size;
    if (!isTaken(value)) return value;
  }
  return undefined;
}

function checkStackChange(spec: Spec, old: Spec | undefined): FieldError[] {
  const errors: FieldError[] = [];
  const refuse = (detail: string) => errors.push(invalid('spec.ipFamilyPolicy', spec.ipFamilyPolicy, detail));
  for (const [key, one, many] of [
    ['clusterIPs', 'cluster IP', 'cluster IPs'],
    ['ipFamilies', 'IP family', 'IP families'],
  ] as const) {
    if (spec.ipFamilyPolicy !== 'SingleStack') {
      if (spec[key]?.length === 1 && old?.[key]?.length === 2)
        refuse(`must be 'SingleStack' to release the secondary ${one}`);
    } else if (old && equal(spec[key], old[key])) spec[key] = spec[key]?.slice(0, 1);
    else if (spec[key]?.length === 2)
      refuse(`must be 'RequireDualStack' or 'PreferDualStack' when multiple ${many} are specified`);
  }
  return errors;
}

function chooseFamilies(draft: core.Service, old: Spec | undefined): void {
  const { spec } = draft;
  const isManual = spec.clusterIP === 'None' && !spec.selector;
  const stack = (of: Spec) => [of.type, of.ipFamilyPolicy, of.clusterIPs, of.ipFamilies];
  if (old?.ipFamilyPolicy === 'PreferDualStack' && equal(stack(spec), stack(old))) return;
  spec.ipFamilyPolicy ??= old?.ipFamilyPolicy ?? (isManual ? 'RequireDualStack' : 'SingleStack');
  refuseIf(draft, validateClusterIps(spec));

  const errors = checkStackChange(spec, old);
  const families = [...(spec.ipFamilies ?? [])];
  for (const [index, ip] of (spec.clusterIPs ?? []).entries()) {
    const family = familyOf(parseIp(ip));
    if (!family || index < families.length) continue;
    if (family === 'IPv6')
      errors.push(invalid(`spec.clusterIPs[${index}]`, spec.clusterIPs, 'IPv6 is not configured on this cluster'));
    families.push(family);
  }
  refuseIf(draft, errors);

  spec.ipFamilies = families.length > 0 ? families : ['IPv4'];
  if (isManual) {
    const [first, second = first === 'IPv4' ? 'IPv6' : 'IPv4'] = spec.ipFamilies;
    if (first && spec.ipFamilyPolicy !== 'SingleStack') spec.ipFamilies = [first, second];
    return;
  }
  refuseIf(draft, [
    ...when(
      spec.ipFamilyPolicy === 'RequireDualStack',
      invalid('spec.ipFamilyPolicy', spec.ipFamilyPolicy, 'this cluster is not configured for dual-stack services'),
    ),
    ...each(families, 'spec.ipFamilies', (family, field) =>
      when(family !== 'IPv4', invalid(field, family, 'not configured on this cluster')),
    ),
  ]);
}

function whyNotIp(ip: string, context: Context): string | undefined {
  const [a, b, high = 0, low = 0] = parseIp(ip)?.toByteArray() ?? [];
  const host = high * 256 + low;
  if (a !== 10 || b !== 0 || host < HOSTS.first || host > HOSTS.last) {
    return context.dryRun
      ? `the provided IP (${ip}) is not in the valid range. The range of valid IPs is ${ipOfHost(0)}/16`
      : 'the provided network does not match the current range';
  }
  return !context.dryRun && context.isClaimed(ipClaim(ip)) ? 'provided IP is already allocated' : undefined;
}

function allocateClusterIp(draft: core.Service, context: Context): void {
  const { spec } = draft;
  const wanted = spec.clusterIPs?.[0];
  if (wanted === 'None') return;
  if (wanted) {
    const why = whyNotIp(wanted, context);
    if (why) refuseIf(draft, [invalid('spec.clusterIPs', spec.clusterIPs, `failed to allocate IP ${wanted}: ${why}`)]);
    return;
  }
  const host = context.dryRun
    ? 0
    : pickFree(HOSTS, (candidate) => context.isClaimed(`ip/${ipOfHost(candidate)}`), context);
  if (host === undefined) throw internalError('failed to allocate a serviceIP: range is full');
  spec.clusterIP = ipOfHost(host);
  spec.clusterIPs = [spec.clusterIP];
}

/** The node ports that one request takes. */
class PortPool {
  readonly taken = new Set<number>();
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  #isTaken = (port: number) => this.taken.has(port) || this.#context.isClaimed(portClaim(port));

  /** Returns why it cannot be had, if so. */
  take(port: number): string | undefined {
    if (!this.#context.dryRun && (port < PORTS.first || port > PORTS.last)) {
      return `provided port is not in the valid range. The range of valid ports is ${PORTS.first}-${PORTS.last}`;
    }
    if (this.#isTaken(port)) return 'provided port is already allocated';
    this.taken.add(port);
    return undefined;
  }

  takeAny(): number {
    const port = this.#context.dryRun
      ? ([...this.taken].at(-1) ?? PORTS.last + 1) + 1
      : pickFree(PORTS, this.#isTaken, this.#context);
    if (port === undefined) throw internalError('failed to allocate a nodePort: range is full');
    this.taken.add(port);
    return port;
  }
}

function takeNodePort(draft: core.Service, index: number, port: number, pool: PortPool): number {
  const why = pool.take(port);
  if (why) refuseIf(draft, [invalid(`spec.ports[${index}].nodePort`, port, why)]);
  return port;
}

/** On create, the TCP and UDP entries of one port share a node port. */
function allocateFirstNodePorts(draft: core.Service, pool: PortPool): void {
  const { ports = [] } = draft.spec;
  const shared = new Map<number, number>();
  for (const [index, entry] of ports.entries()) {
    if (!entry.nodePort && !getsNodePorts(draft.spec)) continue;
    const known = shared.get(entry.port);
    if (known === undefined) {
      const wanted = ports.find(({ port, nodePort }) => port === entry.port && nodePort)?.nodePort;
      entry.nodePort = wanted ? takeNodePort(draft, index, wanted, pool) : pool.takeAny();
      shared.set(entry.port, entry.nodePort);
    } else if (!entry.nodePort) entry.nodePort = known;
    else if (entry.nodePort !== known) takeNodePort(draft, index, entry.nodePort, pool);
  }
}

function allocateChangedNodePorts(draft: core.Service, old: Spec, pool: PortPool): void {
  const held = nodePortsOf(old);
  const seen = new Set<string>();
  for (const [index, entry] of (draft.spec.ports ?? []).entries()) {
    if (!entry.nodePort && !getsNodePorts(draft.spec)) continue;
    if (!entry.nodePort) entry.nodePort = pool.takeAny();
    if (!held.includes(entry.nodePort) && !pool.taken.has(entry.nodePort))
      takeNodePort(draft, index, entry.nodePort, pool);
    const key = `{${entry.protocol} ${entry.nodePort}}`;
    if (seen.has(key)) throw unclassified(`duplicate nodePort: ${key}`);
    seen.add(key);
  }
}

export function allocate(draft: core.Service, old: Spec | undefined, context: Context): void {
  const { spec } = draft;
  if (usesClusterIp(spec)) {
    chooseFamilies(draft, old);
    if (!old || !usesClusterIp(old)) allocateClusterIp(draft, context);
  }
  const pool = new PortPool(context);
  if (usesNodePorts(spec)) {
    if (old) allocateChangedNodePorts(draft, old, pool);
    else allocateFirstNodePorts(draft, pool);
  }
  if (!usesHealthCheck(spec) || (old && usesHealthCheck(old))) return;
  const why = spec.healthCheckNodePort && pool.take(spec.healthCheckNodePort);
  if (why) throw internalError(`failed to allocate requested HealthCheck NodePort ${spec.healthCheckNodePort}: ${why}`);
  spec.healthCheckNodePort ??= pool.takeAny();
}
