// Everything outside a resource: discovery, the version and health.
import { compareStrings } from '../../go/print.ts';
import type { ApiRequest, ApiResponse } from '../http.ts';
import type { Resource } from '../resource.ts';
import { methodNotAllowed, noSuchRoute } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { segmentsOf } from './address.ts';
import { DISCOVERY, listResources } from './catalog.ts';
import { jsonResponse, textResponse } from './response.ts';

const HEALTH = ['healthz', 'livez', 'readyz'];
const STABILITY = ['alpha', 'beta', undefined];

function rankOf(version: string): number[] {
  const match = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version);
  return match ? [STABILITY.indexOf(match[2]), Number(match[1]), Number(match[3] ?? 0)] : [-1, 0, 0];
}

/** Stable before beta before alpha, newer first; other names last, in alphabetical order. */
function byPreference(a: string, b: string): number {
  const [first, second] = [rankOf(a), rankOf(b)];
  const differences = second.map((part, index) => part - (first[index] ?? 0));
  return differences.find((difference) => difference !== 0) ?? compareStrings(a, b);
}

function groupOf(name: string, resources: readonly Resource[]) {
  const versions = [...new Set(resources.filter(({ group }) => group === name).map(({ version }) => version))]
    .sort(byPreference)
    .map((version) => ({ groupVersion: `${name}/${version}`, version }));
  return { name, versions, preferredVersion: versions[0] };
}

function resourceList(groupVersion: string, resources: readonly Resource[]) {
  return {
    kind: 'APIResourceList',
    apiVersion: groupVersion === 'v1' ? undefined : 'v1',
    groupVersion,
    resources: resources.flatMap(({ info, subresources }) => [info, ...Object.values(subresources)]),
  };
}

function documentAt(cluster: ClusterState, segments: readonly string[]): object | undefined {
  const [root, ...rest] = segments;
  if (root === undefined)
    return { paths: ['/api', '/api/v1', '/apis', ...HEALTH.map((name) => `/${name}`), '/version'] };
  if (root === 'version' && rest.length === 0) return DISCOVERY.version;
  if (root !== 'api' && root !== 'apis') return undefined;
  if (root === 'api' && rest.length === 0) {
    const serverAddressByClientCIDRs = [{ clientCIDR: '0.0.0.0/0', serverAddress: '127.0.0.1:443' }];
    return { kind: 'APIVersions', versions: ['v1'], serverAddressByClientCIDRs };
  }

  const resources = listResources(cluster);
  const [group, version, plural] = root === 'api' ? ['', ...rest] : rest;
  const groups = [...new Set(resources.map((resource) => resource.group))].filter(Boolean);
  if (group === undefined)
    return { kind: 'APIGroupList', apiVersion: 'v1', groups: groups.map((name) => groupOf(name, resources)) };
  if (version === undefined) {
    return groups.includes(group) ? { kind: 'APIGroup', apiVersion: 'v1', ...groupOf(group, resources) } : undefined;
  }
  const served = resources.filter((resource) => resource.group === group && resource.version === version);
  const [first] = served;
  if (first && plural === undefined) return resourceList(first.apiVersion, served);
  if (resources.some((resource) => resource.group === group && !resource.custom)) throw noSuchRoute();
  return undefined;
}

export function discover(cluster: ClusterState, { method, path }: ApiRequest): ApiResponse {
  const segments = segmentsOf(path);
  if (HEALTH.includes(segments[0] ?? '')) return textResponse(200, 'ok');
  const document = documentAt(cluster, segments);
  if (!document) return textResponse(404, '404 page not found\n');
  if (method !== 'GET') throw methodNotAllowed();
  return jsonResponse(200, document);
}
