// Lists, and lists taken as sets.
import { areEqual } from '../equality.ts';
import { Duration, Failure, fingerprint, NO_OVERLOAD, typeNameOf, UnsignedInt } from '../values.ts';
import { compare, type Declaration, type Estimate, reading } from './overload.ts';
import { ORDERED, toInt, toUint } from './operators.ts';

const scanning: Estimate = (list) => ({ cost: list.most * (1 + reading(list.item)) });
const crossing =
  (times: number): Estimate =>
  (a, b) => ({ cost: 1 + a.most * b.most * times });

function extreme(name: string, sign: number) {
  return (list: unknown[]) => {
    if (list.length === 0) throw new Failure(`${name} called on empty list`);
    return list.reduce((best, item) => (compare(item, best) === sign ? item : best));
  };
}

function add(a: unknown, b: unknown): unknown {
  if (typeof a === 'bigint' && typeof b === 'bigint') return toInt(a + b);
  if (a instanceof Duration && b instanceof Duration) return new Duration(a.nanos + b.nanos);
  if (a instanceof UnsignedInt && b instanceof UnsignedInt) return toUint(a.value + b.value);
  if (typeof a !== 'bigint' && typeof a !== 'object' && typeof b !== 'object') return Number(a) + Number(b);
  throw new Failure(NO_OVERLOAD, `sum() cannot add ${typeNameOf(a)} and ${typeNameOf(b)}`);
}

function memberOf(list: unknown[]): (item: unknown) => boolean {
  const members = new Set(list.map((item) => fingerprint(item)));
  return (item) => members.has(fingerprint(item));
}

const isSorted = (list: unknown[]) => list.every((item, i) => i === 0 || compare(list[i - 1], item) <= 0);
const sum = (list: unknown[]) => (list.length === 0 ? 0n : list.reduce(add));
const contains = (a: unknown[], b: unknown[]) => b.every(memberOf(a));

export const lists = (): Declaration[] => [
  ...ORDERED.flatMap((type): Declaration[] => [
    [`(list<${type}>) isSorted(): bool`, isSorted, scanning],
    [`(list<${type}>) min(): ${type}`, extreme('min', -1), scanning],
    [`(list<${type}>) max(): ${type}`, extreme('max', 1), scanning],
  ]),
  ...['int', 'uint', 'double', 'duration'].map((type): Declaration => [
    `(list<${type}>) sum(): ${type}`,
    sum,
    scanning,
  ]),
  [
    '(list<A>) indexOf(A): int',
    (list: unknown[], item: unknown) => BigInt(list.findIndex((one) => areEqual(one, item))),
    scanning,
  ],
  [
    '(list<A>) lastIndexOf(A): int',
    (list: unknown[], item: unknown) => BigInt(list.findLastIndex((one) => areEqual(one, item))),
    scanning,
  ],
  ['sets.contains(list<A>, list<A>): bool', contains, crossing(1)],
  ['sets.intersects(list<A>, list<A>): bool', (a: unknown[], b: unknown[]) => b.some(memberOf(a)), crossing(1)],
  [
    'sets.equivalent(list<A>, list<A>): bool',
    (a: unknown[], b: unknown[]) => contains(a, b) && contains(b, a),
    crossing(2),
  ],
];
