// A POST to a subresource, such as a pod's binding or its eviction.
import { clone, own } from '../../json/json.ts';
import { mutate, validate } from '../admission/chain.ts';
import type { KubeObject } from '../object.ts';
import { subjectOf } from '../routing/route.ts';
import { badRequest, objectNotFound } from '../status.ts';
import { startAdmission } from './admit.ts';
import { decideDelete } from './delete.ts';
import { normalized, sentObject } from './endpoint.ts';
import { adoptNamespace } from './metadata-checks.ts';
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
  adoptNamespace(route, draft);
  const admission = startAdmission(write, { operation: 'CREATE' });
  const body = mutate(admission, draft);
  if (body.metadata.name !== ref.name && subresource !== 'token') {
    throw badRequest(`name in URL does not match name in ${body.kind} object`);
  }
  validate(admission, body);
  if (!old) throw objectNotFound(subjectOf(route));
  const outcome = action.run(body, clone(old), context);
  if ('answer' in outcome) return { ref, object: old, effects: [], code: 201, answer: () => outcome.answer };
  if ('store' in outcome) {
    return {
      ref,
      object: normalized(resource, outcome.store as KubeObject),
      effects: ['put'],
      code: 201,
      answer: success,
    };
  }
  const { effects, object } = decideDelete(write, ref, old, outcome.delete);
  return { ref, object, effects: outcome.delete.dryRun?.length ? [] : effects, code: 201, answer: success };
}
