// ValidatingAdmissionPolicyBinding.
import { dnsSubdomain, pathSegment } from '../../../go/names.ts';
import { print } from '../../../go/print.ts';
import type { admissionregistration, meta } from '../../generated/types.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import {
  duplicate,
  type FieldError,
  forbidden,
  invalid,
  invalidIf,
  oneOf,
  required,
  requiredChoice,
} from '../../validation/errors.ts';
import { collect, each, repeats, requiredName } from '../../validation/lists.ts';
import { validateGenericMetadata } from '../../validation/metadata.ts';
import { validateLabelSelector } from '../../validation/selector.ts';
import { SPEC_GENERATION } from '../schema-only.ts';
import { API_VERSION, setResourceDefaults, validateMatchResources } from './matching.ts';

type Binding = admissionregistration.ValidatingAdmissionPolicyBinding;

function validateParamRef({ name, selector, parameterNotFoundAction }: admissionregistration.ParamRef): FieldError[] {
  const field = 'spec.paramRef';
  const exclusive = (key: string) => forbidden(`${field}.${key}`, 'name and selector are mutually exclusive');
  return collect(
    name && invalidIf(`${field}.name`, name, pathSegment(name)),
    name && selector && exclusive('name'),
    validateLabelSelector(selector, `${field}.selector`),
    name && selector && exclusive('selector'),
    !name && !selector && required(field, 'one of name or selector must be specified'),
    requiredChoice(`${field}.parameterNotFoundAction`, parameterNotFoundAction, ['Deny', 'Allow']),
  );
}

function validateActions(actions: string[] = []): FieldError[] {
  const [field, isRepeat] = ['spec.validationActions', repeats()];
  const twice = 'repeating the same validation failure information in the API response and headers serves no purpose';
  return collect(
    each(actions, field, (action, at) =>
      collect(oneOf(at, action, ['Audit', 'Deny', 'Warn']), isRepeat(action) && duplicate(at, action)),
    ),
    actions.includes('Deny') &&
      actions.includes('Warn') &&
      invalid(field, actions, `must not contain both Deny and Warn (${twice})`),
    actions.length === 0 && required(field, 'at least one validation action is required'),
  );
}

function validate({ metadata, spec }: Binding): FieldError[] {
  return collect(
    validateGenericMetadata(metadata, dnsSubdomain),
    requiredName('spec.policyName', spec.policyName, dnsSubdomain),
    spec.paramRef && validateParamRef(spec.paramRef),
    spec.matchResources && validateMatchResources(spec.matchResources, 'spec.matchResources'),
    validateActions(spec.validationActions),
  );
}

/** The real server prints its own struct here, not the selector's syntax. */
function dumpSelector({ matchLabels = {}, matchExpressions = [] }: meta.LabelSelector): string {
  const labels = Object.entries(matchLabels).map(([key, value]) => `${key}: ${value},`);
  const expressions = matchExpressions.map(
    ({ key, operator, values = [] }) =>
      `LabelSelectorRequirement{Key:${key},Operator:${operator},Values:${print(values)},},`,
  );
  return `&LabelSelector{MatchLabels:map[string]string{${labels.join('')}},MatchExpressions:[]LabelSelectorRequirement{${expressions.join('')}},}`;
}

function parameterCell({ spec: { paramRef } }: Binding): string {
  if (paramRef?.name) return `${paramRef.namespace ?? '*'}/${paramRef.name}`;
  return paramRef?.selector ? dumpSelector(paramRef.selector) : '<unset>';
}

export const admissionPolicyBinding = defineKind<Binding>({
  apiVersion: API_VERSION,
  kind: 'ValidatingAdmissionPolicyBinding',
  unconditionalUpdate: false,
  ...SPEC_GENERATION,
  setDefaults: ({ spec }) => setResourceDefaults(spec.matchResources),
  validate,
  validateUpdate: validate,
  columns: [
    NAME_COLUMN,
    { name: 'PolicyName', cell: ({ spec }) => spec.policyName ?? '' },
    { name: 'ParamRef', cell: parameterCell },
    AGE_COLUMN,
  ],
});
