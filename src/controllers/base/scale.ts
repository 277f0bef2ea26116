import type { autoscaling } from '../../apiserver/generated/types.ts';
import { handle, listResources, pathOf, splitApiVersion } from '../../apiserver/index.ts';
import { isSuccess, jsonOf, saidIn } from '../../client/http.ts';
import type { View } from './view.ts';

export interface Scalable {
  readonly apiVersion?: string;
  readonly kind: string;
  readonly name: string;
}

/** The `scale` of an object of any kind, custom ones too, and the version that served it. Or why there is none. */
export function scaleOf({ cluster }: View, namespace: string | undefined, { apiVersion = '', kind, name }: Scalable) {
  const { group } = splitApiVersion(apiVersion);
  const resource = listResources(cluster).find((one) => one.group === group && one.info.kind === kind);
  if (!resource) return `no matches for kind "${kind}" in group "${group}"`;
  if (!resource.subresources.scale)
    return `${[resource.info.name, group].filter(Boolean).join('.')} does not implement the scale subresource`;
  const { response } = handle(cluster, { method: 'GET', path: pathOf(resource, namespace, name, 'scale') });
  if (!isSuccess(response.status)) return saidIn(response, 'message');
  return { scale: jsonOf(response) as autoscaling.Scale, apiVersion: resource.apiVersion };
}
