// From kubectl's spellings (`cm/counter`, `deploy/web/scale`, `pods`) and API paths to what they name.
import {
  type ClusterState,
  describeRequest,
  type KubeObject,
  listResources,
  listStored,
  type ObjectRef,
  pathOf,
  type Resource,
} from '../apiserver/index.ts';
import { StepError } from '../text/error.ts';
import { suggest } from '../text/suggest.ts';
import { isUpdate } from './http.ts';
import type { Verb } from './verbs.ts';

export interface Target {
  readonly path: string;
  readonly label: string;
  /** These are absent for a path that names no resource. A collection's `ref` has no name. */
  readonly resource?: Resource;
  readonly ref?: ObjectRef;
  readonly subresource?: string;
  /** It was written as an API path, and is sent as it is. */
  readonly isPath?: boolean;
}

export class UnknownResource extends StepError {}

export const ALL_NAMESPACES = '*';

const API_PATH = /^\/|^apis?\//;
const SERVED_PATH = /^\/(apis?|version|healthz|livez|readyz)(\/|\?|$)/;
/** What a URL parser would resolve or drop, taking the request somewhere else. */
const ESCAPES_PATH = /(^|\/)(\.|%2e){1,2}(\/|\?|$)|[\\#\s\p{C}]/iu;

const singularOf = (resource: Resource | undefined) => resource?.info.kind.toLowerCase() ?? '';

/** What a request to a target is about. */
export const subjectOf = ({ label, ref, subresource, resource }: Target) => ({
  label,
  ref,
  subresource,
  singular: singularOf(resource),
});

export function labelOf(
  singular: string,
  { namespace, name, resource: plural }: ObjectRef,
  subresource?: string,
): string {
  const what = name ? [singular, name, subresource].filter(Boolean).join('/') : plural;
  return namespace && namespace !== 'default' ? `${what} in ${namespace}` : what;
}

export const labelOfObject = ({ kind }: KubeObject, ref: ObjectRef) => labelOf(kind.toLowerCase(), ref);

export function targetOfPath(cluster: ClusterState, path: string): Target {
  // Some subresources, such as a pod's binding, take only a POST.
  const route = describeRequest(cluster, { method: 'GET', path }) ?? describeRequest(cluster, { method: 'POST', path });
  const { resource, ref, subresource } = route ?? {};
  const label = ref ? labelOf(singularOf(resource), ref, subresource) : path;
  return { path, label, resource, ref, subresource: subresource || undefined, isPath: true };
}

/** Takes a plural, a singular, a kind or a short name, with or without its group. */
export function findNamed(resources: readonly Resource[], spelling: string): Resource | undefined {
  const [word, qualifier = ''] = spelling.toLowerCase().split(/\.(.*)/s);
  return resources.find(
    ({ info, group, version }) =>
      word &&
      [info.name, info.singularName, info.kind.toLowerCase(), ...(info.shortNames ?? [])].includes(word) &&
      ['', group, `${version}.${group}`].includes(qualifier),
  );
}

function resourceNamed(cluster: ClusterState, spelling: string): Resource {
  const all = listResources(cluster);
  const resource = findNamed(all, spelling);
  if (resource) return resource;
  const [word = ''] = spelling.toLowerCase().split('.');
  const names = all.flatMap(({ info }) => [info.singularName, info.name]);
  throw new UnknownResource(`The server has no resource \`${spelling}\`. ${suggest(word, names)}`.trim());
}

/** A pasted manifest keeps its namespace, so a name that exists in only one namespace means that object. */
export function homeNamespace(cluster: ClusterState, { group, resource, name }: ObjectRef): string | undefined {
  const [only, second] = listStored(cluster, group, resource).filter(({ ref }) => ref.name === name);
  return second ? undefined : only?.ref.namespace;
}

export function resolveTarget(cluster: ClusterState, text: string, namespace = 'default'): Target {
  if (API_PATH.test(text)) {
    const path = text.startsWith('/') ? text : `/${text}`;
    const [route = '', query] = path.split(/\?(.*)/s);
    if (!SERVED_PATH.test(path) || ESCAPES_PATH.test(route))
      throw new StepError(`\`${text}\` is not a path of the Kubernetes API`);
    return targetOfPath(cluster, query ? `${route}?${new URLSearchParams(query).toString()}` : route);
  }
  const [spelling = '', name = '', subresource, ...rest] = text.split('/');
  if (
    rest.length > 0 ||
    (text.includes('/') && !name) ||
    /\p{C}/u.test(text + namespace) ||
    [name, subresource, namespace].some((part) => /^\.\.?$/.test(part ?? ''))
  ) {
    throw new StepError(`\`${text}\` is not a target. Write it like pods, configmap/counter or deploy/web/scale`);
  }
  const resource = resourceNamed(cluster, spelling);
  const scope = resource.info.namespaced && namespace !== ALL_NAMESPACES ? namespace : '';
  const ref = { group: resource.group, resource: resource.info.name, namespace: scope, name };
  const path = pathOf(resource, scope || undefined, name || undefined, subresource);
  return { path, label: labelOf(singularOf(resource), ref, subresource), resource, ref, subresource };
}

/** Refuses a target that does not suit its use. An API path may be anything: the server judges it. */
export function checkUse({ ref, label, subresource, isPath }: Target, use: Verb | 'informer'): void {
  if (use === 'informer' && (!ref || subresource)) throw new StepError(`\`${label}\` cannot be watched`);
  if (!ref || isPath) return;
  if (!ref.name && isUpdate(use)) throw new StepError(`\`${use}\` needs one object, such as ${label}/NAME`);
  if (ref.name && !subresource && ['list', 'create'].includes(use)) {
    throw new StepError(`\`${use}\` needs a collection: write \`${use}: ${ref.resource}\``);
  }
}
