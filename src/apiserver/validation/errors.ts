// Validation errors are data. The server words them here, and the editor underlines their fields.
import { equal } from '../../json/json.ts';
import { marshal, quote } from '../../go/print.ts';

const TITLES = {
  FieldValueNotFound: 'Not found',
  FieldValueRequired: 'Required value',
  FieldValueDuplicate: 'Duplicate value',
  FieldValueInvalid: 'Invalid value',
  FieldValueTypeInvalid: 'Invalid value',
  FieldValueNotSupported: 'Unsupported value',
  FieldValueForbidden: 'Forbidden',
  FieldValueTooLong: 'Too long',
  FieldValueTooMany: 'Too many',
  InternalError: 'Internal error',
} as const;

export interface FieldError {
  readonly type: keyof typeof TITLES;
  /** Such as `spec.containers[0].image`. */
  readonly field: string;
  /** The offending value; `undefined` leaves it out of the message. */
  readonly value?: unknown;
  readonly detail: string;
}

export const required = (field: string, detail = ''): FieldError => ({ type: 'FieldValueRequired', field, detail });

export const forbidden = (field: string, detail: string): FieldError => ({
  type: 'FieldValueForbidden',
  field,
  detail,
});

export function invalid(field: string, value: unknown, detail: string): FieldError {
  return { type: 'FieldValueInvalid', field, value: value ?? null, detail };
}

export function duplicate(field: string, value: unknown): FieldError {
  return { type: 'FieldValueDuplicate', field, value: value ?? null, detail: '' };
}

export function notFound(field: string, value: unknown): FieldError {
  return { type: 'FieldValueNotFound', field, value: value ?? null, detail: '' };
}

export function unsupported(field: string, value: unknown, supported: readonly string[]): FieldError {
  const detail = supported.length > 0 ? `supported values: ${supported.map(quote).join(', ')}` : '';
  return { type: 'FieldValueNotSupported', field, value: value ?? null, detail };
}

export function tooLong(field: string, limit: number | bigint): FieldError {
  return {
    type: 'FieldValueTooLong',
    field,
    detail: `may not be more than ${limit} ${limit === 1 ? 'byte' : 'bytes'}`,
  };
}

export function tooMany(field: string, count: number, limit: number | bigint): FieldError {
  const detail = `must have at most ${limit} ${limit === 1 ? 'item' : 'items'}`;
  return { type: 'FieldValueTooMany', field, value: count, detail };
}

/** One Invalid error for each complaint of a rule from `names.ts`. */
export const invalidIf = (field: string, value: unknown, complaints: readonly string[]) =>
  complaints.map((complaint) => invalid(field, value, complaint));

export const immutable = (field: string, value: unknown, old: unknown) =>
  equal(value, old) ? [] : [invalid(field, value, 'field is immutable')];

export const nonNegative = (field: string, value: number | bigint | undefined) =>
  value !== undefined && value < 0 ? [invalid(field, value, 'must be greater than or equal to 0')] : [];

export const oneOf = (field: string, value: string | undefined, supported: readonly string[]) =>
  supported.includes(value ?? '') ? [] : [unsupported(field, value ?? '', supported)];

export const optionalChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value === undefined ? [] : oneOf(field, value, supported);

export const requiredChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value ? oneOf(field, value, supported) : [required(field)];

/** The error without its field, as a Status cause has it. */
export function describe({ type, value, detail }: FieldError): string {
  const shown = value === undefined ? '' : typeof value === 'string' ? quote(value) : marshal(value);
  return [TITLES[type], shown, detail].filter(Boolean).join(': ');
}

/** Several messages as one, without repeats. */
export function aggregate(messages: readonly string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length === 1 ? distinct.join('') : `[${distinct.join(', ')}]`;
}

export const describeAll = (errors: readonly FieldError[]) =>
  aggregate(errors.map((error) => `${error.field}: ${describe(error)}`));
