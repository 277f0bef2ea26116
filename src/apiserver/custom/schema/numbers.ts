// The bounds of a number. A format such as `int32` sets none.
import { printFloat } from '../../../go/print.ts';
import { isInteger } from '../../../json/json.ts';
import { type FieldError, invalid } from '../../validation/errors.ts';
import type { Props } from './props.ts';

function isMultiple(value: number | bigint, factor: number): boolean {
  if (typeof value === 'bigint') return value % BigInt(factor) === 0n;
  if (Number.isInteger(value)) return value % factor === 0;
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  return Math.abs(times - Math.trunc(times)) <= 1e-9 * Math.abs(times);
}

export function checkNumber(props: Props, value: number | bigint, path: string): FieldError[] {
  const errors: FieldError[] = [];
  const complain = (text: string) => errors.push(invalid(path, value, `${path} in body should be ${text}`));
  // Go compares a whole number with the whole part of each bound.
  const bound = (given: number): [limit: number, shown: string] =>
    isInteger(value) ? [Math.trunc(given), String(BigInt(Math.trunc(given)))] : [given, printFloat(given)];

  if (props.multipleOf !== undefined) {
    const [factor, shown] = bound(props.multipleOf);
    if (factor <= 0)
      errors.push(invalid(path, factor, `factor MultipleOf declared for ${path} must be positive: ${shown}`));
    else if (!isMultiple(value, factor)) complain(`a multiple of ${shown}`);
  }
  if (props.minimum !== undefined) {
    const [[limit, shown], open] = [bound(props.minimum), props.exclusiveMinimum];
    if (open ? value <= limit : value < limit) complain(`greater than ${open ? '' : 'or equal to '}${shown}`);
  }
  if (props.maximum !== undefined) {
    const [[limit, shown], open] = [bound(props.maximum), props.exclusiveMaximum];
    if (open ? value >= limit : value > limit) complain(`less than ${open ? '' : 'or equal to '}${shown}`);
  }
  return errors;
}
