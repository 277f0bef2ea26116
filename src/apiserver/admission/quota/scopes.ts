// A quota with scopes counts only the pods, or the claims, that are in all of them.
import { own } from '../../../json/json.ts';
import type { core } from '../../generated/types.ts';
import { podAffinityTerms } from '../../kinds/pod-spec/affinity.ts';
import type { KubeObject, ObjectRef } from '../../object.ts';

type Scope = core.ScopedResourceSelectorRequirement;

/** Whether a class name, or the lack of one, is among those that a scope selects. */
function selectsClass({ operator, values = [] }: Scope, name: string | undefined): boolean {
  if (operator === 'Exists' || operator === 'DoesNotExist') return !name === (operator === 'DoesNotExist');
  return (!!name && values.includes(name)) === (operator === 'In');
}

export const isTerminating = ({ spec }: core.Pod) => spec.activeDeadlineSeconds !== undefined;

const looksBeyondNamespace = ({ spec: { affinity } }: core.Pod) =>
  podAffinityTerms(affinity).some(([term]) => term.namespaces ?? term.namespaceSelector);

const POD_SCOPES: Record<string, (pod: core.Pod, scope: Scope) => boolean> = {
  Terminating: isTerminating,
  NotTerminating: (pod) => !isTerminating(pod),
  BestEffort: ({ status }) => status.qosClass === 'BestEffort',
  NotBestEffort: ({ status }) => status.qosClass !== 'BestEffort',
  PriorityClass: ({ spec }, scope) => selectsClass(scope, spec.priorityClassName),
  CrossNamespacePodAffinity: looksBeyondNamespace,
};

/** A claim that is moving from one VolumeAttributesClass to another is in both. */
function isClaimIn({ spec, status }: core.PersistentVolumeClaim, scope: Scope): boolean {
  const classes = [
    spec.volumeAttributesClassName,
    status.currentVolumeAttributesClassName,
    status.modifyVolumeStatus?.targetVolumeAttributesClassName,
  ].filter(Boolean);
  return (
    scope.scopeName === 'VolumeAttributesClass' &&
    (classes.length > 0 ? classes : ['']).some((name) => selectsClass(scope, name))
  );
}

export function isInScope(
  { spec }: core.ResourceQuota,
  { group, resource }: Pick<ObjectRef, 'group' | 'resource'>,
  object: KubeObject,
): boolean {
  const scopes: Scope[] = [
    ...(spec.scopes ?? []).map((scopeName) => ({ scopeName, operator: 'Exists' })),
    ...(spec.scopeSelector?.matchExpressions ?? []),
  ];
  return scopes.every((scope) => {
    if (group) return false;
    if (resource === 'pods') return own(POD_SCOPES, scope.scopeName)?.(object as core.Pod, scope);
    return resource === 'persistentvolumeclaims' && isClaimIn(object as core.PersistentVolumeClaim, scope);
  });
}
