// A write that changes nothing. The server asks twice: of the object that it holds, whether to keep the old times in
// `managedFields`, and of what it would store, whether to store it.
import { equal } from '../../json/json.ts';
import { type KubeObject, withMetadata } from '../object.ts';
import { differOnlyInTime } from '../ownership/managers.ts';
import { shown } from '../resource.ts';
import { getStored } from '../store/cluster.ts';
import type { Decision, Write } from './write.ts';

/** It is storing that drops the link, so an answer that never passes through the store still has it. */
export const withoutSelfLink = ({ options }: Write, decision: Decision): Decision =>
  decision.object.metadata.selfLink && !options.dryRun
    ? { ...decision, object: withMetadata(decision.object, 'selfLink', undefined) }
    : decision;

const writesMoveClock = ({ cluster }: Write) => cluster.settings.tick > 0;

function isSameButForTimes(write: Write, object: KubeObject, old: KubeObject): boolean {
  const { managedFields } = old.metadata;
  return (
    equal(withMetadata(object, 'managedFields', managedFields), old) &&
    differOnlyInTime(object.metadata.managedFields, managedFields, writesMoveClock(write))
  );
}

/**
 * A custom resource is held as it was sent, empty values included. A built-in kind is held in one form whatever its version, and
 * by now the old object has lost the fields that are never shown.
 */
function withOldTimes(write: Write, decision: Decision, old: KubeObject, stored: KubeObject): Decision {
  const { resource } = write.route;
  const { object, changesOnRead } = decision;
  const { managedFields } = old.metadata;
  if (equal(object.metadata.managedFields, managedFields)) return decision;
  const isSame = resource.custom
    ? !changesOnRead && isSameButForTimes(write, object, old)
    : isSameButForTimes(write, resource.toStored(object), shown(resource, stored));
  return isSame ? { ...decision, object: withMetadata(object, 'managedFields', managedFields) } : decision;
}

/** Judged by what is stored, so that an unchanged PUT does migrate an object whose definition has moved on. */
function isStoredAlready(write: Write, { ref, object, changesOnRead }: Decision, stored: KubeObject): boolean {
  const next = write.route.resource.toStored(object);
  const isSame = writesMoveClock(write) ? isSameButForTimes(write, next, stored) : equal(next, stored);
  return isSame && !changesOnRead && !getStored(write.cluster, ref)?.changesOnRead;
}

/** `old` is `stored` as the request's version reads it. */
export function againstStored(write: Write, decided: Decision, old: KubeObject, stored: KubeObject): Decision {
  const { effects, object } = decided;
  const onlyPuts = effects.length === 1 && effects[0] === 'put';
  if (!onlyPuts || object.metadata.generation !== old.metadata.generation) return withoutSelfLink(write, decided);
  const decision = withoutSelfLink(write, withOldTimes(write, decided, old, stored));
  return isStoredAlready(write, decision, stored) ? { ...decision, object: old, effects: [] } : decision;
}
