// Comparisons, arithmetic, membership and `size`.
import { areEqual, identityIn } from '../equality.ts';
import { asKey, Failure, lengthOf, unordered, UnsignedInt } from '../values.ts';
import { compare, type Declaration, type Estimate, reading } from './overload.ts';

const NUMBERS = ['int', 'uint', 'double'];
export const ORDERED = [...NUMBERS, 'bool', 'duration', 'timestamp', 'string', 'bytes'];

const comparing: Estimate = (a, b) => ({ cost: reading(Math.min(a.most, b.most)) });
const joining: Estimate = (a, b) => ({ cost: reading(a.most + b.most), size: a.most + b.most });

export function toInt(value: bigint): bigint {
  if (BigInt.asIntN(64, value) !== value) throw new Failure('integer overflow');
  return value;
}

export function toUint(value: bigint): UnsignedInt {
  if (BigInt.asUintN(64, value) !== value) throw new Failure('unsigned integer overflow');
  return new UnsignedInt(value);
}

function divisor(value: bigint, operation: string): bigint {
  if (value === 0n) throw new Failure(`${operation} by zero`);
  return value;
}

const WHOLE: Record<string, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / divisor(b, 'division'),
  '%': (a, b) => a % divisor(b, 'modulus'),
};

/** JavaScript orders numbers of any kind, and whatever `valueOf` turns into one. */
const ORDER: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const at = a.findIndex((byte, index) => byte !== b[index]);
  return at < 0 ? compare(a.length, b.length) : compare(a[at], b[at] ?? -1);
}

function comparisons([sign, holds]: [string, (a: number, b: number) => boolean]): Declaration[] {
  const mixed = NUMBERS.flatMap((a) => NUMBERS.filter((b) => b !== a).map((b) => [a, b]));
  return [...ORDERED.map((type) => [type, type]), ...mixed].map(([a, b]) => {
    const signature = `_${sign}_(${a}, ${b}): bool`;
    if (a === 'bytes') return [signature, (x: Uint8Array, y: Uint8Array) => holds(compareBytes(x, y), 0), comparing];
    return a === 'string' ? [signature, holds, comparing] : [signature, holds];
  });
}

/** Adding to a set is a union, and adding to a keyed list replaces the items that have the same keys. */
function concatenate(a: unknown[], b: unknown[]): unknown[] {
  if (!unordered.has(a)) return [...a, ...b];
  const identity = identityIn(a);
  const merged = [...new Map([...a, ...b].map((item) => [identity(item), item])).values()];
  unordered.set(merged, unordered.get(a));
  return merged;
}

/** Text is counted in characters. */
const size = (value: unknown) => BigInt(lengthOf(typeof value === 'string' ? Array.from(value) : value));

export const operators = (): Declaration[] => [
  ['_==_(A, A): bool', areEqual, comparing],
  ['_!=_(A, A): bool', (a: unknown, b: unknown) => !areEqual(a, b), comparing],
  ...Object.entries(ORDER).flatMap(comparisons),
  ...Object.entries(WHOLE).flatMap(([sign, operate]): Declaration[] => [
    [`_${sign}_(int, int): int`, (a: bigint, b: bigint) => toInt(operate(a, b))],
    [`_${sign}_(uint, uint): uint`, (a: UnsignedInt, b: UnsignedInt) => toUint(operate(a.value, b.value))],
  ]),
  ['_+_(double, double): double', (a: number, b: number) => a + b],
  ['_-_(double, double): double', (a: number, b: number) => a - b],
  ['_*_(double, double): double', (a: number, b: number) => a * b],
  ['_/_(double, double): double', (a: number, b: number) => a / b],
  ['_+_(string, string): string', (a: string, b: string) => a + b, joining],
  ['_+_(bytes, bytes): bytes', (a: Uint8Array, b: Uint8Array) => Uint8Array.from([...a, ...b]), joining],
  ['_+_(list<A>, list<A>): list<A>', concatenate, (a, b) => ({ cost: 1, size: a.most + b.most })],
  ['!_(bool): bool', (value: boolean) => !value],
  ['-_(int): int', (value: bigint) => toInt(-value)],
  ['-_(double): double', (value: number) => -value],
  [
    '@in(A, list<A>): bool',
    (item: unknown, list: unknown[]) => list.some((one) => areEqual(item, one)),
    (_, list) => ({ cost: list.most }),
  ],
  ['@in(K, map<K, V>): bool', (key: unknown, map: Map<unknown, unknown>) => map.has(asKey(key))],
  ...['string', 'bytes', 'list<A>', 'map<K, V>'].flatMap((type): Declaration[] => [
    [`size(${type}): int`, size],
    [`(${type}) size(): int`, size],
  ]),
];
