// Rules that many kinds spell the same way.
import { dnsSubdomain, patternRule } from '../../go/names.ts';
import { equal } from '../../json/json.ts';
import type { HasMetadata } from '../object.ts';
import { isEmptyAt } from '../paths.ts';
import type { Context, Strategy } from '../strategy.ts';
import { type FieldError, forbidden, invalid, required } from '../validation/errors.ts';
import { optionalName, when } from '../validation/lists.ts';
import { validateMetadataUpdate } from '../validation/metadata.ts';

/** The usual `validateUpdate`: the metadata rules, what may not change, and all that a create checks. */
export function revalidating<T extends HasMetadata>(
  validate: (object: T) => FieldError[],
  validateChange: (object: T, old: T, context: Context) => FieldError[] = () => [],
): Pick<Strategy<T>, 'validate' | 'validateUpdate'> {
  return {
    validate,
    validateUpdate: (object, old, context) => [
      ...validateMetadataUpdate(object.metadata, old.metadata),
      ...validate(object),
      ...validateChange(object, old, context),
    ],
  };
}

/** Many kinds run the rules of a create twice on an update, so their Status lists each of those causes twice. */
export const revalidatingTwice = <T extends HasMetadata>(
  validate: (object: T) => FieldError[],
  validateChange: (object: T, old: T, context: Context) => FieldError[] = () => [],
) => revalidating(validate, (object, old, context) => [...validate(object), ...validateChange(object, old, context)]);

/** As Go's strictest comparison has it: an empty map is not the missing one that is read from the store. */
export const differsStrictly = <T extends object>(object: T, old: T, field: keyof T & string, { sent }: Context) =>
  !equal(object[field], old[field]) || (object[field] === undefined && isEmptyAt(sent, field));

/** The fields that `immutable: true` seals in a ConfigMap or a Secret. Go defaults `neverMissing` to an empty map. */
export const validateSealed = <T extends { immutable?: boolean }>(
  object: T,
  old: T,
  context: Context,
  fields: (keyof T & string)[],
  neverMissing?: keyof T,
) =>
  fields
    .filter(
      (field) =>
        old.immutable &&
        (field === neverMissing ? !equal(object[field], old[field]) : differsStrictly(object, old, field, context)),
    )
    .map((field) => forbidden(field, 'field is immutable when `immutable` is set'));

/** Some messages print the server's internal struct, whose keys are Go's names and whose zero values are all there. */
export function asGoStruct(value: object | null | undefined, zeros: Record<string, unknown>): object | null {
  if (!value) return null;
  const given = new Map(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
  return Object.fromEntries(Object.entries(zeros).map(([key, zero]) => [key, given.get(key.toLowerCase()) ?? zero]));
}

/** As `immutable`, for a value that the message prints in another form. */
export const immutableAs = (field: string, value: unknown, old: unknown, shown: unknown) =>
  when(!equal(value, old), invalid(field, shown, 'field is immutable'));

const httpPath = patternRule("[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+", 'Invalid path');

/** The name of a controller, such as `acme.io/foo`. */
export function validateDomainPath(text: string, field: string): FieldError[] {
  if (!text) return [required(field)];
  const [, domain, path] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  if (!domain) return [invalid(field, text, 'must be a domain-prefixed path (such as "acme.io/foo")')];
  return [...optionalName(field, domain, dnsSubdomain), ...optionalName(field, path, httpPath)];
}
