// A planned write as the request that carries it.
import { type ClusterState, findKind, listResources, pathOf, splitApiVersion } from '../apiserver/index.ts';
import { type PreparedRequest, toHttp } from '../client/request.ts';
import { printJson } from '../json/text.ts';
import type { Write } from './base/writes.ts';
import type { ControllerName } from './names.ts';
import { REGISTRY } from './registry.ts';

/** A request that a controller sends, and why. */
export type ControllerWrite = Required<PreparedRequest> & { readonly controller: ControllerName };

/** An object may be stored in a version that is not served. Any other will do for its metadata. */
function resourceFor(cluster: ClusterState, { apiVersion = '', kind = '' }: Write['target']) {
  const { group } = splitApiVersion(apiVersion);
  return (
    findKind(cluster, apiVersion, kind) ??
    listResources(cluster).find((resource) => resource.group === group && resource.info.kind === kind)
  );
}

/** Nothing for a kind that is no longer served. */
export function requestFor(
  cluster: ClusterState,
  controller: ControllerName,
  write: Write,
): ControllerWrite | undefined {
  const { verb, target, subresource, patchType, body, note } = write;
  const resource = resourceFor(cluster, target);
  if (!resource) return undefined;
  const { manager = 'kube-controller-manager' } = REGISTRY[controller];
  const request = toHttp({
    verb,
    type: patchType,
    path: pathOf(resource, target.namespace, target.name, subresource),
    query: verb === 'apply' ? { fieldManager: manager, force: 'true' } : {},
    headers: { 'user-agent': manager },
    body: printJson(body),
  });
  return { controller, verb, request, note };
}
