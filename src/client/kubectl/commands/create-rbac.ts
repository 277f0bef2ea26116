// The generators of accounts, roles and bindings.
import { groupBy } from '../../../json/group-by.ts';
import { Failure } from '../base/failure.ts';
import { VALUE } from '../base/flags.ts';
import type { Session } from '../base/session.ts';
import { resourceCalled } from '../base/subject.ts';
import { generator, unlessEmpty } from './generator.ts';

const apiGroup = 'rbac.authorization.k8s.io';

const distinct = (values: readonly string[]) => [...new Set(values)];

export const createServiceAccount = generator({
  command: 'serviceaccount',
  type: 'serviceaccounts',
  context: 'failed to create serviceaccount: ',
  fields: () => ({}),
});

/** One rule for each API group. */
function rulesOf(session: Session) {
  const { flags } = session;
  const verbs = flags.list('verb').includes('*') ? ['*'] : distinct(flags.list('verb'));
  if (verbs.length === 0) throw new Failure('at least one verb must be specified');
  const named = flags.list('resource').map((written) => {
    const [type = '', subresource] = written.split('/');
    const [first, group = ''] = type.split(/\.(.*)/s);
    const resource = first === '*' ? undefined : resourceCalled(session, type);
    return {
      group: resource?.group ?? group,
      name: [resource?.info.name ?? '*', subresource].filter(Boolean).join('/'),
    };
  });
  if (named.length === 0) throw new Failure('at least one resource must be specified');
  const groups = groupBy(named, ({ group }) => group);
  return [...groups.keys()].sort().map((group) => ({
    verbs,
    apiGroups: [group],
    resources: distinct(groups.get(group)?.map(({ name }) => name) ?? []),
    resourceNames: unlessEmpty(distinct(flags.all('resource-name'))),
  }));
}

export const createRole = (command: 'role' | 'clusterrole') =>
  generator({
    command,
    type: `${command}s`,
    flags: { verb: VALUE, resource: VALUE, 'resource-name': VALUE },
    fields: (session) => ({ rules: rulesOf(session) }),
  });

export const createBinding = (command: 'rolebinding' | 'clusterrolebinding') =>
  generator({
    command,
    type: `${command}s`,
    context: `failed to create ${command}: `,
    flags: {
      ...(command === 'rolebinding' && { role: VALUE }),
      clusterrole: VALUE,
      user: VALUE,
      group: VALUE,
      serviceaccount: VALUE,
    },
    fields({ flags }) {
      if (command === 'clusterrolebinding') flags.require('clusterrole');
      const [role, clusterRole] = [flags.text('role'), flags.text('clusterrole')];
      if (!role === !clusterRole) throw new Failure('exactly one of clusterrole or role must be specified');
      const accounts = flags.all('serviceaccount').map((account) => {
        const [namespace, name, more] = account.split(':');
        if (!namespace || !name || more !== undefined) throw new Failure('serviceaccount must be <namespace>:<name>');
        return { kind: 'ServiceAccount', name, namespace };
      });
      const subjects = [
        ...flags.all('user').map((name) => ({ kind: 'User', apiGroup, name })),
        ...flags.all('group').map((name) => ({ kind: 'Group', apiGroup, name })),
        ...accounts,
      ];
      return {
        subjects: unlessEmpty(subjects),
        roleRef: { apiGroup, kind: role ? 'Role' : 'ClusterRole', name: role ?? clusterRole },
      };
    },
  });
