// The writes that controllers plan, as plain data.
import type { core } from '../../apiserver/generated/types.ts';
import type { PatchType } from '../../client/verbs.ts';
import { equal } from '../../json/json.ts';
import { type ApiObject, labelOf, referenceTo } from './kinds.ts';

export interface PlannedEvent {
  readonly about: core.ObjectReference;
  readonly type: 'Normal' | 'Warning';
  readonly reason: string;
  readonly message: string;
  /** The message ends with the name that the server gives the new object. */
  readonly endsWithName?: boolean;
}

export interface Write {
  readonly verb: 'create' | 'put' | 'patch' | 'apply' | 'delete';
  /** A create, and the deletion of a collection, name no object. */
  readonly target: core.ObjectReference;
  readonly subresource?: string;
  readonly patchType?: PatchType;
  readonly body: object;
  /** Why, in a sentence for the timeline. */
  readonly note: string;
  /** Recorded once the write is stored. */
  readonly events?: readonly PlannedEvent[];
  /** Recorded if it is refused, with the server's message at the end. */
  readonly eventIfRefused?: PlannedEvent;
}

export const normal = (about: ApiObject, reason: string, message: string): PlannedEvent => ({
  about: referenceTo(about),
  type: 'Normal',
  reason,
  message,
});

export const warning = (about: ApiObject, reason: string, message: string): PlannedEvent => ({
  ...normal(about, reason, message),
  type: 'Warning',
});

export const recording = (write: Write, ...events: PlannedEvent[]): Write => ({ ...write, events });

export function create<T extends ApiObject>(object: T, note: string): Write {
  return { verb: 'create', target: { ...referenceTo(object), name: undefined }, body: object, note };
}

/** It names the version that was read, so it gets a 409 if another write came between. */
export function update<T extends ApiObject>(object: T, note: string): Write {
  // The server keeps the managers of a body that has none.
  const body = { ...object, metadata: { ...object.metadata, managedFields: undefined } };
  return { verb: 'put', target: referenceTo(object), body, note };
}

/** Nothing if the object has that status already. */
export function updateStatus<T extends ApiObject & { status: object }>(
  object: T,
  status: T['status'],
  note: string,
  ...events: PlannedEvent[]
): Write[] {
  return equal(object.status, status)
    ? []
    : [{ ...update({ ...object, status }, note), subresource: 'status', events }];
}

/** It names the uid, so it cannot reach a later object of the same name. */
export function patchMetadata(object: ApiObject, fields: object, note: string, patchType: PatchType): Write {
  const body = { metadata: { ...fields, uid: object.metadata.uid } };
  return { verb: 'patch', target: referenceTo(object), patchType, body, note };
}

/** A merge patch replaces a list whole, so the version guards it. */
export const replaceInMetadata = (object: ApiObject, fields: object, note: string) =>
  patchMetadata(object, { ...fields, resourceVersion: object.metadata.resourceVersion }, note, 'merge');

export function removeFinalizer(object: ApiObject, finalizer: string, why: string): Write {
  const finalizers = object.metadata.finalizers?.filter((other) => other !== finalizer);
  return replaceInMetadata(
    object,
    { finalizers },
    `${why}, so the ${finalizer} finalizer comes off ${labelOf(object)}.`,
  );
}

export function remove(object: ApiObject, note: string, options: object = {}): Write {
  const body = { ...options, preconditions: { uid: object.metadata.uid } };
  return { verb: 'delete', target: referenceTo(object), body, note };
}
