// What `object()`, `objects()` and `exists()` find.
import { type ClusterState, getObject, type KubeObject, listStored, type Webhooks } from '../../apiserver/index.ts';
import { asking } from '../../apiserver/resource.ts';
import type { Target } from '../../client/target.ts';
import { StepError } from '../../text/error.ts';

/** `text` is what the target was resolved from. `webhooks` convert what is stored in another version. */
export function lookUp(
  cluster: ClusterState,
  target: Target,
  text: string,
  wantsOne: boolean,
  webhooks?: Webhooks,
): KubeObject[] {
  const { resource, ref, subresource } = target;
  if (!resource || !ref || subresource || wantsOne !== !!ref.name) {
    const wanted = wantsOne ? 'one object, such as configmap/counter' : 'a collection, such as pods';
    throw new StepError(`\`${text}\` is not ${wanted}`);
  }
  const stored = wantsOne
    ? [getObject(cluster, ref)]
    : listStored(cluster, ref.group, ref.resource, ref.namespace).map(({ object }) => object);
  const reader = webhooks ? asking(resource, { ask: webhooks, uidFor: () => '' }) : resource;
  return stored.flatMap((object) => (object ? reader.fromStored(object) : []));
}
