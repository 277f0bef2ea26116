// Events. One that repeats raises the count of the first, which is found by its name.
import type { core } from '../../apiserver/generated/types.ts';
import { timestamp } from '../../apiserver/index.ts';
import { hashOf } from './hash.ts';
import { EVENT, isDeleting, keyIn, NAMESPACE, referenceTo, typeOf } from './kinds.ts';
import type { View } from './view.ts';
import { create, type PlannedEvent, type Write } from './writes.ts';

export function eventName({ uid, name = '', fieldPath = '' }: core.ObjectReference, reason = '', message = ''): string {
  const suffix = [`${uid} ${fieldPath} ${reason}`, message].map((text) => hashOf(text).toString(16).padStart(8, '0'));
  return `${name.slice(0, 236).replace(/[.-]+$/, '')}.${suffix.join('')}`;
}

/** Nothing in a namespace that is being deleted, where the server would refuse it. */
export function recordEvent(view: View, { about, type, reason, message }: PlannedEvent, component: string): Write[] {
  const namespace = about.namespace ?? 'default';
  const home = view.get(NAMESPACE, namespace);
  if (!home || isDeleting(home)) return [];
  const name = eventName(about, reason, message);
  const now = timestamp(view.cluster.now);
  const earlier = view.get(EVENT, keyIn(namespace, name));
  if (earlier) {
    const body = { count: (earlier.count ?? 1) + 1, lastTimestamp: now };
    return [{ verb: 'patch', target: referenceTo(earlier), body, note: message }];
  }
  const event = {
    ...typeOf(EVENT),
    metadata: { namespace, name },
    involvedObject: about,
    type,
    reason,
    message,
    count: 1,
    firstTimestamp: now,
    lastTimestamp: now,
    source: { component },
    reportingComponent: component,
  };
  return [create(event, message)];
}

/** For an Event that goes with no write, and says why nothing happens. Its controller must watch Events. */
export function recordOnce(view: View, event: PlannedEvent, component: string): Write[] {
  return recordEvent(view, event, component).filter(({ verb }) => verb === 'create');
}
