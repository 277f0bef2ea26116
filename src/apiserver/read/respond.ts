// An answer in the view and the encoding that its request asked for.
import { negotiate } from '../accept.ts';
import type { ApiResponse } from '../http.ts';
import type { KubeObject } from '../object.ts';
import { shown } from '../resource.ts';
import { jsonResponse, valueResponse, yamlResponse } from '../routing/response.ts';
import type { Route } from '../routing/route.ts';
import type { ClusterState } from '../store/cluster.ts';
import type { List } from './list.ts';
import { presentationOf, presentList, presentObject } from './present.ts';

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
