// Each verb's decision: a pure function from a request and the object that the server read to what should be stored.
import type { JsonObject } from '../../json/json.ts';
import { admitDeletion } from '../admission/chain.ts';
import type { meta } from '../generated/types.ts';
import { type KubeObject, type ObjectRef, withMetadata } from '../object.ts';
import { subjectOf } from '../routing/route.ts';
import { objectNotFound } from '../status.ts';
import { decideAction } from './action.ts';
import { startAdmission } from './admit.ts';
import { proposeApply } from './apply.ts';
import { decideCreate, decidePost } from './create.ts';
import { deleteOptionsOf } from './delete-options.ts';
import { decideDelete } from './delete.ts';
import { proposePatch } from './patch.ts';
import { proposePut } from './put.ts';
import { ownedScaleOf } from './scale.ts';
import { againstStored, withoutSelfLink } from './unchanged.ts';
import { decideScale, decideUpdate } from './update.ts';
import { type Decision, type Proposal, withSent, type Write } from './write.ts';

function propose(write: Write, live: KubeObject | undefined): Proposal {
  const { route, options } = write;
  if (route.verb === 'update') return proposePut(write, live);
  const mayCreate = !route.subresource || route.resource.strategy.createOnUpdate;
  if (options.patchType === 'apply' && (live || mayCreate)) return proposeApply(write, live);
  if (!live) throw objectNotFound(subjectOf(route));
  return proposePatch(write, live);
}

/** By the time of admission, they hold the grace period that was granted, except in a collection. */
function optionsAsAdmitted({ route }: Write, options: meta.DeleteOptions, { object }: Decision): JsonObject {
  const { preconditions = {}, dryRun, gracePeriodSeconds } = options;
  const isGraceful = route.verb === 'delete' && route.resource.strategy.gracePeriod !== undefined;
  const granted = isGraceful ? object.metadata.deletionGracePeriodSeconds : undefined;
  return {
    ...options,
    kind: 'DeleteOptions',
    apiVersion: 'meta.k8s.io/v1',
    gracePeriodSeconds: granted ?? gracePeriodSeconds,
    preconditions: (preconditions.uid ?? preconditions.resourceVersion) === undefined ? undefined : preconditions,
    dryRun: dryRun?.length ? dryRun : undefined,
  };
}

/**
 * Admission comes before each write to the store. So a DELETE that hastens nothing never reaches it, and one that marks a
 * pod and at once removes it does so twice.
 */
function admitDelete(write: Write, old: KubeObject, given: meta.DeleteOptions, decision: Decision): void {
  const dryRun = !!given.dryRun?.length;
  const options = () => optionsAsAdmitted(write, given, decision);
  const admit = (stored: KubeObject) =>
    admitDeletion(startAdmission(write, { operation: 'DELETE', old: stored, dryRun, options }));
  if (decision.effects.length > 0) admit(old);
  if (decision.effects.length > 1 && !dryRun)
    admit(withMetadata(decision.object, 'resourceVersion', String(write.cluster.revision + 1)));
}

function decideVerb(write: Write, ref: ObjectRef, old: KubeObject | undefined): Decision {
  const { route } = write;
  if (route.verb === 'create') return route.subresource ? decideAction(write, old) : decidePost(write);
  if (route.verb === 'delete' || route.verb === 'deletecollection') {
    const options = deleteOptionsOf(write);
    if (!old) throw objectNotFound(subjectOf(route, ref.name));
    const decision = decideDelete(write, ref, old, options);
    admitDelete(write, old, options, decision);
    return options.dryRun?.length ? { ...decision, effects: [] } : decision;
  }
  if (old && route.subresource === 'scale') {
    const scale = ownedScaleOf(route, old);
    return decideScale(write, propose(write, scale).draft, scale, old);
  }
  const { draft, sent, changesOnRead } = propose(write, old);
  const proposed = withSent(write, sent);
  const decision = old ? decideUpdate(proposed, draft, old) : decideCreate(proposed, draft);
  return changesOnRead ? { ...decision, changesOnRead } : decision;
}

export function decide(write: Write, ref: ObjectRef, stored: KubeObject | undefined): Decision {
  const { route, options } = write;
  const old = stored && route.resource.fromStored(stored);
  const decided = decideVerb(write, ref, old);
  const decision = old ? againstStored(write, decided, old, stored) : withoutSelfLink(write, decided);
  // A DELETE that has a body ignores its query.
  return options.dryRun && route.request.method !== 'DELETE' ? { ...decision, effects: [] } : decision;
}
