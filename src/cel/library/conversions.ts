// From one type to another. Times and durations are in `times.ts`.
import { printFloat } from '../../go/print.ts';
import { own } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { Failure, typeNameOf, typeValue, type UnsignedInt } from '../values.ts';
import { toInt, toUint } from './operators.ts';
import { type Declaration, reading, rewritesFirst } from './overload.ts';

export const unconvertible = (text: string, type: string) =>
  new Failure(`type conversion error from 'string' to '${type}'`, `${printJson(text)} cannot be read as ${type}`);

export function parseInteger(text: string, type: 'int' | 'uint'): bigint {
  const value = (type === 'int' ? /^[+-]?0*\d{1,20}$/ : /^0*\d{1,20}$/).test(text) ? BigInt(text) : undefined;
  if (value === undefined || BigInt[type === 'int' ? 'asIntN' : 'asUintN'](64, value) !== value)
    throw unconvertible(text, type);
  return value;
}

function parseDouble(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (!/^([+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|nan)$/i.test(text)) throw unconvertible(text, 'double');
  return Number(text);
}

function parseBool(text: string): boolean {
  if (!/^([01tfTF]|[tT]rue|TRUE|[fF]alse|FALSE)$/.test(text)) throw unconvertible(text, 'bool');
  return /^[1t]/i.test(text);
}

/** What is not finite overflows every integer. */
const truncate = (value: number) => BigInt(Number.isFinite(value) ? Math.trunc(value) : 2 ** 64);

const FULL_NAMES: Record<string, string> = {
  null: 'null_type',
  timestamp: 'google.protobuf.Timestamp',
  duration: 'google.protobuf.Duration',
};

const typeOf = (value: unknown) => typeValue(own(FULL_NAMES, typeNameOf(value)) ?? typeNameOf(value));
const unchanged = (value: unknown) => value;

export const conversions = (): Declaration[] => [
  ...['int', 'uint', 'double', 'bool', 'string', 'bytes', 'timestamp', 'duration'].map((type): Declaration => [
    `${type}(${type}): ${type}`,
    unchanged,
  ]),
  ['int(uint): int', ({ value }: UnsignedInt) => toInt(value)],
  ['int(double): int', (value: number) => toInt(truncate(value))],
  ['int(string): int', (text: string) => parseInteger(text, 'int')],
  ['uint(int): uint', toUint],
  ['uint(double): uint', (value: number) => toUint(truncate(value))],
  ['uint(string): uint', (text: string) => toUint(parseInteger(text, 'uint'))],
  ['double(int): double', Number],
  ['double(uint): double', Number],
  ['double(string): double', parseDouble],
  ['bool(string): bool', parseBool],
  ...['bool', 'int', 'uint'].map((type): Declaration => [`string(${type}): string`, String]),
  ['string(double): string', printFloat],
  ['string(bytes): string', (bytes: Uint8Array) => new TextDecoder().decode(bytes), rewritesFirst],
  [
    'bytes(string): bytes',
    (text: string) => new TextEncoder().encode(text),
    (text) => ({ cost: reading(text.most), size: text.most * 4 }),
  ],
  ['dyn(A): dyn', unchanged],
  ['type(A): type', typeOf],
];
