// What real clients need in front of the server. Most never ask for it, so each part is loaded on first use.
import { own } from '../../json/json.ts';
import { type ApiRequest, type ApiResponse, MAX_BODY_BYTES } from '../http.ts';
import { joinApiVersion } from '../object.ts';
import type { Route } from '../routing/route.ts';
import type { ClusterState } from '../store/cluster.ts';

export const isOpenApi = ({ method, path }: ApiRequest) => method === 'GET' && path.startsWith('/openapi/');

/** Throws a refusal for a document that does not exist. */
export async function serveOpenApi(cluster: ClusterState, { path, headers }: ApiRequest): Promise<ApiResponse> {
  const { answerOpenApi } = await import('./openapi.ts');
  return answerOpenApi(cluster, path.replace(/\/?(\?.*)?$/, ''), headers?.accept);
}

export const isProtobuf = ({ headers }: ApiRequest) =>
  headers?.['content-type']?.startsWith('application/vnd.kubernetes.protobuf') ?? false;

/** The request with a protobuf body turned into JSON. Where protobuf is not allowed, it is left for the server to refuse. */
export async function decodeProtobuf({ request, resource, subresource }: Route): Promise<ApiRequest> {
  const { method, body = '' } = request;
  const isRead = method === 'DELETE' ? body.length > 0 : (method === 'POST' || method === 'PUT') && !resource.custom;
  if (!isRead || body.length > MAX_BODY_BYTES) return request;

  const info = own(resource.subresources, subresource) ?? resource.info;
  const apiVersion = joinApiVersion(info.group ?? resource.group, info.version ?? resource.version);
  const { fromProtobuf } = await import('./protobuf.ts');
  return fromProtobuf(request, { apiVersion, kind: method === 'DELETE' ? 'DeleteOptions' : info.kind });
}
