// Writes into each aggregated ClusterRole the rules of the roles that it selects.
import { clusterRoleRules } from '../apiserver/index.ts';
import { equal } from '../json/json.ts';
import type { Controller } from './base/controller.ts';
import { CLUSTER_ROLE, labelOf, referenceTo, typeOf } from './base/kinds.ts';

export const roleAggregationController: Controller = {
  component: 'clusterrole-aggregation-controller',
  manager: 'clusterrole-aggregation-controller',
  watches: [CLUSTER_ROLE],
  // Any role can feed any other, so there is one key.
  keysFor: () => ['all'],
  reconcile(view) {
    const writes = view.list(CLUSTER_ROLE).flatMap((role) => {
      const rules = clusterRoleRules(view.cluster, role);
      if (equal(rules, role.rules ?? [])) return [];
      const body = { ...typeOf(CLUSTER_ROLE), metadata: { name: role.metadata.name }, rules };
      return [
        {
          verb: 'apply' as const,
          target: referenceTo(role),
          body,
          note: `${labelOf(role)} takes the rules of the roles that it selects.`,
        },
      ];
    });
    return { writes };
  },
};
