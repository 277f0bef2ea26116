// Writes into each aggregated ClusterRole the rules of the roles that it selects.
import type { rbac } from '../apiserver/generated/types.ts';
import { clusterRoleRules } from '../apiserver/index.ts';
import { equal } from '../json/json.ts';
import type { Controller } from './base/controller.ts';
import { CLUSTER_ROLE, labelOf, referenceTo, typeOf } from './base/kinds.ts';
import type { View } from './base/view.ts';
import type { Write } from './base/writes.ts';

/** The roles whose rules are not those that they select, each as it should be. */
export const outdatedRoles = (view: View): rbac.ClusterRole[] =>
  view.list(CLUSTER_ROLE).flatMap((role) => {
    const rules = clusterRoleRules(view.cluster, role);
    return equal(rules, role.rules ?? []) ? [] : [{ ...role, rules }];
  });

const applyRules = (role: rbac.ClusterRole): Write => ({
  verb: 'apply',
  target: referenceTo(role),
  body: { ...typeOf(CLUSTER_ROLE), metadata: { name: role.metadata.name }, rules: role.rules },
  note: `${labelOf(role)} takes the rules of the roles that it selects.`,
});

export const roleAggregationController: Controller = {
  component: 'clusterrole-aggregation-controller',
  manager: 'clusterrole-aggregation-controller',
  watches: [CLUSTER_ROLE],
  // Any role can feed any other, so there is one key.
  keysFor: () => ['all'],
  reconcile: (view) => ({ writes: outdatedRoles(view).map(applyRules) }),
};
