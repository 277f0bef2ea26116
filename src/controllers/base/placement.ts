// Which nodes a pod may run on, as the scheduler and the DaemonSet controller both ask.
import type { core } from '../../apiserver/generated/types.ts';
import { type Change, matchesLabels } from '../../apiserver/index.ts';
import type { Requirement } from '../../apiserver/selectors/labels.ts';
import { own } from '../../json/json.ts';
import { conditionOf } from './conditions.ts';
import { TERMS } from './indexes.ts';
import { isAbout, keyOfObject, nameOf, NODE } from './kinds.ts';
import { selects } from './ownership.ts';
import type { View } from './view.ts';

export const NOT_READY = 'node.kubernetes.io/not-ready';
export const UNSCHEDULABLE = 'node.kubernetes.io/unschedulable';

const OPERATORS: Record<string, Requirement['operator']> = {
  In: 'in',
  NotIn: 'notin',
  Exists: 'exists',
  DoesNotExist: '!',
  Gt: '>',
  Lt: '<',
};

const meets = (requirements: readonly core.NodeSelectorRequirement[], labels: Record<string, string> | undefined) =>
  matchesLabels(
    requirements.map(({ key, operator, values = [] }) => ({ key, operator: own(OPERATORS, operator) ?? 'in', values })),
    labels,
  );

/** Any one term will do, but an empty one matches nothing. */
export function matchesNode(selector: core.NodeSelector | undefined, node: core.Node): boolean {
  if (!selector) return true;
  return (selector.nodeSelectorTerms ?? []).some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      meets(matchExpressions, node.metadata.labels) &&
      meets(matchFields, { 'metadata.name': nameOf(node) }),
  );
}

export const wantsNode = ({ nodeSelector, affinity }: core.PodSpec, node: core.Node) =>
  selects({ matchLabels: nodeSelector }, node) &&
  matchesNode(affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution, node);

export const tolerationsFor = ({ tolerations = [] }: core.PodSpec, taint: core.Taint) =>
  tolerations.filter(
    ({ key, operator, value = '', effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  );

/** The server taints every new node as not ready. That counts only once the node itself says so. */
export function untoleratedTaints(spec: core.PodSpec, node: core.Node): core.Taint[] {
  const saysNotReady = (conditionOf(node, 'Ready')?.status ?? 'True') !== 'True';
  return (node.spec.taints ?? []).filter(
    (taint) =>
      taint.effect !== 'PreferNoSchedule' &&
      (taint.key !== NOT_READY || saysNotReady) &&
      tolerationsFor(spec, taint).length === 0,
  );
}

/** `keysFor` of a controller of both: the changed object and, for a node, its pods. Only a pod's key has a slash. */
export function podAndNodeKeys(change: Change, view: View): string[] {
  return [keyOfObject(change.object), ...(isAbout(change, NODE) ? view.keys(TERMS.node(change.ref.name)) : [])];
}
