// Kinds that are asked and answered but never stored.
import { type Asker, authorize } from '../auth/authorize.ts';
import { grantsOf, missingRoles, rulesOf } from '../auth/roles.ts';
import { checkToken } from '../auth/tokens.ts';
import type { authentication, authorization } from '../generated/types.ts';
import { type KubeObject, timestamp } from '../object.ts';
import { badRequest, invalidObject } from '../status.ts';
import type { Access } from '../user.ts';
import { aggregate, type FieldError, invalid } from '../validation/errors.ts';
import { validateAskedSelector } from '../validation/selector.ts';

function validateAccessReview({ kind, metadata, spec }: authorization.SubjectAccessReview): FieldError[] {
  const { resourceAttributes, nonResourceAttributes, user, groups } = spec;
  const errors: FieldError[] = [];
  const refuse = (field: string, detail: string, value: unknown = null) => errors.push(invalid(field, value, detail));
  const { path: Path = '', verb: Verb = '' } = nonResourceAttributes ?? {};
  if (resourceAttributes && nonResourceAttributes)
    refuse('spec.nonResourceAttributes', 'cannot be specified in combination with resourceAttributes', { Path, Verb });
  if (!resourceAttributes && !nonResourceAttributes) {
    refuse('spec.resourceAttributes', 'exactly one of nonResourceAttributes or resourceAttributes must be specified');
  }
  if (kind !== 'SelfSubjectAccessReview' && !user && !groups) {
    refuse('spec.user', 'at least one of user or group must be specified', '');
  }
  for (const key of ['fieldSelector', 'labelSelector'] as const)
    errors.push(...validateAskedSelector(resourceAttributes?.[key], `spec.resourceAttributes.${key}`));
  const isLocal = kind === 'LocalSubjectAccessReview';
  if (Object.keys(metadata).some((key) => key !== 'managedFields' && key !== 'namespace')) {
    refuse('metadata', isLocal ? 'must be empty except for namespace' : 'must be empty', metadata);
  }
  if (isLocal && resourceAttributes && resourceAttributes.namespace !== metadata.namespace) {
    refuse('spec.resourceAttributes.namespace', 'must match metadata.namespace', resourceAttributes.namespace ?? '');
  }
  if (isLocal && nonResourceAttributes)
    refuse('spec.nonResourceAttributes', 'disallowed on this kind of request', { Path, Verb });
  return errors;
}

function accessIn({ resourceAttributes, nonResourceAttributes }: authorization.SubjectAccessReviewSpec): Access {
  if (!resourceAttributes) return { verb: '', path: '', ...nonResourceAttributes };
  const { verb = '', group = '', resource = '', subresource = '', namespace = '', name = '' } = resourceAttributes;
  return { verb, group, resource, subresource, namespace, name };
}

function reviewAccess(
  asker: Asker,
  review: authorization.SubjectAccessReview,
): authorization.SubjectAccessReviewStatus {
  const errors = validateAccessReview(review);
  if (errors.length > 0) throw invalidObject('authorization.k8s.io', '', '', errors);
  const { user: username = '', groups = [] } = review.spec;
  const user = review.kind === 'SelfSubjectAccessReview' ? asker.user : { username, groups };
  const { decision, reason } = authorize({ ...asker, user }, accessIn(review.spec));
  return { allowed: decision === 'allow', reason };
}

function reviewRules({ cluster, user }: Asker, { spec }: authorization.SelfSubjectRulesReview) {
  if (!spec.namespace) throw badRequest('no namespace on request');
  const grants = grantsOf(cluster, user, spec.namespace);
  const rules = rulesOf(grants);
  const missing = missingRoles(grants);
  return {
    resourceRules: rules.filter(({ resources }) => resources),
    nonResourceRules: rules.filter(({ nonResourceURLs }) => nonResourceURLs),
    evaluationError: missing.length > 0 ? aggregate(missing) : undefined,
  };
}

function reviewToken({ cluster }: Asker, { spec }: authentication.TokenReview) {
  if (!spec.token) throw badRequest('token is required for TokenReview in authentication');
  const checked = checkToken(cluster, spec.token, spec.audiences);
  return 'error' in checked ? checked : { authenticated: true, ...checked };
}

/** The decoded body with its `status` filled in. */
export function answerReview(asker: Asker, body: KubeObject): object {
  const { apiVersion, kind } = body;
  if (kind === 'SelfSubjectReview') {
    const metadata = { creationTimestamp: timestamp(asker.cluster.now) };
    return { kind, apiVersion, metadata, status: { userInfo: asker.user } };
  }
  if (kind === 'SelfSubjectRulesReview')
    return { kind, apiVersion, status: reviewRules(asker, body as authorization.SelfSubjectRulesReview) };
  if (kind === 'TokenReview') return { ...body, status: reviewToken(asker, body as authentication.TokenReview) };
  return { ...body, status: reviewAccess(asker, body as authorization.SubjectAccessReview) };
}
