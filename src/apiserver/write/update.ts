// A change to a stored object. PUT, every kind of patch and every subresource end here.
import { pathSegment } from '../../go/names.ts';
import { equal, withKey } from '../../json/json.ts';
import { mutate, validate } from '../admission/chain.ts';
import { preventEscalation } from '../auth/escalation.ts';
import { type KubeObject, startGeneration } from '../object.ts';
import { setAt, valueAt } from '../paths.ts';
import { versionComplaint } from '../routing/query.ts';
import { subjectOf } from '../routing/route.ts';
import { invalidObject, staleVersion, unclassified } from '../status.ts';
import { invalid } from '../validation/errors.ts';
import { validateGenericMetadata, validateGenericMetadataUpdate } from '../validation/metadata.ts';
import { startAdmission } from './admit.ts';
import { normalized, rulesOf } from './endpoint.ts';
import { scaledObject, scaleOf } from './scale.ts';
import type { Decision, Write } from './write.ts';

function checkVersion({ route, context }: Write, { metadata }: KubeObject, old: KubeObject): void {
  const { resource, ref, verb } = route;
  const { resourceVersion: sent = '' } = metadata;
  const complaint = versionComplaint(sent);
  if (complaint) throw unclassified(complaint);
  if (Number(sent) !== 0) {
    if (Number(sent) !== Number(old.metadata.resourceVersion)) throw staleVersion(subjectOf(route));
  } else if (verb === 'update' && context.quirks.includes('put-errors-2014')) {
    throw unclassified('Key already exists');
  } else if (!resource.strategy.unconditionalUpdate) {
    throw invalidObject(resource.group, ref.resource, ref.name, [
      invalid('metadata.resourceVersion', 0, 'must be specified for an update'),
    ]);
  }
}

/** Puts back what a client cannot change through this endpoint. */
function restore({ route }: Write, draft: KubeObject, old: KubeObject): void {
  const { managedFields } = draft.metadata;
  for (const path of rulesOf(route).resets) setAt(draft, path, valueAt(old, path));
  const { metadata: was } = old;
  const metadata = (draft.metadata = withKey(draft.metadata, 'managedFields', managedFields));
  metadata.uid ??= was.uid;
  metadata.resourceVersion = was.resourceVersion;
  metadata.generation = was.generation;
  metadata.creationTimestamp = was.creationTimestamp;
  metadata.deletionTimestamp = was.deletionTimestamp ?? metadata.deletionTimestamp;
  metadata.deletionGracePeriodSeconds ??= was.deletionGracePeriodSeconds;
}

const isDue = ({ metadata }: KubeObject) =>
  metadata.deletionTimestamp !== undefined && !metadata.deletionGracePeriodSeconds;

/** The draft is decoded and defaulted, and its ownership is recorded. */
export function decideUpdate(write: Write, draft: KubeObject, old: KubeObject): Decision {
  const admission = startAdmission(write, { operation: 'UPDATE', old });
  const object = mutate(admission, draft);
  preventEscalation(write.cluster, write.handling, write.route.ref, object, old);
  return applyUpdate(write, object, old, (valid) => validate(admission, valid));
}

/** Admission sees the Scale, and the kind's own rules the object that it stands for. */
export function decideScale(write: Write, scale: KubeObject, oldScale: KubeObject, old: KubeObject): Decision {
  const { route } = write;
  const admission = startAdmission(write, { operation: 'UPDATE', old: oldScale });
  const draft = scaledObject(route, old, mutate(admission, scale));
  // By the second pass, a Scale has no field managers.
  const admit = (valid: KubeObject) => validate({ ...admission, old: scaleOf(route, old) }, scaleOf(route, valid));
  const decision = applyUpdate(write, draft, old, admit);
  return { ...decision, answer: (object) => scaleOf(route, object) };
}

function applyUpdate(write: Write, draft: KubeObject, old: KubeObject, admit: (valid: KubeObject) => void): Decision {
  const { route, context } = write;
  const { resource, ref, subresource } = route;
  const { strategy } = resource;
  const rules = rulesOf(route);
  checkVersion(write, draft, old);

  restore(write, draft, old);
  rules.prepareForUpdate(draft, old, context);
  if (
    subresource !== 'status' &&
    strategy.generationFollows &&
    !equal(strategy.generationFollows(draft), strategy.generationFollows(old))
  ) {
    startGeneration(draft, old);
  }

  const errors = [
    ...validateGenericMetadata(draft.metadata, pathSegment),
    ...validateGenericMetadataUpdate(draft.metadata, old.metadata),
    ...rules.validateUpdate(draft, old, context),
  ];
  if (errors.length > 0) throw invalidObject(ref.group, draft.kind, ref.name, errors);
  for (const warning of rules.warnOnUpdate(draft, old, context)) context.warn(warning);
  admit(draft);

  const changesOnRead = strategy.changesOnRead?.(draft);
  // The answer to a write that ends a deletion never passes through the store, so it gets no defaults from being read.
  const unread = isDue(old) ? resource.decode(draft) : undefined;
  const object = normalized(resource, draft);
  if (unread && !object.metadata.finalizers && !strategy.holdsDeletion(object))
    return { ref, object, effects: ['remove'], code: 200, answer: () => unread };
  return { ref, object, effects: ['put'], code: 200, changesOnRead };
}
