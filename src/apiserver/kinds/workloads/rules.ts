// Small rules and combinators that the workload kinds share.
import { type FieldError, invalid, required, unsupported } from '../../validation/errors.ts';

/** An Invalid error that shows no value. */
export const invalidField = (field: string, detail: string): FieldError => ({
  type: 'FieldValueInvalid',
  field,
  detail,
});

export const MAX_INT32 = 2 ** 31 - 1;

export const between = (field: string, value: number | undefined, low: number, high: number) =>
  value !== undefined &&
  (value < low || value > high) &&
  invalid(field, value, `must be between ${low} and ${high}, inclusive`);

export const optionalChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value !== undefined && !supported.includes(value) && unsupported(field, value, supported);

export const requiredChoice = (field: string, value: string | undefined, supported: readonly string[]) =>
  value ? optionalChoice(field, value, supported) : required(field);

export const requiredFields = <T>(object: T, field: string, ...keys: (keyof T & string)[]) =>
  keys.filter((key) => !object[key]).map((key) => required(`${field}.${key}`));

/** The keys that are set, of a struct that should have one. */
export const present = <T, Key extends keyof T>(object: T, keys: readonly Key[]) =>
  keys.filter((key) => object[key] !== undefined);
