import {
  type Change,
  changesAfter,
  type ClusterState,
  findKind,
  parseYamlDocuments,
  pathOf,
  seedObjects,
} from '../../apiserver/index.ts';
import { seedWorkloads } from '../../controllers/index.ts';
import type { Json } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import type { Exchange } from '../../trace/trace.ts';
import type { Manifests } from '../types.ts';
import { exactJson } from './exact.ts';
import type { Host } from './host.ts';

/** Objects go through JSON as they would on the wire, which copies them and turns a Date into text. */
export const manifestsOf = (manifests: Manifests): Json[] =>
  [manifests].flat().flatMap((one) => (typeof one === 'string' ? parseYamlDocuments(one) : [readJson(exactJson(one))]));

/** The request that would have made a change, so that the timeline has no gap. */
function asExchange(cluster: ClusterState, change: Change): Exchange {
  const { type, ref, object } = change;
  const isNew = type === 'ADDED';
  const resource = findKind(cluster, object.apiVersion, object.kind);
  const path = resource ? pathOf(resource, ref.namespace, isNew ? undefined : ref.name) : '/';
  const headers = { 'content-type': 'application/json' };
  const body = printJson({
    ...object,
    metadata: { ...object.metadata, uid: undefined, resourceVersion: undefined },
  });
  return {
    client: 'seed',
    request: { method: isNew ? 'POST' : 'PUT', path, headers, body },
    response: { status: isNew ? 201 : 200, headers, body: printJson(object) },
    changes: [change],
    now: cluster.now,
  };
}

/** Stores all of the manifests or, if one is refused, none. */
export function seedHost({ engine, log }: Host, manifests: Json[]): void {
  const { revision } = engine.cluster;
  engine.update((cluster) => (cluster.settings.workloads ? seedWorkloads : seedObjects)(cluster, manifests));
  const { cluster } = engine;
  if (log.isEmpty) return log.startFrom(cluster);
  for (const change of changesAfter(cluster.history, revision)) log.record(asExchange(cluster, change), cluster);
}
