import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { type FieldError, invalid, invalidIf, required } from '../../validation/errors.ts';
import { eachEntry, when } from '../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../validation/metadata.ts';
import {
  isQuotaResource,
  type ResourceList,
  roundResources,
  validateAmount,
  validateResourceName,
} from '../pod-spec/resource-list.ts';
import { asGoStruct, immutableAs } from '../rules.ts';

const POD_SCOPES = ['Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'CrossNamespacePodAffinity'];
const SCOPES = [...POD_SCOPES, 'PriorityClass', 'VolumeAttributesClass'];
const OPPOSITES = [
  ['BestEffort', 'NotBestEffort'],
  ['Terminating', 'NotTerminating'],
];

const validateAmounts = (list: ResourceList | undefined, at: string) =>
  eachEntry(list, at, (name, amount, field) => [
    ...validateResourceName(name, field),
    ...when(
      !name.includes('/') && !isQuotaResource(name),
      invalid(field, name, 'must be a standard resource for quota'),
    ),
    ...validateAmount(name, amount, field),
  ]);

function canLimit(scope: string, name: string): boolean {
  if (!isQuotaResource(name) || !SCOPES.includes(scope)) return true;
  if (scope === 'VolumeAttributesClass') return name === 'persistentvolumeclaims' || name === 'requests.storage';
  return name === 'pods' || (scope !== 'BestEffort' && /^(requests\.|limits\.)?(cpu|memory)$/.test(name));
}

const validateScope = (
  scope: string,
  hard: ResourceList = {},
  refuse: (detail: string, field?: string) => FieldError,
) => [
  ...when(!SCOPES.includes(scope), refuse('unsupported scope', '.scopeName')),
  ...Object.keys(hard)
    .filter((name) => !canLimit(scope, name))
    .map(() => refuse('unsupported scope applied to resource')),
];

const conflicts = (scopes: readonly string[]) =>
  OPPOSITES.filter((pair) => pair.every((scope) => scopes.includes(scope))).map(() => 'conflicting scopes');

function validateOperator({ scopeName, operator, values }: core.ScopedResourceSelectorRequirement, field: string) {
  const errors = when(
    POD_SCOPES.includes(scopeName) && operator !== 'Exists',
    invalid(
      `${field}.operator`,
      operator,
      "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity",
    ),
  );
  if (operator === 'In' || operator === 'NotIn') {
    if (!values)
      errors.push(
        required(`${field}.values`, "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector"),
      );
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values)
      errors.push(
        invalid(
          `${field}.values`,
          values,
          "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector",
        ),
      );
  } else errors.push(invalid(`${field}.operator`, operator, 'not a valid selector operator'));
  return errors;
}

function validateSpec({ hard, scopes = [], scopeSelector }: core.ResourceQuotaSpec): FieldError[] {
  const field = 'spec.scopeSelector.matchExpressions';
  const expressions = scopeSelector?.matchExpressions ?? [];
  const shown = {
    MatchExpressions: expressions.map((item) => asGoStruct(item, { ScopeName: '', Operator: '', Values: null })),
  };
  return [
    ...validateAmounts(hard, 'spec.hard'),
    ...scopes.flatMap((scope) => validateScope(scope, hard, (detail) => invalid('spec.scopes', scopes, detail))),
    ...invalidIf('spec.scopes', scopes, conflicts(scopes)),
    ...expressions.flatMap((item) => [
      ...validateScope(item.scopeName, hard, (detail, at = '') =>
        invalid(field + at, at ? item.scopeName : shown, detail),
      ),
      ...validateOperator(item, field),
    ]),
    ...invalidIf(field, scopes.length > 0 ? scopes : null, conflicts(expressions.map(({ scopeName }) => scopeName))),
  ];
}

const scopeSet = ({ scopes }: core.ResourceQuotaSpec) => [...new Set(scopes)].sort();

const usage = ({ status: { hard = {}, used } }: core.ResourceQuota, ofLimits: boolean) =>
  Object.keys(hard)
    .filter((name) => name.startsWith('limits.') === ofLimits)
    .sort()
    .map((name) => `${name}: ${own(used, name) ?? 0}/${hard[name]}`)
    .join(', ');

export const resourceQuota = defineKind<core.ResourceQuota>({
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  returnsDeletedObject: true,
  setDefaults: ({ spec, status }) => roundResources(spec.hard, status.hard, status.used),
  validate: ({ metadata, spec }) => [...validateMetadata(metadata), ...validateSpec(spec)],
  validateUpdate: ({ metadata, spec }, old) => [
    ...validateMetadataUpdate(metadata, old.metadata),
    ...validateSpec(spec),
    ...immutableAs('spec.scopes', scopeSet(spec), scopeSet(old.spec), spec.scopes),
  ],
  subresources: {
    status: {
      validateUpdate: ({ metadata, status }, old) => [
        ...validateMetadataUpdate(metadata, old.metadata),
        ...validateAmounts(status.hard, 'status.hard'),
        ...validateAmounts(status.used, 'status.used'),
      ],
    },
  },
  columns: [
    NAME_COLUMN,
    { name: 'Request', cell: (quota) => usage(quota, false) },
    { name: 'Limit', cell: (quota) => usage(quota, true) },
    AGE_COLUMN,
  ],
});
