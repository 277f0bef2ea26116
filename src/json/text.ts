// JSON as text. `JSON.parse` rounds a 64-bit integer and `JSON.stringify` throws at one, so everything else uses these.
/* oxlint-disable no-restricted-properties */
import type { Json } from './json.ts';

/** An integer as `Json` holds it: a bigint only where a number would round it and Go's int64 does not. */
export function exactInteger(value: bigint): number | bigint {
  const rounded = Number(value);
  return Number.isSafeInteger(rounded) || BigInt.asIntN(64, value) !== value ? rounded : value;
}

/** The value of a number in JSON's syntax. Go writes `1e18` out in digits, and so reads it back as an integer. */
export function readNumber(literal: string): number | bigint {
  const value = Number(literal);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || !(Math.abs(value) <= 2 ** 63)) return value;
  return exactInteger(BigInt(/^[-+]?\d+$/.test(literal) ? literal : String(value)));
}

/** A prefix that no string of the text has, under which an integer can pass through `JSON` as a string. */
function unusedMark(text: string): string {
  let mark = '#int';
  while (text.includes(mark)) mark += mark;
  return mark;
}

type Replacer = (this: unknown, key: string, value: unknown) => unknown;

function printWithIntegers(value: unknown, replacer: Replacer | null | undefined, indent?: number | string): string {
  function print(spell: (integer: bigint) => string): string {
    const replace: Replacer = function (key, given) {
      const part = replacer ? replacer.call(this, key, given) : given;
      return typeof part === 'bigint' ? spell(part) : part;
    };
    return JSON.stringify(value, replace, indent);
  }
  const mark = unusedMark(print(String));
  return print((integer) => `${mark}${integer}`).replace(new RegExp(`"${mark}(-?\\d+)"`, 'g'), '$1');
}

/** `JSON.stringify`, which also writes a bigint. */
export function printJson(value: unknown, replacer?: Replacer | null, indent?: number | string): string {
  try {
    return JSON.stringify(value, replacer ?? undefined, indent);
  } catch {
    // Any other cause is met again.
    return printWithIntegers(value, replacer, indent);
  }
}

const MAY_BE_LARGE = /(?:^|[:,[\s])-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** `JSON.parse`, which keeps every 64-bit integer exact. */
export function readJson(text: string): Json {
  const rounded = JSON.parse(text) as Json;
  if (!MAY_BE_LARGE.test(text)) return rounded;
  const mark = unusedMark(JSON.stringify(rounded));
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || typeof readNumber(token) === 'number' ? token : `"${mark}${token}"`,
  );
  const unmark: Replacer = (_, part) =>
    typeof part === 'string' && part.startsWith(mark) ? readNumber(part.slice(mark.length)) : part;
  return JSON.parse(marked, unmark) as Json;
}
