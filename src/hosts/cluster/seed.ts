import {
  type Change,
  changesAfter,
  type ClusterState,
  findKind,
  parseYamlDocuments,
  pathOf,
  SeedError,
  seedObjects,
  unknownFieldsIn,
} from '../../apiserver/index.ts';
import { toHttp } from '../../client/request.ts';
import { seedWorkloads } from '../../controllers/index.ts';
import { groupBy } from '../../json/group-by.ts';
import type { Json } from '../../json/json.ts';
import { printJson, readJson } from '../../json/text.ts';
import { counted } from '../../text/wording.ts';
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
  const body = { ...object, metadata: { ...object.metadata, uid: undefined, resourceVersion: undefined } };
  const request = toHttp({ verb: isNew ? 'create' : 'put', path, body });
  return {
    client: 'seed',
    request,
    response: { status: isNew ? 201 : 200, headers: { 'content-type': 'application/json' }, body: printJson(object) },
    changes: [change],
    now: cluster.now,
  };
}

/** Refuses an unknown field as kubectl does, unless a server has stored the object: that one may be of a newer release. */
function checkFields(seeded: ClusterState, manifests: readonly Json[]): void {
  const unknown = unknownFieldsIn(seeded, manifests);
  const slip = unknown.find(({ wasStored }) => !wasStored);
  if (slip) throw new SeedError(slip.index, slip.message);
  for (const [first, ...others] of groupBy(unknown, ({ field }) => field.replace(/\[\d+\]/g, '[]')).values()) {
    const elsewhere = others.length > 0 ? `, here and in ${counted(others.length, 'other place')}` : '';
    console.warn(`kuberace: ${first?.message}, which is dropped${elsewhere}.`);
  }
}

/** Stores all of the manifests or, if one is refused, none. */
export function seedHost({ engine, log }: Host, manifests: Json[]): void {
  const { revision } = engine.cluster;
  engine.update((before) => {
    const seeded = (before.settings.workloads ? seedWorkloads : seedObjects)(before, manifests);
    checkFields(seeded, manifests);
    return seeded;
  });
  const { cluster } = engine;
  if (log.isEmpty) return log.startFrom(cluster);
  for (const change of changesAfter(cluster.history, revision)) log.record(asExchange(cluster, change), cluster);
}
