// Nobody may write a role, or bind one, that grants more than they hold, unless they may `escalate` or `bind` it.
import { quote, quoteAll } from '../../go/print.ts';
import { equal } from '../../json/json.ts';
import { Handling } from '../call.ts';
import type { rbac } from '../generated/types.ts';
import type { KubeObject, ObjectRef } from '../object.ts';
import { forbiddenRequest, objectNotFound, unclassified } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { accessTo, MASTERS } from '../user.ts';
import { aggregate } from '../validation/errors.ts';
import { askerOf, isAllowed } from './authorize.ts';
import { grantsOf, missingRoles, RBAC, roleRefOf, rulesBehind, rulesOf } from './roles.ts';
import { uncovered } from './rules.ts';

const EVERYTHING: rbac.PolicyRule[] = [
  { verbs: ['*'], apiGroups: ['*'], resources: ['*'] },
  { verbs: ['*'], nonResourceURLs: ['*'] },
];

function describe({ apiGroups, resources, nonResourceURLs, resourceNames, verbs }: rbac.PolicyRule): string {
  const fields = {
    APIGroups: apiGroups,
    Resources: resources,
    NonResourceURLs: nonResourceURLs,
    ResourceNames: resourceNames,
    Verbs: verbs,
  };
  const parts = Object.entries(fields).flatMap(([name, values]) => (values ? `${name}:${quoteAll(values)}` : []));
  return `{${parts.join(', ')}}`;
}

/** The complaint if the user does not hold these rules in the namespace. */
function lackOf(
  cluster: ClusterState,
  { user, notes }: Handling,
  { namespace, resource }: ObjectRef,
  wanted: readonly rbac.PolicyRule[],
): string | undefined {
  const grants = grantsOf(cluster, user, namespace);
  const rules = uncovered(rulesOf(grants), wanted);
  if (rules.length === 0) return undefined;
  notes.push({ type: 'missing-rules', user, rules, namespace });
  const lines = [...new Set(rules.map(describe))].sort().join('\n');
  const missing = missingRoles(grants, resource);
  const errors = missing.length > 0 ? `; resolution errors: [${aggregate(missing)}]` : '';
  const who = `user ${quote(user.username)} (groups=${quoteAll(user.groups)})`;
  return `${who} is attempting to grant RBAC permissions not currently held:\n${lines}${errors}`;
}

function checkRole(
  cluster: ClusterState,
  handling: Handling,
  ref: ObjectRef,
  role: rbac.ClusterRole,
  old?: rbac.ClusterRole,
) {
  // The name is the path's, so a rule with `resourceNames` never allows a POST.
  if (isAllowed(askerOf(cluster, handling), accessTo('escalate', RBAC, ref.resource, ref))) return undefined;
  const lack = lackOf(cluster, handling, ref, role.rules ?? []);
  if (lack || !(role.aggregationRule?.clusterRoleSelectors ?? old?.aggregationRule?.clusterRoleSelectors)) return lack;
  return lackOf(cluster, handling, ref, EVERYTHING) && 'must have cluster-admin privileges to use the aggregationRule';
}

function checkBinding(cluster: ClusterState, handling: Handling, ref: ObjectRef, { roleRef }: rbac.RoleBinding) {
  if (roleRef.kind !== 'Role' && roleRef.kind !== 'ClusterRole')
    throw unclassified(`unsupported role reference kind: ${quote(roleRef.kind)}`);
  const { namespace } = ref;
  const role = roleRefOf(roleRef, namespace);
  const binding = accessTo('bind', roleRef.apiGroup, role.resource, { namespace, name: role.name });
  if (isAllowed(askerOf(cluster, handling), binding)) return undefined;
  const rules = rulesBehind(cluster, roleRef, namespace);
  if (!rules) throw objectNotFound({ ...role, resource: ref.resource });
  return lackOf(cluster, handling, ref, rules);
}

/** The garbage collector changes these without holding what a role grants. */
const apartFromCollection = (object: KubeObject) => ({
  ...object,
  metadata: { ...object.metadata, ownerReferences: undefined, finalizers: undefined, managedFields: undefined },
});

/** For a create or an update of any kind. `ref` is the path's. Throws a 403. */
export function preventEscalation(
  cluster: ClusterState,
  handling: Handling,
  ref: ObjectRef,
  object: KubeObject,
  old?: KubeObject,
): void {
  if (ref.group !== RBAC || handling.user.groups.includes(MASTERS)) return;
  if (old && equal(apartFromCollection(object), apartFromCollection(old))) return;
  const lack = ref.resource.endsWith('bindings')
    ? checkBinding(cluster, handling, ref, object as rbac.RoleBinding)
    : checkRole(cluster, handling, ref, object as rbac.ClusterRole, old as rbac.ClusterRole | undefined);
  if (lack) throw forbiddenRequest({ ...ref, name: object.metadata.name ?? '' }, lack);
}
