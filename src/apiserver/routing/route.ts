// From a method and a path to a verb on a resource.
import { own } from '../../json/json.ts';
import { quote } from '../../go/print.ts';
import type { ApiRequest } from '../http.ts';
import type { ObjectRef } from '../object.ts';
import type { Resource } from '../resource.ts';
import { badRequest, methodNotAllowed, noSuchRoute, Refusal, type RefusalSubject } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { pathSegment } from '../../go/names.ts';
import { addressOf } from './address.ts';
import { findResource, refOf } from './catalog.ts';
import { flag, type Query } from './query.ts';

export type ApiVerb = 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete' | 'deletecollection';

export interface Route {
  readonly request: ApiRequest;
  readonly query: Query;
  readonly verb: ApiVerb;
  readonly resource: Resource;
  /** The name is empty for a collection, and the namespace for all namespaces. */
  readonly ref: ObjectRef;
  /** Empty for the object itself. */
  readonly subresource: string;
}

const VERBS: Record<string, readonly [onCollection: ApiVerb | undefined, onObject: ApiVerb]> = {
  GET: ['list', 'get'],
  POST: ['create', 'create'],
  PUT: [undefined, 'update'],
  PATCH: [undefined, 'patch'],
  DELETE: ['deletecollection', 'delete'],
};

function verbOf(method: string, name: string, watches: boolean): ApiVerb | undefined {
  const verb = own(VERBS, method)?.[name ? 1 : 0];
  return watches && (verb === 'get' || verb === 'list') ? 'watch' : verb;
}

/** Gives nothing for a path outside any resource, such as discovery. Throws the refusal of a path that is wrong. */
export function routeOf(cluster: ClusterState, request: ApiRequest): Route | undefined {
  const address = addressOf(request.path);
  const resource = address && findResource(cluster, address.apiVersion, address.plural);
  if (!resource) return undefined;

  const { query, underWatch, namespace, plural, name, subresource, hasMore } = address;
  const { namespaced } = resource.info;
  const endpoint = subresource ? own(resource.subresources, subresource) : resource.info;
  if (!endpoint && resource.custom) {
    throw new Refusal(404, 'NotFound', `${plural}.${resource.group} ${quote(name)} not found`, {
      name,
      group: resource.group,
      kind: plural,
    });
  }
  if (!endpoint || hasMore || (namespace ? !namespaced : namespaced && name)) throw noSuchRoute();

  const verb = verbOf(request.method, name, underWatch || (!name && flag(query, 'watch') === true));
  const readsOnly = namespaced && !namespace;
  if (!verb || !endpoint.verbs.includes(verb) || (readsOnly && request.method !== 'GET')) throw methodNotAllowed();
  if (verb === 'create' && name && !subresource) throw methodNotAllowed();
  const complaints = pathSegment(name);
  if (complaints.length > 0) throw badRequest(`Name parameter invalid: ${quote(name)}: ${complaints.join(';')}`);
  return { request, query, verb, resource, ref: refOf(resource, namespace, name), subresource };
}

/** What a request is about, if it is a well-formed request for a resource. */
export function describeRequest(cluster: ClusterState, request: ApiRequest): Route | undefined {
  try {
    return routeOf(cluster, request);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** How messages name the route's object. */
export const subjectOf = ({ resource, ref }: Route, name = ref.name): RefusalSubject => ({
  group: resource.group,
  resource: ref.resource,
  name,
});
