// Query parameters, read as Go's parameter codec reads them.
import { quote } from '../../go/print.ts';
import { badRequest } from '../status.ts';

export type Query = Pick<URLSearchParams, 'get' | 'getAll'>;

/** Anything but `0` and `false` is true, even nothing at all. */
export function flag(query: Query, name: string): boolean | undefined {
  const text = query.get(name);
  return text === null ? undefined : !/^(0|false)$/i.test(text);
}

export function integer(query: Query, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (!/^[-+]?\d+$/.test(text)) throw badRequest(`strconv.ParseInt: parsing ${quote(text)}: invalid syntax`);
  if (BigInt.asIntN(64, BigInt(text)) !== BigInt(text))
    throw badRequest(`strconv.ParseInt: parsing ${quote(text)}: value out of range`);
  return Number(text);
}

/** Go's complaint about a resourceVersion that is not a number. */
export function versionComplaint(text: string): string | undefined {
  if (!/^\d*$/.test(text)) return `strconv.ParseUint: parsing ${quote(text)}: invalid syntax`;
  return text.length > 19 && BigInt(text) >= 2n ** 64n
    ? `strconv.ParseUint: parsing ${quote(text)}: value out of range`
    : undefined;
}
