// Small rules and combinators that the workload kinds share.
import { type FieldError, invalid, required } from '../../validation/errors.ts';

/** An Invalid error that shows no value. */
export const invalidField = (field: string, detail: string): FieldError => ({
  type: 'FieldValueInvalid',
  field,
  detail,
});

export const between = (field: string, value: number | bigint | undefined, low: number, high: number) =>
  value !== undefined &&
  (value < low || value > high) &&
  invalid(field, value, `must be between ${low} and ${high}, inclusive`);

export const requiredFields = <T>(object: T, field: string, ...keys: (keyof T & string)[]) =>
  keys.filter((key) => !object[key]).map((key) => required(`${field}.${key}`));

/** The keys that are set, of a struct that should have one. */
export const present = <T, Key extends keyof T>(object: T, keys: readonly Key[]) =>
  keys.filter((key) => object[key] !== undefined);
