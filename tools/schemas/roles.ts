// The default roles and bindings that users meet. Those of the control plane's own programs are left out.
import type { rbac } from '../../src/apiserver/generated/types.ts';

const KEPT = new Set([
  'admin',
  'cluster-admin',
  'edit',
  'extension-apiserver-authentication-reader',
  'system:aggregate-to-admin',
  'system:aggregate-to-edit',
  'system:aggregate-to-view',
  'system:auth-delegator',
  'system:basic-user',
  'system:discovery',
  'system:kube-scheduler',
  'system:monitoring',
  'system:public-info-viewer',
  'system:service-account-issuer-discovery',
  'system:volume-scheduler',
  'view',
]);

type Listed = rbac.ClusterRole | rbac.RoleBinding;

/** By resource and name, without what differs from one cluster to the next. */
export function defaultRoles(list: (resource: string) => Listed[]): Record<string, Record<string, object>> {
  const kept = (resource: string) =>
    list(resource)
      .filter(({ metadata }) => KEPT.has(metadata.name ?? ''))
      .map(({ metadata: { name, namespace, labels, annotations }, ...rest }) => [
        name,
        { metadata: { name, namespace, labels, annotations }, ...rest },
      ]);
  return Object.fromEntries(
    ['clusterroles', 'clusterrolebindings', 'roles'].map((resource) => [resource, Object.fromEntries(kept(resource))]),
  );
}
