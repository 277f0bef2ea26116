// Which resources a cluster serves: the built-in ones, and those that its CustomResourceDefinitions add.
import type { Json } from '../../json/json.ts';
import { rememberingObjects } from '../../json/remember.ts';
import { customResources } from '../custom/resources.ts';
import discovery from '../generated/discovery.json' with { type: 'json' };
import * as kinds from '../kinds/index.ts';
import { METRICS_RESOURCES, METRICS_VERSION } from '../kinds/workloads/metrics.ts';
import { definitionRef, type KubeObject, type ObjectRef, splitApiVersion } from '../object.ts';
import type { Resource } from '../resource.ts';
import { kindSchema } from '../schema/built-in.ts';
import { decode } from '../schema/decode.ts';
import { DEDUCED, type Schema } from '../schema/schema.ts';
import type { DiscoveredResource, DiscoveryTable } from '../schema/table.ts';
import { type ClusterState, getObject, listStored } from '../store/cluster.ts';
import { defineKind, type Strategy } from '../strategy.ts';

export const DISCOVERY = discovery as DiscoveryTable;

const DEFINITIONS = definitionRef();
const STRATEGIES = Object.values(kinds).flat() as unknown as Strategy[];

/** A built-in kind with its generated schema, whether it is stored or only the body of a subresource. */
export function builtIn(
  apiVersion: string,
  info: DiscoveredResource,
  subresources: Resource['subresources'] = {},
): Resource {
  const { kind } = info;
  const strategy =
    STRATEGIES.find((each) => each.apiVersion === apiVersion && each.kind === kind) ??
    // A review is checked as it is answered.
    defineKind({ apiVersion, kind, checks: kind.endsWith('Review') ? 'full' : 'schema' });
  const { storedAs } = strategy;
  let schema: Schema | undefined;
  const schemaNow = () => (schema ??= kindSchema(apiVersion, kind) ?? DEDUCED);
  function decodeAs(body: Json, unknownFields?: string[]): KubeObject {
    const draft = decode(schemaNow(), body, unknownFields) as KubeObject;
    strategy.decodeRaw?.(draft, body);
    return draft;
  }
  const storedSchema = () => kindSchema(storedAs?.apiVersion ?? apiVersion, kind) ?? DEDUCED;
  return {
    ...splitApiVersion(apiVersion),
    apiVersion,
    listKind: `${kind}List`,
    info,
    subresources,
    get schema() {
      return schemaNow();
    },
    strategy,
    custom: false,
    decode: decodeAs,
    toStored: (object) =>
      storedAs
        ? (decode(storedSchema(), {
            ...storedAs.toStored(object),
            kind,
            apiVersion: storedAs.apiVersion,
          }) as KubeObject)
        : object,
    fromStored: (stored) => (storedAs ? decodeAs({ ...storedAs.fromStored(stored), kind, apiVersion }) : stored),
  };
}

function builtInsOf(apiVersion: string, entries: readonly DiscoveredResource[]): Resource[] {
  return entries
    .filter(({ name }) => !name.includes('/'))
    .map((info) => {
      const prefix = `${info.name}/`;
      const under = entries.filter(({ name }) => name.startsWith(prefix));
      return builtIn(apiVersion, info, Object.fromEntries(under.map((each) => [each.name.slice(prefix.length), each])));
    });
}

const BY_VERSION = new Map(
  Object.entries(DISCOVERY.groupVersions).map(([apiVersion, entries]) => [apiVersion, builtInsOf(apiVersion, entries)]),
);
const BUILT_IN = [...BY_VERSION.values()].flat();
const METRICS = builtInsOf(METRICS_VERSION, METRICS_RESOURCES);

/** Only pods that run have metrics. */
const metricsIn = ({ settings }: ClusterState) => (settings.workloads ? METRICS : []);

const resourcesOf = rememberingObjects((definition: KubeObject) => customResources(definition));

/** The built-in resources, and those that these CustomResourceDefinitions add. */
export const resourcesWith = (definitions: readonly KubeObject[]) => [
  ...BUILT_IN,
  ...definitions.flatMap((each) => resourcesOf(each)),
];

export function listResources(cluster: ClusterState): Resource[] {
  const definitions = listStored(cluster, DEFINITIONS.group, DEFINITIONS.resource);
  return [...BUILT_IN, ...metricsIn(cluster), ...definitions.flatMap(({ object }) => resourcesOf(object))];
}

export function findResource(cluster: ClusterState, apiVersion: string, plural: string): Resource | undefined {
  const builtIns = apiVersion === METRICS_VERSION ? metricsIn(cluster) : BY_VERSION.get(apiVersion);
  const known = builtIns?.find(({ info }) => info.name === plural);
  if (known) return known;
  const definition = getObject(cluster, definitionRef(`${plural}.${splitApiVersion(apiVersion).group}`));
  return definition && resourcesOf(definition).find((resource) => resource.apiVersion === apiVersion);
}

export const findKind = (cluster: ClusterState, apiVersion: string, kind: string) =>
  BY_VERSION.get(apiVersion)?.find(({ info }) => info.kind === kind) ??
  listResources(cluster).find((resource) => resource.apiVersion === apiVersion && resource.info.kind === kind);

/** Where a resource keeps an object. Two API groups can share one place, as the two kinds of Event do. */
export function refOf({ group, info, strategy }: Resource, namespace: string, name: string): ObjectRef {
  const stored = strategy.storedAs ? splitApiVersion(strategy.storedAs.apiVersion).group : group;
  return { group: stored, resource: info.name, namespace: info.namespaced ? namespace : '', name };
}

export function pathOf({ group, apiVersion, info }: Resource, namespace = '', name = '', subresource = ''): string {
  const step = (segment: string) => segment && `/${/^[\w.-]+$/.test(segment) ? segment : encodeURIComponent(segment)}`;
  const scope = info.namespaced && namespace ? `/namespaces${step(namespace)}` : '';
  return `/${group ? 'apis' : 'api'}/${apiVersion}${scope}${step(info.name)}${step(name)}${step(subresource)}`;
}
