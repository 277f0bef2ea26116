// An answer in the view and the encoding that its request asked for.
import type { ApiResponse } from '../http.ts';
import type { KubeObject } from '../object.ts';
import type { List } from '../read/list.ts';
import { presentationOf, presentList, presentObject } from '../read/present.ts';
import type { Cluster } from '../store/cluster.ts';
import { negotiate } from './accept.ts';
import { jsonResponse, yamlResponse } from './response.ts';
import type { Route } from './route.ts';

const encode = ({ request }: Route, status: number, body: object) =>
  (negotiate(request.headers?.accept).yaml ? yamlResponse : jsonResponse)(status, body);

export function respond({ now }: Cluster, route: Route, status: number, body: object): ApiResponse {
  const object = body as KubeObject;
  const isOwnKind = object.kind === route.resource.info.kind;
  return encode(route, status, isOwnKind ? presentObject(route.resource, presentationOf(route), object, now) : body);
}

export const respondWithList = ({ now }: Cluster, route: Route, list: List) =>
  encode(route, 200, presentList(route.resource, presentationOf(route), list, now));
