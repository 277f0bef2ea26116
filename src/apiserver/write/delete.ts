// A DELETE removes an object only when nothing holds it. A finalizer or a grace period turns it into a mark.
import { clone } from '../../json/json.ts';
import type { meta } from '../generated/types.ts';
import { type KubeObject, type ObjectMeta, type ObjectRef, timestamp } from '../object.ts';
import { subjectOf } from '../routing/route.ts';
import { conflict, detailsOf, failedPrecondition } from '../status.ts';
import type { Strategy } from '../strategy.ts';
import type { Decision, Write } from './write.ts';

const POLICY_FINALIZERS: Record<string, string> = { Orphan: 'orphan', Foreground: 'foregroundDeletion' };

const PRECONDITIONS = [
  ['uid', 'UID', 'deleted and then recreated'],
  ['resourceVersion', 'ResourceVersion', 'modified'],
] as const;

/** A kind that sees to its own deletion, as Namespace does, has its own wording. */
function checkPreconditions({ route }: Write, object: KubeObject, sent: meta.Preconditions, ownWording: boolean): void {
  const subject = subjectOf(route, object.metadata.name);
  for (const [key, field, guess] of PRECONDITIONS) {
    const [wanted, stored] = [sent[key], object.metadata[key]];
    if (wanted === undefined || wanted === stored) continue;
    if (ownWording) throw conflict(subject, failedPrecondition(field, wanted, stored));
    throw conflict(
      { ...subject, group: route.ref.group, resource: object.kind },
      `the ${field} in the precondition (${wanted}) does not match the ${field} in record (${stored}). The object might have been ${guess}`,
    );
  }
}

/** The garbage collector learns the propagation policy from a finalizer. With no policy, one that is there stays. */
function setPolicyFinalizer(
  strategy: Strategy,
  metadata: ObjectMeta,
  { propagationPolicy, orphanDependents }: meta.DeleteOptions,
): void {
  if (!strategy.garbageCollected) return;
  const { finalizers = [] } = metadata;
  const isPolicy = (name: string) => Object.values(POLICY_FINALIZERS).includes(name);
  const oldSpelling = orphanDependents ? 'Orphan' : 'Background';
  const policy = orphanDependents === undefined ? propagationPolicy : oldSpelling;
  const wanted = policy
    ? POLICY_FINALIZERS[policy]
    : (finalizers.find(isPolicy) ?? (strategy.orphansByDefault ? 'orphan' : undefined));
  const kept = finalizers.filter((name) => name === wanted || !isPolicy(name));
  if (wanted && !kept.includes(wanted)) kept.push(wanted);
  metadata.finalizers = kept.length > 0 ? kept : undefined;
}

/** Go counts in nanoseconds, which wrap around past 292 years. */
const millisOf = (seconds: number | bigint) => Number(BigInt.asIntN(64, BigInt(seconds) * 10n ** 9n) / 10n ** 6n);

function mark(metadata: ObjectMeta, at: number, graceSeconds: number | bigint): void {
  if (!metadata.deletionTimestamp && metadata.generation) metadata.generation++;
  metadata.deletionTimestamp = timestamp(at);
  metadata.deletionGracePeriodSeconds = graceSeconds;
}

/** Starts a grace period, or shortens one. It is `pending` when one is running that this request does not shorten. */
function grantGrace(
  { route, cluster: { now } }: Write,
  draft: KubeObject,
  options: meta.DeleteOptions,
): 'granted' | 'pending' | 'none' {
  const { strategy } = route.resource;
  const { metadata } = draft;
  const requested = (options.gracePeriodSeconds ?? 0) < 0 ? 1 : options.gracePeriodSeconds;
  const { deletionTimestamp, deletionGracePeriodSeconds: running } = metadata;
  if (!strategy.gracePeriod || (deletionTimestamp && !running)) return 'none';
  if (!deletionTimestamp || !running) {
    const seconds = strategy.gracePeriod(draft, requested);
    mark(metadata, now + millisOf(seconds), seconds);
    return 'granted';
  }
  if (requested === undefined || requested >= running) return 'pending';
  const due = Date.parse(deletionTimestamp) + millisOf(requested) - millisOf(running);
  mark(metadata, Math.max(due, now), due < now && requested > 1 ? 1 : requested);
  return 'granted';
}

export function decideDelete(write: Write, ref: ObjectRef, old: KubeObject, options: meta.DeleteOptions): Decision {
  const { route, context, cluster } = write;
  const { resource } = route;
  const { strategy } = resource;
  const draft = clone(old);
  const { metadata } = draft;
  const kept = (): Decision => ({
    ref,
    object: resource.decode(draft),
    effects: ['put'],
    code: options.orphanDependents === false ? 202 : 200,
  });

  if (!old.metadata.deletionTimestamp) strategy.prepareForDelete(draft, context);
  const isMarkedByKind = metadata.deletionTimestamp !== old.metadata.deletionTimestamp;
  checkPreconditions(write, old, options.preconditions ?? {}, isMarkedByKind || strategy.holdsDeletion(old));
  if (isMarkedByKind) {
    setPolicyFinalizer(strategy, metadata, options);
    return kept();
  }
  const grace = strategy.holdsDeletion(old) ? 'pending' : grantGrace(write, draft, options);
  if (grace === 'pending') return { ...kept(), effects: [] };
  setPolicyFinalizer(strategy, metadata, options);
  if (grace === 'none' && metadata.finalizers)
    mark(metadata, Math.min(cluster.now, Date.parse(metadata.deletionTimestamp ?? '') || Infinity), 0);
  if (metadata.finalizers || (grace === 'granted' && metadata.deletionGracePeriodSeconds)) return kept();

  if (grace === 'granted') return { ref, object: resource.decode(draft), effects: ['put', 'remove'], code: 200 };
  const details = { ...detailsOf(subjectOf(route, ref.name)), uid: metadata.uid };
  const success = () => ({ kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success', details });
  return {
    ref,
    object: old,
    effects: ['remove'],
    code: 200,
    answer: strategy.returnsDeletedObject ? undefined : success,
  };
}
