// What a PUT proposes.
import type { KubeObject } from '../object.ts';
import { subjectOf } from '../routing/route.ts';
import { failedPrecondition, objectNotFound, storageConflict, unclassified } from '../status.ts';
import { sentObject } from './endpoint.ts';
import { adoptNamespace, checkName, dropRepeatedOwners } from './metadata-checks.ts';
import { recordUpdate } from './ownership.ts';
import { type Proposal, withSent, type Write } from './write.ts';

function uidMismatch({ route, options }: Write, sent: string, stored: string | undefined) {
  const { resource, ref } = route;
  const folder = resource.strategy.storagePrefix ?? (resource.custom ? `${ref.group}/${ref.resource}` : ref.resource);
  const key = `${options.dryRun ? '' : '/registry'}/${[folder, ref.namespace, ref.name].filter(Boolean).join('/')}`;
  return storageConflict(subjectOf(route), key, failedPrecondition('UID', sent, stored));
}

function requireMayCreate({ route, context: { quirks } }: Write): void {
  if (route.resource.strategy.createOnUpdate || (!route.subresource && quirks.includes('create-on-any-update'))) return;
  throw quirks.includes('put-errors-2014') ? unclassified('Key not found') : objectNotFound(subjectOf(route));
}

export function proposePut(write: Write, live: KubeObject | undefined): Proposal {
  const { route } = write;
  const { draft, sent } = sentObject(write);
  adoptNamespace(route, draft);
  checkName(route, draft);
  dropRepeatedOwners(write, draft);
  if (!live) requireMayCreate(write);
  const { uid } = draft.metadata;
  if (uid && uid !== live?.metadata.uid) throw uidMismatch(write, uid, live?.metadata.uid);
  recordUpdate(withSent(write, sent), draft, live);
  return { draft, sent };
}
