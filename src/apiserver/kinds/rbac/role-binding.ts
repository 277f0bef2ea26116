import { equal } from '../../../json/json.ts';
import type { rbac } from '../../generated/types.ts';
import { AGE_COLUMN, type Column, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, invalid, oneOf, required, unsupported } from '../../validation/errors.ts';
import { each, requiredName, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { dnsSubdomain, pathSegment } from '../../../go/names.ts';
import { asGoStruct, revalidatingTwice } from '../rules.ts';

const GROUP = 'rbac.authorization.k8s.io';

function validateSubject(
  { kind, apiGroup, name, namespace }: rbac.Subject,
  field: string,
  isNamespaced: boolean,
): FieldError[] {
  const errors = when(!name, required(`${field}.name`));
  if (kind === 'User' || kind === 'Group') return [...errors, ...oneOf(`${field}.apiGroup`, apiGroup, [GROUP])];
  if (kind !== 'ServiceAccount')
    return [...errors, unsupported(`${field}.kind`, kind, ['ServiceAccount', 'User', 'Group'])];
  return [
    ...requiredName(`${field}.name`, name, dnsSubdomain),
    ...oneOf(`${field}.apiGroup`, apiGroup, ['']),
    ...when(!isNamespaced && !namespace, required(`${field}.namespace`)),
  ];
}

function validate({ metadata, roleRef, subjects }: rbac.RoleBinding): FieldError[] {
  const isNamespaced = metadata.namespace !== undefined;
  return [
    ...validateMetadata(metadata, pathSegment),
    ...oneOf('roleRef.apiGroup', roleRef.apiGroup, [GROUP]),
    ...oneOf('roleRef.kind', roleRef.kind, isNamespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']),
    ...requiredName('roleRef.name', roleRef.name, pathSegment),
    ...each(subjects, 'subjects', (subject, field) => validateSubject(subject, field, isNamespaced)),
  ];
}

const subjectColumn = (kind: string): Column<rbac.RoleBinding> => ({
  name: `${kind}s`,
  priority: 1,
  cell: ({ subjects = [] }) =>
    subjects
      .filter((subject) => subject.kind === kind)
      .map(({ name, namespace = '' }) => (kind === 'ServiceAccount' ? `${namespace}/${name}` : name))
      .join(', '),
});

const defineBinding = (kind: string) =>
  defineKind<rbac.RoleBinding>({
    apiVersion: `${GROUP}/v1`,
    kind,
    createOnUpdate: true,
    setDefaults({ roleRef, subjects = [] }) {
      roleRef.apiGroup ||= GROUP;
      for (const subject of subjects)
        if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= GROUP;
    },
    ...revalidatingTwice(validate, ({ roleRef }, old) =>
      when(
        !equal(roleRef, old.roleRef),
        invalid('roleRef', asGoStruct(roleRef, { APIGroup: '', Kind: '', Name: '' }), 'cannot change roleRef'),
      ),
    ),
    columns: [
      NAME_COLUMN,
      { name: 'Role', cell: ({ roleRef }) => `${roleRef.kind}/${roleRef.name}` },
      AGE_COLUMN,
      ...['User', 'Group', 'ServiceAccount'].map(subjectColumn),
    ],
  });

export const roleBinding = defineBinding('RoleBinding');
export const clusterRoleBinding = defineBinding('ClusterRoleBinding');
