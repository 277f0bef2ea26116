// An answer in the view and the encoding that its request asked for.
import type { ApiResponse } from '../http.ts';
import type { KubeObject } from '../object.ts';
import type { List } from '../read/list.ts';
import { presentationOf, presentList, presentObject, shown } from '../read/present.ts';
import type { ClusterState } from '../store/cluster.ts';
import { negotiate } from './accept.ts';
import { jsonResponse, valueResponse, yamlResponse } from './response.ts';
import type { Route } from './route.ts';

function encode({ request }: Route, status: number, body: object): ApiResponse {
  if (negotiate(request.headers?.accept).yaml) return yamlResponse(status, body);
  return request.value ? valueResponse(status, body) : jsonResponse(status, body);
}

export function respond({ now }: ClusterState, route: Route, status: number, body: object): ApiResponse {
  const { resource, subresource, verb } = route;
  const object = body as KubeObject;
  if (object.kind !== resource.info.kind) return encode(route, status, body);
  const isAsStored = subresource || (verb === 'delete' && object.metadata.deletionTimestamp);
  return encode(
    route,
    status,
    presentObject(resource, presentationOf(route), isAsStored ? object : shown(resource, object), now),
  );
}

export const respondWithList = ({ now }: ClusterState, route: Route, list: List) =>
  encode(route, 200, presentList(route.resource, presentationOf(route), list, now));
