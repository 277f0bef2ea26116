// A new object, whether it came by POST, by a PUT that may create, or by apply.
import { pathSegment } from '../../go/names.ts';
import { clone } from '../../json/json.ts';
import { mutate, validate } from '../admission/chain.ts';
import { requireAccess } from '../auth/authorize.ts';
import { preventEscalation } from '../auth/escalation.ts';
import type { KubeObject } from '../object.ts';
import { setAt, valueAt } from '../paths.ts';
import { generatedName } from '../random.ts';
import { accessOf } from '../routing/access.ts';
import { subjectOf } from '../routing/route.ts';
import { alreadyExists, invalidObject, nameNotGenerated, unclassified } from '../status.ts';
import { validateGenericMetadata } from '../validation/metadata.ts';
import { startAdmission } from './admit.ts';
import { emptyOf, normalized, sentObject } from './endpoint.ts';
import { adoptNamespace, dropRepeatedOwners } from './metadata-checks.ts';
import { recordUpdate } from './ownership.ts';
import { type Decision, withSent, type Write } from './write.ts';

const NAME_ATTEMPTS = 8;

function freeName({ route, context }: Write, prefix: string): string {
  for (let attempt = 1; ; attempt++) {
    const name = generatedName(prefix, (limit) => context.random(limit));
    if (attempt === NAME_ATTEMPTS || !context.get({ ...route.ref, name })) return name;
  }
}

/** The object is decoded and defaulted, and its ownership is recorded. */
export function decideCreate(write: Write, draft: KubeObject): Decision {
  const { cluster, route, context, handling } = write;
  const { resource } = route;
  const { strategy } = resource;
  const admission = startAdmission(write, { operation: 'CREATE' });
  const object = mutate(admission, draft);
  // A PUT or an apply that creates needs the right to create too.
  if (route.verb !== 'create') requireAccess(cluster, handling, { ...accessOf(route.request), verb: 'create' });
  preventEscalation(cluster, handling, route.ref, object);

  const { metadata } = object;
  Object.assign(metadata, { uid: write.newUid(), creationTimestamp: context.now, resourceVersion: undefined });
  if (!metadata.name && metadata.generateName) metadata.name = freeName(write, metadata.generateName);
  if (strategy.generationFollows) metadata.generation = 1;
  for (const path of strategy.createsWithStatus ? [] : strategy.resets)
    setAt(object, path, clone(valueAt(emptyOf(resource), path)));
  if (!route.subresource) strategy.prepareForCreate(object, context);

  const { name = '' } = object.metadata;
  const errors = strategy.validate(object, context);
  if (errors.length === 0) errors.push(...validateGenericMetadata(object.metadata, pathSegment));
  if (errors.length > 0) throw invalidObject(route.ref.group, object.kind, name, errors);
  for (const warning of strategy.warnOnCreate(object, context)) context.warn(warning);
  validate(admission, object);
  const changesOnRead = strategy.changesOnRead?.(object);
  return {
    ref: { ...route.ref, name },
    object: normalized(resource, object),
    effects: ['put'],
    code: 201,
    changesOnRead,
  };
}

export function decidePost(write: Write): Decision {
  const { route, context, options } = write;
  const { draft, sent } = sentObject(write);
  const { metadata } = draft;
  adoptNamespace(route, draft);
  metadata.deletionTimestamp = metadata.deletionGracePeriodSeconds = metadata.selfLink = undefined;
  dropRepeatedOwners(write, draft);
  recordUpdate(write, draft, undefined);
  const hasVersion = /^0*[1-9]\d*$/.test(metadata.resourceVersion ?? '');

  const decision = decideCreate(withSent(write, sent), draft);
  if (hasVersion && !options.dryRun) throw unclassified('resourceVersion should not be set on objects to be created');
  const existing = context.get(decision.ref);
  if (!existing) return decision;
  // It is converted before the store finds the name taken, so a conversion webhook that fails comes first.
  route.resource.toStored(decision.object);
  const lead = existing.metadata.deletionTimestamp ? 'object is being deleted: ' : '';
  // Even where the name was given too.
  throw metadata.generateName
    ? nameNotGenerated(decision.ref, lead)
    : alreadyExists(subjectOf(route, decision.ref.name), lead);
}
