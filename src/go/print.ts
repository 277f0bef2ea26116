// Messages quote values as Go prints them, and lists come in Go's string order.
import { isObject } from '../json/json.ts';
import { printJson } from '../json/text.ts';

export const MAX_INT32 = 2 ** 31 - 1;

const ESCAPES: Record<string, string> = {
  '"': '\\"',
  '\\': '\\\\',
  '\u0007': '\\a',
  '\b': '\\b',
  '\f': '\\f',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\v': '\\v',
};

function escape(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = (digits: number) => code.toString(16).padStart(digits, '0');
  return ESCAPES[character] ?? (code < 0x80 ? `\\x${hex(2)}` : code > 0xffff ? `\\U${hex(8)}` : `\\u${hex(4)}`);
}

/** Go's `%q`. */
export const quote = (text: string) => `"${text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escape)}"`;

/** Go's `%v`, for values decoded from JSON. */
export function print(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(print).join(' ')}]`;
  if (!isObject(value)) return typeof value === 'string' ? value : value == null ? '<nil>' : printJson(value);
  const entries = Object.keys(value).sort();
  return `map[${entries.map((key) => `${key}:${print(value[key])}`).join(' ')}]`;
}

/** Go's `%v` of a float64, which turns to exponents sooner than JavaScript does. */
export function printFloat(value: number): string {
  const [digits, exponent] = value.toExponential().split('e');
  if (exponent === undefined || (Number(exponent) >= -4 && Number(exponent) < 6)) return String(value);
  return `${digits}e${exponent.replace(/\b\d$/, '0$&')}`;
}

/** Go's `json.Marshal`, which also escapes what is special in HTML. */
export const marshal = (value: unknown) =>
  printJson(value ?? null).replace(/[<>&\u2028\u2029]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

const encoder = new TextEncoder();

/** Go's `len`: bytes of UTF-8. */
export const byteLength = (text: string) => (/^[ -~]*$/.test(text) ? text.length : encoder.encode(text).length);

export const compareStrings = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** A list of strings, as `%q` prints it. */
export const quoteAll = (texts: readonly string[]) => `[${texts.map(quote).join(' ')}]`;
