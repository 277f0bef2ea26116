// The roles and bindings that every cluster starts with.
import generated from '../generated/roles.json' with { type: 'json' };
import type { rbac } from '../generated/types.ts';
import { type HasMetadata, timestamp } from '../object.ts';
import { randomSequence, uidFrom } from '../random.ts';
import { type ClusterState, withObjects } from '../store/cluster.ts';
import { clusterRoleRules, RBAC } from './roles.ts';

const KINDS = { clusterroles: 'ClusterRole', clusterrolebindings: 'ClusterRoleBinding', roles: 'Role' } as const;

/** Each is as old as the cluster, and has its first revision, so that none moves the versions of later objects. */
export function withDefaultRoles(empty: ClusterState): ClusterState {
  const { settings, revision, now } = empty;
  const random = randomSequence(settings.seed, revision, RBAC);
  const defaults = Object.entries(KINDS).flatMap(([resource, kind]) =>
    Object.values<HasMetadata>(generated[resource as keyof typeof KINDS]).map(
      ({ metadata: { name = '', namespace, ...labelling }, ...content }) => {
        const identity = {
          name,
          namespace,
          uid: uidFrom(random),
          resourceVersion: String(revision),
          creationTimestamp: timestamp(now),
        };
        const object = { kind, apiVersion: `${RBAC}/v1`, metadata: { ...identity, ...labelling }, ...content };
        return { ref: { group: RBAC, resource, namespace: namespace ?? '', name }, object };
      },
    ),
  );
  const cluster = withObjects(empty, defaults);
  // What the aggregation controller would fill in.
  const aggregated = defaults
    .filter(({ object }) => 'aggregationRule' in object)
    .map(({ ref, object }) => ({
      ref,
      object: { ...object, rules: clusterRoleRules(cluster, object as rbac.ClusterRole) },
    }));
  return withObjects(cluster, aggregated);
}
