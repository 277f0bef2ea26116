// Kinds that are asked and answered but never stored. Everyone is one administrator, and no token is valid.
import type { authentication, authorization } from '../generated/types.ts';
import type { KubeObject } from '../object.ts';
import { badRequest, invalidObject } from '../status.ts';
import { type FieldError, invalid } from '../validation/errors.ts';

/** Whether to answer no to an access review. */
export type Denied = (attributes: authorization.ResourceAttributes) => boolean;

export const ADMINISTRATOR = {
  username: 'admin',
  uid: '1',
  groups: ['system:masters', 'system:authenticated'],
} satisfies authentication.UserInfo;

const ALL_RULES = {
  resourceRules: [{ verbs: ['*'], apiGroups: ['*'], resources: ['*'] }],
  nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['*'] }],
  incomplete: false,
};

function validateAccessReview({ kind, metadata, spec }: authorization.SubjectAccessReview): FieldError[] {
  const { resourceAttributes, nonResourceAttributes, user, groups } = spec;
  const errors: FieldError[] = [];
  const refuse = (field: string, detail: string, value: unknown = null) => errors.push(invalid(field, value, detail));
  if (resourceAttributes && nonResourceAttributes) {
    const detail = 'cannot be specified in combination with resourceAttributes';
    refuse('spec.nonResourceAttributes', detail, {
      Path: nonResourceAttributes.path ?? '',
      Verb: nonResourceAttributes.verb ?? '',
    });
  }
  if (!resourceAttributes && !nonResourceAttributes) {
    refuse('spec.resourceAttributes', 'exactly one of nonResourceAttributes or resourceAttributes must be specified');
  }
  if (kind !== 'SelfSubjectAccessReview' && !user && !groups) {
    refuse('spec.user', 'at least one of user or group must be specified', '');
  }
  const isLocal = kind === 'LocalSubjectAccessReview';
  if (Object.keys(metadata).some((key) => key !== 'managedFields' && key !== 'namespace')) {
    refuse('metadata', isLocal ? 'must be empty except for namespace' : 'must be empty', metadata);
  }
  if (isLocal && resourceAttributes && resourceAttributes.namespace !== metadata.namespace) {
    refuse('spec.resourceAttributes.namespace', 'must match metadata.namespace', resourceAttributes.namespace ?? '');
  }
  return errors;
}

/** The decoded body with its `status` filled in. */
export function answerReview(body: KubeObject, denied?: Denied, now?: string): KubeObject {
  const { apiVersion, kind } = body;
  if (kind === 'SelfSubjectReview')
    return { kind, apiVersion, metadata: { creationTimestamp: now }, status: { userInfo: ADMINISTRATOR } };
  if (kind === 'SelfSubjectRulesReview') {
    const { spec } = body as authorization.SelfSubjectRulesReview;
    if (!spec.namespace) throw badRequest('no namespace on request');
    return { kind, apiVersion, metadata: {}, spec: {}, status: ALL_RULES };
  }
  if (kind === 'TokenReview') {
    const { spec } = body as authentication.TokenReview;
    if (!spec.token) throw badRequest('token is required for TokenReview in authentication');
    return { ...body, status: { user: {}, error: 'invalid bearer token' } };
  }
  const review = body as authorization.SubjectAccessReview;
  const errors = validateAccessReview(review);
  if (errors.length > 0) throw invalidObject('authorization.k8s.io', '', '', errors);
  const attributes = review.spec.resourceAttributes;
  return { ...body, status: { allowed: !(attributes && denied?.(attributes)) } };
}
