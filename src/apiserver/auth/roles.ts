// Which roles a user is bound to, and what rules they have.
import { quote } from '../../go/print.ts';
import { printJson } from '../../json/text.ts';
import type { rbac } from '../generated/types.ts';
import type { ObjectRef } from '../object.ts';
import { selectsLabels } from '../selectors/labels.ts';
import { type ClusterState, getObject, listStored } from '../store/cluster.ts';
import { serviceAccountUsername, type User } from '../user.ts';

export const RBAC = 'rbac.authorization.k8s.io';

/** A binding that applies to a user. */
export interface Grant {
  readonly binding: rbac.RoleBinding;
  /** The first of its subjects that the user is. */
  readonly subject: rbac.Subject;
  /** Absent if the role is. */
  readonly rules: readonly rbac.PolicyRule[] | undefined;
}

const stored = <T>(cluster: ClusterState, resource: string, namespace?: string) =>
  listStored(cluster, RBAC, resource, namespace).map(({ object }) => object as T);

/**
 * The rules of a ClusterRole. For one with an `aggregationRule`, those are the rules of the roles that it selects,
 * whether or not a controller has copied them into it yet.
 */
export function clusterRoleRules(cluster: ClusterState, role: rbac.ClusterRole): rbac.PolicyRule[] {
  if (!role.aggregationRule) return role.rules ?? [];
  const roles = stored<rbac.ClusterRole>(cluster, 'clusterroles');
  const visited = new Set<string | undefined>();
  function gather({ metadata, aggregationRule, rules }: rbac.ClusterRole): rbac.PolicyRule[] {
    if (visited.has(metadata.name)) return [];
    visited.add(metadata.name);
    if (!aggregationRule) return rules ?? [];
    return (aggregationRule.clusterRoleSelectors ?? []).flatMap((selector) =>
      roles.filter((other) => selectsLabels(selector, other.metadata.labels)).flatMap(gather),
    );
  }
  return [...new Map(gather(role).map((rule) => [printJson(rule), rule])).values()];
}

export function roleRefOf({ kind, name }: rbac.RoleRef, namespace: string): ObjectRef {
  return kind === 'Role'
    ? { group: RBAC, resource: 'roles', namespace, name }
    : { group: RBAC, resource: 'clusterroles', namespace: '', name };
}

/** The rules that a binding in this namespace refers to, if the role exists. */
export function rulesBehind(
  cluster: ClusterState,
  roleRef: rbac.RoleRef,
  namespace: string,
): rbac.PolicyRule[] | undefined {
  const role = getObject(cluster, roleRefOf(roleRef, namespace)) as rbac.ClusterRole | undefined;
  return role && clusterRoleRules(cluster, role);
}

function isSubject({ username, groups }: User, { kind, name, namespace }: rbac.Subject, home: string): boolean {
  if (kind === 'ServiceAccount') return username === serviceAccountUsername(namespace ?? home, name);
  return kind === 'Group' ? groups.includes(name) : username === name;
}

/** The user's ClusterRoleBindings, and then their RoleBindings in a namespace, if one is given. */
export function grantsOf(cluster: ClusterState, user: User, namespace: string): Grant[] {
  const bindings = [
    ...stored<rbac.RoleBinding>(cluster, 'clusterrolebindings'),
    ...(namespace ? stored<rbac.RoleBinding>(cluster, 'rolebindings', namespace) : []),
  ];
  return bindings.flatMap((binding) => {
    const subject = binding.subjects?.find((each) => isSubject(user, each, namespace));
    return subject ? [{ binding, subject, rules: rulesBehind(cluster, binding.roleRef, namespace) }] : [];
  });
}

export const rulesOf = (grants: readonly Grant[]) => grants.flatMap(({ rules = [] }) => rules);

/** The server's complaint about each binding whose role is missing. During a write, it names the request's resource. */
export const missingRoles = (grants: readonly Grant[], resource?: string) =>
  grants
    .filter(({ rules }) => !rules)
    .map(
      ({ binding: { roleRef } }) =>
        `${resource ?? roleRef.kind.toLowerCase()}.${RBAC} ${quote(roleRef.name)} not found`,
    );
