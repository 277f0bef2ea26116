// Whether a policy, a binding or a webhook is for a request, and in which version it wants to see it.
import type { admissionregistration } from '../../generated/types.ts';
import type { KubeObject } from '../../object.ts';
import type { Resource } from '../../resource.ts';
import { listResources, refOf } from '../../routing/catalog.ts';
import { selectsLabels } from '../../selectors/labels.ts';
import { objectNotFound } from '../../status.ts';
import { type ClusterState, getObject, keyOf, listStored } from '../../store/cluster.ts';
import { type Admission, isFor } from '../plugin.ts';

type Rule = admissionregistration.NamedRuleWithOperations;

export const REGISTRATION = 'admissionregistration.k8s.io';

/** The stored objects of one of admission's own kinds, in the order of their names. */
export const registered = <T>(cluster: ClusterState, plural: string) =>
  listStored(cluster, REGISTRATION, plural).map(({ object }) => object as T);

/** The request's name, or for a POST the object's. */
export const nameOf = ({ name, operation }: Admission, object: KubeObject | undefined) =>
  name || (operation === 'CREATE' ? (object?.metadata.name ?? '') : '');

/** The request's namespace, which for a Namespace is itself. */
export const namespaceOf = (admission: Admission, object: KubeObject | undefined) =>
  isFor(admission, 'namespaces') ? nameOf(admission, object) : admission.namespace;

export function storedNamespace({ cluster }: Admission, name: string): KubeObject {
  const ref = { group: '', resource: 'namespaces', namespace: '', name };
  const namespace = getObject(cluster, ref);
  if (!namespace) throw objectNotFound(ref);
  return namespace;
}

/** A namespace is judged by its own labels, and anything else that is in none always passes. */
function matchesNamespace(admission: Admission, object: KubeObject | undefined, match: Match): boolean {
  const { namespaceSelector: selector = {} } = match;
  if (!selector.matchLabels && !selector.matchExpressions) return true;
  const { namespace, subresource, old } = admission;
  if (isFor(admission, 'namespaces'))
    return selectsLabels(selector, (subresource ? old : (object ?? old))?.metadata.labels);
  return !namespace || selectsLabels(selector, storedNamespace(admission, namespace).metadata.labels);
}

const has = (choices: readonly string[] | undefined, value: string) =>
  choices?.some((choice) => choice === '*' || choice === value) ?? false;

function matchesRule({ operation, subresource }: Admission, name: string, resource: Resource, rule: Rule): boolean {
  const { scope = '*', resourceNames } = rule;
  const namesIt = (written: string) => {
    const [plural = '', ...rest] = written.split('/');
    return has([plural], resource.info.name) && has([rest.join('/')], subresource);
  };
  return (
    has(rule.operations, operation) &&
    has(rule.apiGroups, resource.group) &&
    has(rule.apiVersions, resource.version) &&
    (rule.resources ?? []).some(namesIt) &&
    has([scope], resource.info.namespaced ? 'Namespaced' : 'Cluster') &&
    (!resourceNames || resourceNames.includes(name))
  );
}

/** The other versions, and groups, through which the same objects are reached. */
function equivalentsOf({ cluster, resource, subresource }: Admission): Resource[] {
  const placeOf = (one: Resource) => keyOf(refOf(one, '', ''));
  return listResources(cluster).filter(
    (other) =>
      other.info.name === resource.info.name &&
      other.apiVersion !== resource.apiVersion &&
      placeOf(other) === placeOf(resource) &&
      (!subresource || subresource in other.subresources),
  );
}

function resourceFor(admission: Admission, name: string, rules: readonly Rule[], match: Match): Resource | undefined {
  if (rules.some((rule) => matchesRule(admission, name, admission.resource, rule))) return admission.resource;
  if (match.matchPolicy === 'Exact' || rules.length === 0) return undefined;
  const others = equivalentsOf(admission);
  return rules.flatMap((rule) => others.filter((other) => matchesRule(admission, name, other, rule)))[0];
}

export type Match = admissionregistration.MatchResources;

/** The resource that the request is matched as, if it is. With no `resourceRules`, any is. */
export function matchOf(admission: Admission, object: KubeObject | undefined, match: Match): Resource | undefined {
  const { resourceRules, excludeResourceRules = [], objectSelector = {} } = match;
  const name = nameOf(admission, object);
  const resource = resourceRules ? resourceFor(admission, name, resourceRules, match) : admission.resource;
  if (!resource || resourceFor(admission, name, excludeResourceRules, match)) return undefined;
  const isSelected = [object, admission.old].some((one) => one && selectsLabels(objectSelector, one.metadata.labels));
  return isSelected && matchesNamespace(admission, object, match) ? resource : undefined;
}
