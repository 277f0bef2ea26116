// Fields such as `maxUnavailable`, which hold a count or a percentage.
import { type FieldError, invalid, invalidIf, nonNegative } from '../../validation/errors.ts';
import { patternRule } from '../../../go/names.ts';

export type IntOrPercent = number | string;

const percent = patternRule(
  '[0-9]+%',
  "a valid percent string must be a numeric string followed by an ending '%'",
  '1%',
  '93%',
);

const percentOf = (value: string) => (percent(value).length === 0 ? Number(value.slice(0, -1)) : undefined);

/** The count or the percentage. Text that is neither counts as zero. */
export const amountOf = (value: IntOrPercent = 0) =>
  typeof value === 'number' ? value : (percentOf(value) ?? (/^[-+]?\d+$/.test(value) ? Number(value) : 0));

export const validateIntOrPercent = (field: string, value: IntOrPercent = 0): FieldError[] =>
  typeof value === 'number' ? nonNegative(field, value) : invalidIf(field, value, percent(value));

export const atMostAll = (field: string, value: IntOrPercent | undefined): FieldError[] =>
  typeof value === 'string' && (percentOf(value) ?? 0) > 100
    ? [invalid(field, value, 'must not be greater than 100%')]
    : [];
