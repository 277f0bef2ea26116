// Carrying out a decision.
import { Handling } from '../call.ts';
import { reconcileDefinitions } from '../custom/definition-controllers.ts';
import { type KubeObject, timestamp } from '../object.ts';
import type { Resource } from '../resource.ts';
import { type ClusterState, getObject, putObject, removeObject } from '../store/cluster.ts';
import { type Change, changesAfter } from '../store/history.ts';
import type { Decision } from './write.ts';

/** The server itself deletes the Endpoints of a Service that has gone. */
function withoutEndpoints(cluster: ClusterState, { type, ref: service }: Change): ClusterState {
  if (type !== 'DELETED' || service.resource !== 'services' || service.group) return cluster;
  const ref = { ...service, resource: 'endpoints' };
  const endpoints = getObject(cluster, ref);
  if (!endpoints || endpoints.metadata.deletionTimestamp) return cluster;
  if (!endpoints.metadata.finalizers) return removeObject(cluster, ref);
  const metadata = { ...endpoints.metadata, deletionTimestamp: timestamp(cluster.now), deletionGracePeriodSeconds: 0 };
  return putObject(cluster, { ref, object: { ...endpoints, metadata }, claims: [] });
}

/** The cluster afterwards, and the object as the last effect left it. */
export function commit(
  before: ClusterState,
  resource: Resource,
  decision: Decision,
  resourceVersion?: string,
): { cluster: ClusterState; object: KubeObject } {
  const { ref, object, effects, changesOnRead } = decision;
  const { strategy } = resource;
  let cluster = before;
  for (const effect of effects) {
    if (effect === 'remove') cluster = removeObject(cluster, ref);
    else
      cluster = putObject(
        cluster,
        { ref, object: resource.toStored(object), claims: strategy.claims(object), changesOnRead },
        resourceVersion,
      );
  }
  const changes = changesAfter(cluster.history, before.revision);
  const last = changes.at(-1);
  // A custom resource's stored version decides its fields and defaults, even in a dry run.
  if (!last) return { cluster, object: resource.custom ? resource.fromStored(resource.toStored(object)) : object };
  return {
    cluster: withoutEndpoints(reconcileDefinitions(cluster, changes), last),
    object: resource.fromStored(last.object),
  };
}

/** Stores what a step wrote besides the request's own object. */
export const commitAlongside = (before: ClusterState, { alongside }: Handling) =>
  alongside.reduce((cluster, { ref, object }) => putObject(cluster, { ref, object, claims: [] }), before);
