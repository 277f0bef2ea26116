// A Pod's own rules on create, and the little that an update may change.
import { MAX_INT32 } from '../../../../go/print.ts';
import { equal, own } from '../../../../json/json.ts';
import { printJson } from '../../../../json/text.ts';
import type { core } from '../../../generated/types.ts';
import type { Context } from '../../../strategy.ts';
import { type FieldError, forbidden, invalid, required } from '../../../validation/errors.ts';
import { collect, each } from '../../../validation/lists.ts';
import { validateMetadata, validateMetadataUpdate } from '../../../validation/metadata.ts';
import { internalForm, specDiff } from '../../internal-form.ts';
import { REQUIRED } from '../../pod-spec/affinity.ts';
import { APP_ARMOR_PREFIX, MIRROR, validatePodAnnotations } from '../../pod-spec/annotations.ts';
import { validateImageSpacing } from '../../pod-spec/containers.ts';
import { between } from '../../pod-spec/rules.ts';
import { containersAt } from '../../pod-spec/scope.ts';
import { validatePodSpec } from '../../pod-spec/validate.ts';
import { waiversFor } from '../../pod-spec/waivers.ts';
import { appArmorAnnotation } from '../../pod-spec/warnings.ts';

export const CONTAINER_LISTS = ['containers', 'initContainers'] as const;
const ONLY_MUTABLE =
  'pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)';

const validateTokenAccount = ({ serviceAccountName, volumes }: core.PodSpec) =>
  !serviceAccountName &&
  each(volumes, 'spec.volumes', ({ projected }, volume) =>
    each(
      projected?.sources,
      `${volume}.projected.sources`,
      ({ serviceAccountToken }, at) =>
        serviceAccountToken &&
        forbidden(`${at}.serviceAccountToken`, 'must not be specified when serviceAccountName is not set'),
    ),
  );

export const validateMetadataAndSpec = ({ metadata, spec }: core.Pod, context: Context, old?: core.Pod) =>
  collect(
    validateMetadata(metadata),
    metadata.annotations && validatePodAnnotations(metadata.annotations, 'metadata.annotations', spec),
    validatePodSpec(spec, 'spec', waiversFor(context, old?.spec), metadata.name),
    validateTokenAccount(spec),
    CONTAINER_LISTS.flatMap((list) => each(spec[list], `spec.${list}`, validateImageSpacing)),
  );

const validateAppArmorAgrees = ({ metadata, spec }: core.Pod) =>
  containersAt(spec, 'spec').flatMap(([{ name, securityContext }, at]) => {
    const annotation = own(metadata.annotations, APP_ARMOR_PREFIX + name);
    const profile = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
    if (annotation === undefined || !profile || annotation === appArmorAnnotation(profile)) return [];
    const [key, noun] =
      profile.type === 'Localhost' && annotation.startsWith('localhost/')
        ? ['localhostProfile', 'profile']
        : ['type', 'type'];
    return [
      forbidden(`${at}.securityContext.appArmorProfile.${key}`, `apparmor ${noun} in annotation and field must match`),
    ];
  });

export function validateNewPod(pod: core.Pod, context: Context): FieldError[] {
  const { ephemeralContainers, nodeName, schedulingGates } = pod.spec;
  return collect(
    validateMetadataAndSpec(pod, context),
    ephemeralContainers && forbidden('spec.ephemeralContainers', 'cannot be set on create'),
    nodeName &&
      schedulingGates &&
      forbidden('spec.nodeName', 'cannot be set until all schedulingGates have been cleared'),
    validateAppArmorAgrees(pod),
  );
}

export function validateAnnotationUpdate({ metadata, spec }: core.Pod, old: core.Pod): FieldError[] {
  const [after, before] = [metadata.annotations ?? {}, old.metadata.annotations ?? {}];
  const refuse = (keys: string[], verb: string) =>
    keys
      .filter((key) => key === MIRROR || key.startsWith(APP_ARMOR_PREFIX))
      .map((key) =>
        forbidden(
          `metadata.annotations[${key}]`,
          `may not ${verb} ${key === MIRROR ? 'mirror pod annotation' : 'AppArmor annotations'}`,
        ),
      );
  return [
    ...refuse(
      Object.keys(before).filter((key) => own(after, key) !== before[key]),
      'remove or update',
    ),
    ...refuse(
      Object.keys(after).filter((key) => !Object.hasOwn(before, key)),
      'add',
    ),
    ...validatePodAnnotations(after, 'metadata.annotations', spec),
  ];
}

function validateDeadline(deadline: number | bigint | undefined, old: number | bigint | undefined) {
  const field = 'spec.activeDeadlineSeconds';
  if (deadline === undefined) return undefined;
  return (
    between(field, deadline, 0, MAX_INT32) ||
    (deadline > (old ?? deadline) && invalid(field, deadline, 'must be less than or equal to previous value'))
  );
}

function validateOnlyAdded({ tolerations = [], schedulingGates }: core.PodSpec, old: core.PodSpec): FieldError[] {
  const identityOf = ({ key, operator, value, effect }: core.Toleration) => printJson([key, operator, value, effect]);
  const kept = new Set(tolerations.map(identityOf));
  const gates = new Set(old.schedulingGates?.map(({ name }) => name));
  return collect(
    old.tolerations?.some((toleration) => !kept.has(identityOf(toleration))) &&
      forbidden('spec.tolerations', 'existing toleration can not be modified except its tolerationSeconds'),

    each(
      schedulingGates,
      'spec.schedulingGates',
      ({ name }, at) =>
        !gates.has(name) &&
        forbidden(`${at}.name`, `only deletion is allowed, but found new scheduling gate '${name}'`),
    ),
  );
}

/** While a pod is gated, its choice of nodes may be narrowed. */
function validateNarrowing(spec: core.PodSpec, old: core.PodSpec): FieldError[] {
  const field = `spec.affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`;
  const [terms, oldTerms] = [spec, old].map(({ affinity }) => affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms);
  const shown = (term: core.NodeSelectorTerm) => internalForm('core.v1.NodeSelectorTerm', term);
  const extendsTerm = (term: core.NodeSelectorTerm, index: number) =>
    (['matchExpressions', 'matchFields'] as const).every((key) =>
      (oldTerms?.[index]?.[key] ?? []).every((kept, place) => equal(kept, term[key]?.[place])),
    );
  return collect(
    Object.entries(old.nodeSelector ?? {}).some(([key, value]) => own(spec.nodeSelector, key) !== value) &&
      invalid(
        'spec.nodeSelector',
        spec.nodeSelector,
        'only additions to spec.nodeSelector are allowed (no mutations or deletions)',
      ),
    oldTerms &&
      (terms?.length === oldTerms.length
        ? each(
            terms,
            field,
            (term, at, index) =>
              !extendsTerm(term, index) &&
              invalid(at, shown(term), 'only additions are allowed (no mutations or deletions)'),
          )
        : invalid(field, terms?.map(shown), 'no additions/deletions to non-empty NodeSelectorTerms list are allowed')),
  );
}

/** The new spec with every change that is allowed taken back. */
function withoutAllowedChanges(spec: core.PodSpec, old: core.PodSpec): core.PodSpec {
  const { activeDeadlineSeconds, tolerations, schedulingGates, nodeSelector } = old;
  const rest = { ...spec, activeDeadlineSeconds, tolerations, schedulingGates };
  for (const list of CONTAINER_LISTS) {
    if (spec[list])
      rest[list] = spec[list].map((container, index) => ({ ...container, image: old[list]?.[index]?.image }));
  }
  if (!schedulingGates) return rest;
  const affinity = { ...spec.affinity, nodeAffinity: old.affinity?.nodeAffinity };
  return { ...rest, nodeSelector, affinity: equal(affinity, old.affinity ?? {}) ? old.affinity : affinity };
}

export function validatePodUpdate(pod: core.Pod, old: core.Pod, context: Context): FieldError[] {
  const { spec } = pod;
  const errors = [
    ...validateMetadataUpdate(pod.metadata, old.metadata),
    ...validateMetadataAndSpec(pod, context, old),
    ...validateAnnotationUpdate(pod, old),
  ];
  for (const list of CONTAINER_LISTS) {
    if ((spec[list]?.length ?? 0) !== (old.spec[list]?.length ?? 0))
      return [...errors, forbidden(`spec.${list}`, 'pod updates may not add or remove containers')];
    errors.push(
      ...each(spec[list], `spec.${list}`, (container, at) =>
        container.image ? validateImageSpacing(container, at) : required(`${at}.image`),
      ),
    );
  }
  const ofDeadline = validateDeadline(spec.activeDeadlineSeconds, old.spec.activeDeadlineSeconds);
  if (ofDeadline) return [...errors, ofDeadline];
  const rest = withoutAllowedChanges(spec, old.spec);
  return collect(
    errors,
    spec.activeDeadlineSeconds === undefined &&
      old.spec.activeDeadlineSeconds !== undefined &&
      invalid('spec.activeDeadlineSeconds', null, 'must not update from a positive integer to nil value'),
    validateOnlyAdded(spec, old.spec),
    old.spec.schedulingGates && validateNarrowing(spec, old.spec),
    !equal(rest, old.spec) && forbidden('spec', `${ONLY_MUTABLE}\n${specDiff('core.v1.PodSpec', old.spec, rest)}`),
  );
}
