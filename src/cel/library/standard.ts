// CEL's operators, conversions and optional values. The evaluator has most of them; here they get types and costs.
import { Optional } from '@marcbachmann/cel-js';
import { printFloat } from '../../go/print.ts';
import { parseGoDuration, stringFormat } from '../../go/string-formats.ts';
import { areEqual, identityIn } from '../equality.ts';
import { durationOf, Failure, lengthOf, printTime, unordered } from '../values.ts';
import { type Declaration, type Estimate, reading } from './overload.ts';

const NUMBERS = ['int', 'uint', 'double'];
export const ORDERED = [...NUMBERS, 'bool', 'duration', 'timestamp', 'string', 'bytes'];
const CLOCK = ['Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const CALENDAR = ['FullYear', 'Month', 'Date', 'DayOfMonth', 'DayOfWeek', 'DayOfYear', ...CLOCK];

const comparing: Estimate = (a, b) => ({ cost: reading(Math.min(a.most, b.most)) });
const joining: Estimate = (a, b) => ({ cost: reading(a.most + b.most), size: a.most + b.most });

/** Adding to a set is a union, and adding to a keyed list replaces the items that have the same keys. */
function concatenate(a: unknown[], b: unknown[]): unknown[] {
  if (!unordered.has(a)) return [...a, ...b];
  const identity = identityIn(a);
  const merged = [...new Map([...a, ...b].map((item) => [identity(item), item])).values()];
  unordered.set(merged, unordered.get(a));
  return merged;
}

function operators(): Declaration[] {
  const pairs = [...ORDERED.map((type) => [type, type]), ...NUMBERS.flatMap((a) => NUMBERS.map((b) => [a, b]))];
  return [
    ['_==_(A, A): bool', areEqual, comparing],
    ['_!=_(A, A): bool', (a: unknown, b: unknown) => !areEqual(a, b), comparing],
    ...['<', '<=', '>', '>='].flatMap((sign) =>
      pairs.map(([a, b]): Declaration => {
        const signature = `_${sign}_(${a}, ${b}): bool`;
        return a === 'string' || a === 'bytes' ? [signature, undefined, comparing] : [signature];
      }),
    ),
    ...['+', '-', '*', '/'].flatMap((sign) => NUMBERS.map((n): Declaration => [`_${sign}_(${n}, ${n}): ${n}`])),
    ['_%_(int, int): int'],
    ['_%_(uint, uint): uint'],
    ['_+_(string, string): string', undefined, joining],
    ['_+_(bytes, bytes): bytes', undefined, joining],
    ['_+_(list<A>, list<A>): list<A>', concatenate, (a, b) => ({ cost: 1, size: a.most + b.most })],
    ['_+_(duration, duration): duration'],
    ['_+_(duration, timestamp): timestamp'],
    ['_+_(timestamp, duration): timestamp'],
    ['_-_(duration, duration): duration'],
    ['_-_(timestamp, duration): timestamp'],
    ['_-_(timestamp, timestamp): duration'],
    ['!_(bool): bool'],
    ['-_(int): int'],
    ['-_(double): double'],
    [
      '@in(A, list<A>): bool',
      (item: unknown, list: unknown[]) => list.some((one) => areEqual(item, one)),
      (_, list) => ({ cost: list.most }),
    ],
    ['@in(K, map<K, V>): bool', (key: unknown, map: Map<unknown, unknown>) => map.has(key)],
  ];
}

const unconvertible = (type: string) => new Failure(`type conversion error from 'string' to 'google.protobuf.${type}'`);

function toTimestamp(text: string): Date {
  if (!stringFormat('date-time')?.(text)) throw unconvertible('Timestamp');
  return new Date(text);
}

function toDuration(text: string): unknown {
  const nanos = parseGoDuration(text);
  if (nanos === undefined) throw unconvertible('Duration');
  return durationOf(nanos);
}

function conversions(): Declaration[] {
  const from = (target: string, sources: string[]) =>
    sources.map((type): Declaration => [`${target}(${type}): ${target}`]);
  return [
    ...from('int', ['int', 'double', 'string']),
    ...from('uint', [...NUMBERS, 'string']),
    ...from('double', [...NUMBERS, 'string']),
    ...from('bool', ['bool', 'string']),
    ...from('string', ['string', 'bool', 'int', 'uint']),
    ['timestamp(int): timestamp', (seconds: bigint) => new Date(Number(seconds) * 1000)],
    ['timestamp(string): timestamp', toTimestamp],
    ['duration(string): duration', toDuration],
    ...from('bytes', ['bytes']),
    ['int(timestamp): int', (time: Date) => BigInt(Math.floor(time.getTime() / 1000))],
    ['int(uint): int', (value: { value: bigint }) => value.value],
    ['string(double): string', (value: number) => printFloat(value)],
    ['string(timestamp): string', printTime],
    ['string(duration): string', String],
    ['string(bytes): string', undefined, (bytes) => ({ cost: reading(bytes.most), size: bytes.most })],
    ['bytes(string): bytes', undefined, (text) => ({ cost: reading(text.most), size: text.most * 4 })],
    ['timestamp(timestamp): timestamp', (time: Date) => time],
    ['duration(duration): duration', (span: unknown) => span],
    ['dyn(A): dyn'],
    ['type(A): type'],
  ];
}

function valueOf(optional: Optional): unknown {
  if (!optional.hasValue()) throw new Failure('optional.none() dereference');
  return optional.value();
}

const present = (list: Optional[]) => list.filter((one) => one.hasValue()).map(valueOf);

function optionals(): Declaration[] {
  return [
    ['optional.of(A): optional<A>', (value: unknown) => Optional.of(value)],
    ['optional.none(): optional<A>', () => Optional.none()],
    [
      'optional.ofNonZeroValue(A): optional<A>',
      (value: unknown) => Optional.of(value && lengthOf(value) > 0 ? value : undefined),
    ],
    ['optional.unwrap(list<optional<A>>): list<A>', present],
    ['(list<optional<A>>) unwrapOpt(): list<A>', present],
    ['(optional<A>) hasValue(): bool'],
    ['(optional<A>) value(): A', valueOf],
    ['(optional<A>) or(optional<A>): optional<A>'],
    ['(optional<A>) orValue(A): A'],
    ['(list<A>) first(): optional<A>', (list: unknown[]) => Optional.of(list[0])],
    ['(list<A>) last(): optional<A>', (list: unknown[]) => Optional.of(list.at(-1))],
  ];
}

export const standard = (): Declaration[] => [
  ...operators(),
  ...conversions(),
  ...optionals(),
  ...['string', 'bytes', 'list<A>', 'map<K, V>'].flatMap((type): Declaration[] => [
    [`size(${type}): int`],
    [`(${type}) size(): int`],
  ]),
  ...CLOCK.map((part): Declaration => [`(duration) get${part}(): int`]),
  ...CALENDAR.flatMap((part): Declaration[] => [
    [`(timestamp) get${part}(): int`],
    [`(timestamp) get${part}(string): int`],
  ]),
];
