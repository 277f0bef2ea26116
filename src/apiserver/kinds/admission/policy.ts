// ValidatingAdmissionPolicy.
import { dns1035Label, dnsSubdomain, qualifiedName } from '../../../go/names.ts';
import { byteLength } from '../../../go/print.ts';
import { type CompiledPolicy, compilePolicy } from '../../expressions/compile.ts';
import type { admissionregistration } from '../../generated/types.ts';
import { splitApiVersion } from '../../object.ts';
import { AGE_COLUMN, defineKind, NAME_COLUMN } from '../../strategy.ts';
import { duplicate, type FieldError, invalid, invalidIf, optionalChoice, required } from '../../validation/errors.ts';
import { collect, each, repeats } from '../../validation/lists.ts';
import { validateGenericMetadata } from '../../validation/metadata.ts';
import { SPEC_GENERATION, STATUS_ALONE } from '../schema-only.ts';
import { validateConditions } from '../workloads/conditions.ts';
import {
  API_VERSION,
  FAILURE_POLICIES,
  setResourceDefaults,
  validateMatchConditions,
  validateExpression,
  validateMatchResources,
} from './matching.ts';

type Policy = admissionregistration.ValidatingAdmissionPolicy;

const MAX_ANNOTATIONS = 20;
const MAX_ANNOTATION_BYTES = 5 * 1024;
const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

function validateApiVersion(apiVersion: string, field: string): FieldError[] {
  if (!apiVersion) return [required(field)];
  if (apiVersion.split('/').length > 2)
    return [invalid(field, apiVersion, `unexpected GroupVersion string: ${apiVersion}`)];
  const { group, version } = splitApiVersion(apiVersion);
  const [ofGroup, ofVersion] = [dnsSubdomain(group).join(','), dns1035Label(version).join(',')];
  return collect(
    group && ofGroup && invalid(field, group, ofGroup),
    version ? ofVersion && invalid(field, version, ofVersion) : invalid(field, apiVersion, 'version must be specified'),
  );
}

function validateParamKind({ apiVersion = '', kind = '' }: admissionregistration.ParamKind): FieldError[] {
  const [field, ofKind] = ['spec.paramKind.kind', dns1035Label(kind.toLowerCase()).join(',')];
  return collect(
    validateApiVersion(apiVersion, 'spec.paramKind.apiVersion'),
    kind
      ? ofKind && invalid(field, kind, `may have mixed case, but should otherwise match: ${ofKind}`)
      : required(field),
  );
}

function validateVariables({ variables }: CompiledPolicy): FieldError[] {
  return each(variables, 'spec.variables', (variable, at) => {
    const { name } = variable;
    const isIdentifier = /^[_a-zA-Z]\w*$/.test(name) && !RESERVED.test(name);
    return collect(
      name.trim()
        ? !isIdentifier && invalid(`${at}.name`, name, 'must be a valid CEL identifier')
        : required(`${at}.name`, 'name is not specified'),
      validateExpression(variable, 'expression is not specified'),
    );
  });
}

function validateValidations({ spec }: Policy, { validations }: CompiledPolicy): FieldError[] {
  return each(validations, 'spec.validations', (test, at, index) => {
    const { message = '', messageExpression, reason } = spec.validations?.[index] ?? {};
    return collect(
      validateExpression(test, 'expression is not specified'),
      messageExpression && !messageExpression.trim()
        ? invalid(`${at}.messageExpression`, messageExpression, 'must be non-empty if specified')
        : test.message && validateExpression(test.message, ''),
      message && !message.trim() && invalid(`${at}.message`, message, 'must be non-empty if specified'),
      /[\n\r]/.test(message.trim()) && invalid(`${at}.message`, message, 'must not contain line breaks'),
      optionalChoice(`${at}.reason`, reason, ['Forbidden', 'Invalid', 'RequestEntityTooLarge']),
    );
  });
}

function validateAnnotations({ metadata, spec }: Policy, { annotations }: CompiledPolicy): FieldError[] {
  const [field, isRepeat] = ['spec.auditAnnotations', repeats()];
  const written = spec.auditAnnotations?.map(({ key, valueExpression }) => ({
    Key: key,
    ValueExpression: valueExpression,
  }));
  return collect(
    annotations.length > MAX_ANNOTATIONS &&
      invalid(field, written, `must not have more than ${MAX_ANNOTATIONS} auditAnnotations`),
    each(annotations, field, (value, at, index) => {
      const key = spec.auditAnnotations?.[index]?.key ?? '';
      const whole = `${metadata.name}/${key}`;
      return collect(
        metadata.name
          ? invalidIf(`${at}.key`, whole, qualifiedName(whole))
          : invalid(`${at}.key`, key, 'requires metadata.name be non-empty'),
        byteLength(value.source.trim()) > MAX_ANNOTATION_BYTES
          ? required(value.field, `must not exceed ${MAX_ANNOTATION_BYTES} bytes in length`)
          : validateExpression(value, 'valueExpression is not specified'),
        isRepeat(key) && duplicate(`${at}.key`, key),
      );
    }),
  );
}

function validate(policy: Policy): FieldError[] {
  const { metadata, spec } = policy;
  const { matchConstraints: match } = spec;
  // A copy, because a draft may change after it is checked and what is compiled is remembered.
  const compiled = compilePolicy({ ...spec });
  const isEmpty = !spec.validations?.length && !spec.auditAnnotations?.length;
  return collect(
    validateGenericMetadata(metadata, dnsSubdomain),
    optionalChoice('spec.failurePolicy', spec.failurePolicy, FAILURE_POLICIES),
    spec.paramKind && validateParamKind(spec.paramKind),
    match ? validateMatchResources(match, 'spec.matchConstraints') : required('spec.matchConstraints'),
    match && !match.resourceRules?.length && required('spec.matchConstraints.resourceRules'),
    validateMatchConditions(spec.matchConditions, compiled.conditions, 'spec.matchConditions'),
    validateVariables(compiled),
    isEmpty &&
      ['spec.validations', 'spec.auditAnnotations'].map((field) =>
        required(field, 'validations or auditAnnotations must contain at least one item'),
      ),
    validateValidations(policy, compiled),
    validateAnnotations(policy, compiled),
  );
}

/** It is a JSONPath. Of the ways to get one wrong, only those in its first step are noticed here. */
function validateFieldRef(fieldRef: string, field: string): FieldError[] {
  if (!fieldRef.trim()) return [required(field)];
  const refuse = (why: string) => [invalid(field, fieldRef, `invalid JSONPath: ${why}`)];
  const [, number = '', next = ''] = /^([-+\d][\d.]*)?(.?)/su.exec(fieldRef) ?? [];
  if (Number.isNaN(Number(number))) return refuse(`cannot parse number ${number}`);
  if (/^[-+\p{L}\d\s_.["'$@}]?$/u.test(next)) return [];
  const code = (next.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return refuse(`unrecognized character in action: U+${code} '${next}'`);
}

function validateStatus({ status }: Policy): FieldError[] {
  return collect(
    each(status.typeChecking?.expressionWarnings, 'status.typeChecking.expressionWarnings', (one, at) =>
      collect(!one.warning && required(`${at}.warning`), validateFieldRef(one.fieldRef, `${at}.fieldRef`)),
    ),
    validateConditions(status.conditions, 'status.conditions'),
  );
}

export const admissionPolicy = defineKind<Policy>({
  apiVersion: API_VERSION,
  kind: 'ValidatingAdmissionPolicy',
  unconditionalUpdate: false,
  ...SPEC_GENERATION,
  setDefaults({ spec }) {
    spec.failurePolicy ??= 'Fail';
    setResourceDefaults(spec.matchConstraints);
  },
  validate,
  validateUpdate: validate,
  subresources: { status: { ...STATUS_ALONE, validateUpdate: validateStatus } },
  columns: [
    NAME_COLUMN,
    { name: 'Validations', type: 'integer', cell: ({ spec }) => spec.validations?.length ?? 0 },
    {
      name: 'ParamKind',
      cell: ({ spec: { paramKind } }) => (paramKind ? `${paramKind.apiVersion}/${paramKind.kind}` : '<unset>'),
    },
    AGE_COLUMN,
  ],
});
