// A POST to a subresource, such as a pod's binding or its eviction.
import { clone, equal, own } from '../../json/json.ts';
import { mutate, validate } from '../admission/chain.ts';
import { decodeBody } from '../body/request-body.ts';
import type { KubeObject } from '../object.ts';
import { findResource, refOf } from '../routing/catalog.ts';
import { type Route, subjectOf } from '../routing/route.ts';
import { badRequest, objectNotFound } from '../status.ts';
import type { ClusterState } from '../store/cluster.ts';
import { startAdmission } from './admit.ts';
import { decideDelete } from './delete.ts';
import { normalized, sentObject } from './endpoint.ts';
import { adoptNamespace } from './metadata-checks.ts';
import { recordUpdate } from './ownership.ts';
import type { Decision, Write } from './write.ts';

const success = () => ({ kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success', code: 201 });

export const notSimulated = (subresource: string) =>
  badRequest(`kuberace runs no containers and no nodes, so it does not serve the ${subresource} subresource`);

export function decideAction(write: Write, old: KubeObject | undefined): Decision {
  const { route, context } = write;
  const { resource, ref, subresource } = route;
  const action = own(resource.strategy.actions, subresource);
  if (!action) throw notSimulated(subresource);
  const { draft } = sentObject(write);
  action.setDefaults?.(draft);
  adoptNamespace(route, draft);
  recordUpdate(write, draft, undefined);
  const admission = startAdmission(write, { operation: 'CREATE' });
  const body = mutate(admission, draft);
  if (body.metadata.name !== ref.name && subresource !== 'token') {
    throw badRequest(`name in URL does not match name in ${body.kind} object`);
  }
  validate(admission, body);
  if (!old) throw objectNotFound(subjectOf(route));
  const outcome = action.run(body, clone(old), context);
  if ('answer' in outcome) return { ref, object: old, effects: [], code: 201, answer: () => outcome.answer };
  const changed = normalized(resource, outcome.store as KubeObject);
  if (!outcome.delete) return { ref, object: changed, effects: ['put'], code: 201, answer: success };
  const { effects, object } = decideDelete(write, ref, changed, outcome.delete);
  const isDryRun = context.dryRun || !!outcome.delete.dryRun?.length;
  if (!isDryRun && !equal(changed, old)) write.handling.alongside.push({ ref, object: changed });
  return { ref, object, effects: isDryRun ? [] : effects, code: 201, answer: success };
}

/** A POST to `bindings` is the old spelling of a POST to a pod's `binding`. Any other route stays as it is. */
export function bindingRoute(cluster: ClusterState, route: Route): Route {
  const pods = route.ref.resource === 'bindings' && route.ref.group === '' && findResource(cluster, 'v1', 'pods');
  if (!pods) return route;
  const { name = '' } = decodeBody(route.resource, route.request, () => undefined).draft.metadata;
  return { ...route, resource: pods, ref: refOf(pods, route.ref.namespace, name), subresource: 'binding' };
}
