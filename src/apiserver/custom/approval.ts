// Groups that belong to the Kubernetes project need an annotation that says who approved the API.
import { own } from '../../json/json.ts';
import { quote } from '../../go/print.ts';
import { type FieldError, invalid, required } from '../validation/errors.ts';
import { parseRequestUri } from '../../go/addresses.ts';
import { type Condition, condition } from './conditions.ts';
import type { Definition } from './schema/props.ts';

const ANNOTATION = 'api-approved.kubernetes.io';
const SEE = 'see https://github.com/kubernetes/enhancements/pull/1111';

const annotationOf = ({ metadata }: Definition) => own(metadata.annotations, ANNOTATION) ?? '';

function approvalOf(definition: Definition) {
  if (!/(^|\.)(k8s|kubernetes)\.io$/.test(definition.spec.group)) return 'unneeded';
  const text = annotationOf(definition);
  if (text === '' || text.startsWith('unapproved')) return text ? 'bypassed' : 'missing';
  const url = parseRequestUri(text);
  return typeof url !== 'string' && url.host ? 'approved' : 'invalid';
}

export function validateApproval(definition: Definition, old: Definition | undefined): FieldError[] {
  const [approval, field] = [approvalOf(definition), `metadata.annotations[${ANNOTATION}]`];
  if (old && approvalOf(old) === approval) return [];
  const rule = `protected groups must have approval annotation ${quote(ANNOTATION)}`;
  if (approval === 'missing') return [required(field, `${rule}, ${SEE}`)];
  if (approval !== 'invalid') return [];
  const detail = `${rule} with either a URL or a reason starting with "unapproved", ${SEE}`;
  return [invalid(field, annotationOf(definition), detail)];
}

export function approvalCondition(definition: Definition): Condition | undefined {
  const [type, approval] = ['KubernetesAPIApprovalPolicyConformant', approvalOf(definition)];
  const text = annotationOf(definition);
  if (approval === 'approved') return condition(type, true, 'ApprovedAnnotation', `approved in ${text}`);
  if (approval === 'bypassed') return condition(type, false, 'UnapprovedAnnotation', `not approved: ${quote(text)}`);
  return undefined;
}
