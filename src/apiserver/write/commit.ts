// Carrying out a decision.
import { Handling } from '../call.ts';
import { reconcileDefinitions } from '../custom/definition-controllers.ts';
import type { KubeObject } from '../object.ts';
import type { Resource } from '../resource.ts';
import { type ClusterState, putObject, removeObject } from '../store/cluster.ts';
import { changesAfter } from '../store/history.ts';
import type { Decision } from './write.ts';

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
  return { cluster: reconcileDefinitions(cluster, changes), object: resource.fromStored(last.object) };
}

/** Stores what a step wrote besides the request's own object. */
export const commitAlongside = (before: ClusterState, { alongside }: Handling) =>
  alongside.reduce((cluster, { ref, object }) => putObject(cluster, { ref, object, claims: [] }), before);
