import type { rbac } from '../../generated/types.ts';
import { defineKind } from '../../strategy.ts';
import { type FieldError, invalid, invalidIf, required } from '../../validation/errors.ts';
import { each, when } from '../../validation/lists.ts';
import { validateMetadata } from '../../validation/metadata.ts';
import { pathSegment } from '../../../go/names.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { revalidatingTwice } from '../rules.ts';

function validateRule(rule: rbac.PolicyRule, field: string, isNamespaced: boolean): FieldError[] {
  const { verbs, apiGroups, resources, resourceNames, nonResourceURLs } = rule;
  const errors = when(!verbs?.length, required(`${field}.verbs`, 'verbs must contain at least one value'));
  if (nonResourceURLs) {
    return [
      ...errors,
      ...invalidIf(`${field}.nonResourceURLs`, nonResourceURLs, [
        ...when(isNamespaced, 'namespaced rules cannot apply to non-resource URLs'),
        ...when(
          apiGroups ?? resources ?? resourceNames,
          'rules cannot apply to both regular resources and non-resource URLs',
        ),
      ]),
    ];
  }
  return [
    ...errors,
    ...when(!apiGroups, required(`${field}.apiGroups`, 'resource rules must supply at least one api group')),
    ...when(!resources, required(`${field}.resources`, 'resource rules must supply at least one resource')),
  ];
}

function validateAggregation({ clusterRoleSelectors }: rbac.AggregationRule): FieldError[] {
  const at = 'aggregationRule.clusterRoleSelectors';
  if (!clusterRoleSelectors)
    return [required(at, 'at least one clusterRoleSelector required if aggregationRule is non-nil')];
  return each(clusterRoleSelectors, at, (selector, field) => {
    const errors = validateLabelSelector(selector, field);
    return [...errors, ...when(errors.length, invalid(field, null, 'invalid label selector.'))];
  });
}

function validate({ metadata, rules, aggregationRule }: rbac.ClusterRole): FieldError[] {
  return [
    ...validateMetadata(metadata, pathSegment),
    ...each(rules, 'rules', (rule, field) => validateRule(rule, field, metadata.namespace !== undefined)),
    ...(aggregationRule ? validateAggregation(aggregationRule) : []),
  ];
}

const RULES = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  createOnUpdate: true,
  ...revalidatingTwice(validate),
};

export const role = defineKind<rbac.Role>({ ...RULES, kind: 'Role' });
export const clusterRole = defineKind<rbac.ClusterRole>({ ...RULES, kind: 'ClusterRole' });
