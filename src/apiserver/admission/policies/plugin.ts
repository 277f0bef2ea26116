// ValidatingAdmissionPolicy: each policy judges the writes that it and one of its bindings match.
import type { admissionregistration } from '../../generated/types.ts';
import type { KubeObject } from '../../object.ts';
import { asking, type Resource } from '../../resource.ts';
import { findKind, refOf } from '../../routing/catalog.ts';
import { selectsLabels } from '../../selectors/labels.ts';
import { Refusal } from '../../status.ts';
import { getObject, listStored } from '../../store/cluster.ts';
import { inputsOf } from '../matching/evaluate.ts';
import { matchOf, namespaceOf, registered, REGISTRATION, storedNamespace } from '../matching/match.ts';
import { showAs } from '../matching/request.ts';
import { type Admission, type AdmissionPlugin, isFor, refuse } from '../plugin.ts';
import { judge, type Policy, type Violation } from './judge.ts';

type Binding = admissionregistration.ValidatingAdmissionPolicyBinding;

interface Finding extends Violation {
  readonly policy: Policy;
  /** Absent where the policy itself is at fault. */
  readonly binding?: Binding;
}

const POLICIES = 'validatingadmissionpolicies';
const BINDINGS = 'validatingadmissionpolicybindings';
const CODES: Record<string, number> = { Forbidden: 403, RequestEntityTooLarge: 413 };

/** So that no policy can lock out its own repair, or the questions that a cluster needs answered. */
const isExempt = (admission: Admission) =>
  isFor(admission, POLICIES, BINDINGS) ||
  (!admission.resource.custom && admission.resource.info.kind.endsWith('Review'));

/** The parameters that the policy is to be run with, once each, or what is wrong with the binding. */
function paramsOf(
  admission: Admission,
  namespace: string,
  kind: Resource | undefined,
  { spec }: Binding,
): (KubeObject | null)[] | string {
  const { cluster, handling } = admission;
  if (!kind || !spec.paramRef) return [null];
  const { name = '', selector, parameterNotFoundAction, namespace: given } = spec.paramRef;
  const ref = refOf(kind, given || namespace, name);
  if (kind.info.namespaced && !ref.namespace)
    return 'cannot use namespaced paramRef in policy binding that matches cluster-scoped resources';
  if (!kind.info.namespaced && given) return 'paramRef.namespace must not be provided for a cluster-scoped `paramKind`';
  const stored = name
    ? [getObject(cluster, ref)]
    : listStored(cluster, ref.group, ref.resource, ref.namespace).map(({ object }) => object);
  const found = stored.flatMap((one) =>
    one && (name || selectsLabels(selector, one.metadata.labels)) ? [asking(kind, handling).fromStored(one)] : [],
  );
  if (found.length > 0 || parameterNotFoundAction !== 'Deny') return found;
  return 'no params found for policy binding with `Deny` parameterNotFoundAction';
}

function findingsOf(
  admission: Admission,
  object: KubeObject | undefined,
  policy: Policy,
  bindings: Binding[],
): Finding[] {
  const { matchConstraints, paramKind } = policy.spec;
  const matched = matchConstraints && matchOf(admission, object, matchConstraints);
  if (!matched) return [];
  const { apiVersion = '', kind = '' } = paramKind ?? {};
  const paramResource = paramKind && findKind(admission.cluster, apiVersion, kind);
  if (paramKind && !paramResource) {
    const named = `${apiVersion.includes('/') ? '' : '/'}${apiVersion}, Kind=${kind}`;
    const message = `failed to configure policy: failed to find resource referenced by paramKind: '${named}'`;
    return [{ policy, message, isFatal: true }];
  }
  const matching = bindings.filter(({ spec }) => matchOf(admission, object, spec.matchResources ?? {}));
  if (matching.length === 0) return [];
  const inputs = inputsOf(admission, showAs(admission, object, matched));
  const namespace = admission.namespace ? storedNamespace(admission, admission.namespace) : undefined;
  return matching.flatMap((binding): Finding[] => {
    const params = paramsOf(admission, namespaceOf(admission, object), paramResource, binding);
    if (typeof params === 'string')
      return [{ policy, binding, message: `failed to configure binding: ${params}`, isFatal: true }];
    return params.flatMap((one) => judge(policy, inputs, one, namespace)).map((one) => ({ ...one, policy, binding }));
  });
}

const subjectOf = ({ policy, binding }: Finding) =>
  `ValidatingAdmissionPolicy '${policy.metadata.name}'${binding ? ` with binding '${binding.metadata.name}'` : ''}`;

function deny(admission: Admission, object: KubeObject | undefined, finding: Finding): never {
  const { policy, expression, reason = 'Invalid' } = finding;
  const { name = '' } = policy.metadata;
  const source = { group: REGISTRATION, resource: POLICIES, namespace: '', name };
  admission.handling.notes.push({
    type: 'denial',
    by: name,
    source,
    field: expression?.field,
    expression: expression?.source,
  });
  const why = `${subjectOf(finding)} denied request: ${finding.message}`;
  const { message, details } = refuse(admission, object, why, [{ message: why }]);
  throw new Refusal(CODES[reason] ?? 422, reason, message, details);
}

export const validatingAdmissionPolicy: AdmissionPlugin = {
  name: 'ValidatingAdmissionPolicy',
  skipsSeeds: true,
  validate(admission, object) {
    const bindings = registered<Binding>(admission.cluster, BINDINGS);
    if (bindings.length === 0 || isExempt(admission)) return;
    const findings = registered<Policy>(admission.cluster, POLICIES).flatMap((policy) => {
      const own = bindings.filter(({ spec }) => spec.policyName === policy.metadata.name);
      const found = own.length > 0 ? findingsOf(admission, object, policy, own) : [];
      return found.filter(({ reason }) => reason || policy.spec.failurePolicy !== 'Ignore');
    });
    const leadsTo = (action: string, { binding, isFatal }: Finding) =>
      isFatal ? action === 'Deny' : binding?.spec.validationActions?.includes(action);
    for (const finding of findings) {
      if (leadsTo('Warn', finding))
        admission.context.warn(`Validation failed for ${subjectOf(finding)}: ${finding.message}`);
    }
    const denial = findings.find((finding) => leadsTo('Deny', finding));
    if (denial) deny(admission, object, denial);
  },
};
