// The bounds of a number. Go compares a whole number with the whole part of each bound.
import { type FieldError, invalid } from '../../validation/errors.ts';
import { knownFormat } from './formats.ts';
import type { Props } from './props.ts';

const MAX_FLOAT32 = 3.4028235677973366e38;

/** Go's `%v` of a float64, which turns to exponents sooner than JavaScript does. */
export function printFloat(value: number, exponentFrom = 21): string {
  const [digits, exponent = '0'] = value.toExponential().split('e');
  if (Number(exponent) >= -4 && Number(exponent) < exponentFrom) return String(value);
  return `${digits}e${exponent.replace(/^([+-])(\d)$/, '$10$2')}`;
}

function fits(props: Props, value: number): boolean {
  const format = knownFormat(props);
  if (props.type !== 'integer') return format !== 'float' || Math.abs(value) < MAX_FLOAT32;
  const limit = format === 'int32' ? 2 ** 31 : 2 ** 63 + 2048;
  return Number.isInteger(value) && value >= -limit && value < limit;
}

function isMultiple(value: number, factor: number): boolean {
  if (Number.isInteger(value) && Number.isInteger(factor)) return value % factor === 0;
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  return Math.abs(times - Math.trunc(times)) <= 1e-9 * Math.abs(times);
}

export function checkNumber(props: Props, value: number, path: string): FieldError[] {
  const errors: FieldError[] = [];
  const complain = (text: string) => errors.push(invalid(path, value, `${path} in body should be ${text}`));
  function checkFit(what: string, number: number): boolean {
    if (fits(props, number)) return true;
    const format = knownFormat(props);
    const type = `${props.type} ${format ? `with format ${format}` : '(default format)'}`;
    errors.push(invalid('', '', `${what} value must be of type ${type} in ${path}`));
    return false;
  }
  function bound(what: string, given: number): [limit: number, shown: string] {
    const isWhole = checkFit(what, given) && Number.isInteger(value);
    return isWhole ? [Math.trunc(given), String(Math.trunc(given))] : [given, printFloat(given, 6)];
  }

  checkFit('Checked', value);
  if (props.multipleOf !== undefined) {
    const [factor, shown] = bound('MultipleOf', props.multipleOf);
    if (factor <= 0)
      errors.push(invalid(path, factor, `factor MultipleOf declared for ${path} must be positive: ${shown}`));
    else if (!isMultiple(value, factor)) complain(`a multiple of ${shown}`);
  }
  if (props.minimum !== undefined) {
    const [[limit, shown], open] = [bound('Minimum boundary', props.minimum), props.exclusiveMinimum];
    if (open ? value <= limit : value < limit) complain(`greater than ${open ? '' : 'or equal to '}${shown}`);
  }
  if (props.maximum !== undefined) {
    const [[limit, shown], open] = [bound('Maximum boundary', props.maximum), props.exclusiveMaximum];
    if (open ? value >= limit : value > limit) complain(`less than ${open ? '' : 'or equal to '}${shown}`);
  }
  return errors;
}
