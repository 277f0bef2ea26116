// A test's objects as JSON text, unless a number in them may already have lost digits.
import { type FieldPath, formatFieldPath } from '../../json/field-path.ts';
import { printJson, readNumber } from '../../json/text.ts';

const TOO_LARGE = 'which is too large for a number to hold exactly. Write it as a bigint.';

/** Throws a `TypeError` that names the field. */
export function exactJson(root: unknown): string {
  const paths = new Map<unknown, FieldPath>();
  function refuseRounded(this: unknown, key: string, value: unknown): unknown {
    const isRounded = typeof value === 'number' && typeof readNumber(String(value)) === 'bigint';
    if (!isRounded && typeof value !== 'object') return value;
    const parent = paths.get(this);
    const path = parent ? [...parent, Array.isArray(this) ? Number(key) : key] : [];
    if (isRounded) throw new TypeError(`${formatFieldPath(path)} is ${value}, ${TOO_LARGE}`);
    paths.set(value, path);
    return value;
  }
  return printJson(root, refuseRounded);
}
