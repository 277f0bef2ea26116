// Refusals. Anything on a request's path may throw one; the server turns it into the response.
import type { meta } from './generated/types.ts';
import { quote } from '../go/print.ts';
import { describe, describeAll, type FieldError } from './validation/errors.ts';

/** A resource's plural or a kind, whichever the message names, with its group. */
export interface RefusalSubject {
  readonly group: string;
  readonly resource: string;
  readonly name: string;
}

export class Refusal extends Error {
  readonly code: number;
  readonly reason: string | undefined;
  readonly details: meta.StatusDetails | undefined;

  constructor(code: number, reason: string | undefined, message: string, details?: meta.StatusDetails) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.details = details;
  }

  toStatus(): meta.Status {
    const { message, reason, details, code } = this;
    return { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', message, reason, details, code };
  }
}

const label = ({ group, resource, name }: RefusalSubject) =>
  `${group ? `${resource}.${group}` : resource} ${quote(name)}`;

export function detailsOf({ group, resource, name }: RefusalSubject): meta.StatusDetails {
  return { name: name || undefined, group: group || undefined, kind: resource || undefined };
}

export const badRequest = (message: string) => new Refusal(400, 'BadRequest', message);

export function forbiddenRequest(subject: RefusalSubject, why: string, causes?: meta.StatusCause[]): Refusal {
  if (!subject.group && !subject.resource) return new Refusal(403, 'Forbidden', `forbidden: ${why}`, {});
  const what = subject.name ? label(subject) : label(subject).slice(0, -' ""'.length);
  return new Refusal(403, 'Forbidden', `${what} is forbidden: ${why}`, { ...detailsOf(subject), causes });
}

export const unauthorized = () => new Refusal(401, 'Unauthorized', 'Unauthorized');

export const objectNotFound = (subject: RefusalSubject) =>
  new Refusal(404, 'NotFound', `${label(subject)} not found`, detailsOf(subject));

export const noSuchRoute = () => new Refusal(404, 'NotFound', 'the server could not find the requested resource', {});

export const methodNotAllowed = () =>
  new Refusal(405, 'MethodNotAllowed', 'the server does not allow this method on the requested resource', {});

export const alreadyExists = (subject: RefusalSubject, lead = '') =>
  new Refusal(409, 'AlreadyExists', `${lead}${label(subject)} already exists`, detailsOf(subject));

export const nameNotGenerated = (subject: RefusalSubject, lead = '') =>
  new Refusal(
    409,
    'AlreadyExists',
    `${lead}${label(subject)} already exists, the server was not able to generate a unique name for the object`,
    { ...detailsOf(subject), retryAfterSeconds: 1 },
  );

export const conflict = (subject: RefusalSubject, why: string) =>
  new Refusal(409, 'Conflict', `Operation cannot be fulfilled on ${label(subject)}: ${why}`, detailsOf(subject));

export const staleVersion = (subject: RefusalSubject) =>
  conflict(subject, 'the object has been modified; please apply your changes to the latest version and try again');

/** `field` is `UID` or `ResourceVersion`. */
export const failedPrecondition = (field: string, wanted: string, stored = '') =>
  `Precondition failed: ${field} in precondition: ${wanted}, ${field} in object meta: ${stored}`;

/** A conflict that the storage layer finds, under the object's key in etcd. */
export const storageConflict = (subject: RefusalSubject, key: string, why: string) =>
  conflict(
    subject,
    `StorageError: invalid object, Code: 4, Key: ${key}, ResourceVersion: 0, AdditionalErrorMsg: ${why}`,
  );

/** The real server does not say which part of the patch failed. */
export const patchRejected = () =>
  new Refusal(422, 'Invalid', 'the server rejected our request due to an error in our request', {});

export const expired = (message: string) => new Refusal(410, 'Expired', message);

export const tooLarge = (why: string) => new Refusal(413, 'RequestEntityTooLarge', `Request entity too large: ${why}`);

export function invalidObject(group: string, kind: string, name: string, errors: readonly FieldError[]): Refusal {
  const subject = { group, resource: kind, name };
  const causes = errors.map((error) => ({ reason: error.type, message: describe(error), field: error.field }));
  return new Refusal(422, 'Invalid', `${label(subject)} is invalid: ${describeAll(errors)}`, {
    ...detailsOf(subject),
    causes,
  });
}

export const invalidOptions = (kind: string, errors: readonly FieldError[]) =>
  invalidObject('meta.k8s.io', kind, '', errors);

/** A Go error that the real server never classified: it comes out as a 500 with no reason. */
export const unclassified = (message: string) => new Refusal(500, undefined, message);

export const internalError = (message: string) =>
  new Refusal(500, 'InternalError', `Internal error occurred: ${message}`, { causes: [{ message }] });
