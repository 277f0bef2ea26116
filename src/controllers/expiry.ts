// Deletes what has outlived its time: finished Jobs with a TTL, and the controllers' own Events after an hour.
import { type Controller, NOTHING } from './base/controller.ts';
import { eventName } from './base/events.ts';
import { type ApiObject, EVENT, isDeleting, JOB, keyOfObject, type Kind, labelOf, timeOf } from './base/kinds.ts';
import { remove } from './base/writes.ts';
import { finalConditionOf } from './job/ending.ts';

const EVENT_TTL_MS = 3_600_000;

function expiring<T extends ApiObject>(
  kind: Kind<T>,
  propagationPolicy: string,
  expiryOf: (object: T) => number,
): Controller {
  return {
    component: 'ttl-after-finished-controller',
    watches: [kind],
    keysFor: ({ object }) => [keyOfObject(object)],
    reconcile(view, key, now) {
      const object = view.get(kind, key);
      const expiry = object && !isDeleting(object) ? expiryOf(object) : Infinity;
      if (!object || expiry === Infinity) return NOTHING;
      if (now < expiry) return { writes: [], requeueAfter: expiry - now };
      return { writes: [remove(object, `${labelOf(object)} has outlived its time.`, { propagationPolicy })] };
    },
  };
}

export const ttlController = expiring(JOB, 'Foreground', (job) => {
  const finished = finalConditionOf(job);
  return finished
    ? timeOf(finished.lastTransitionTime) + (job.spec.ttlSecondsAfterFinished ?? Infinity) * 1000
    : Infinity;
});

/** On a real cluster etcd does this, to every Event. Here those that a test brought along stay. */
export const eventExpiry = expiring(
  EVENT,
  'Background',
  ({ metadata, involvedObject, reason, message, lastTimestamp }) =>
    metadata.name === eventName(involvedObject, reason, message) ? timeOf(lastTimestamp) + EVENT_TTL_MS : Infinity,
);
