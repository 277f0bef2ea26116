// Resource quantities.
import { NANOS_PER_UNIT, parseQuantity } from '../../go/quantity.ts';
import { Failure, Opaque } from '../values.ts';
import { compare, comparisons, type Declaration, readsFirst } from './overload.ts';

const TYPE = 'kubernetes.Quantity';

type Quantity = Opaque<bigint>;

const ofNanos = (nanos: bigint): Quantity => new Opaque(TYPE, nanos, String(nanos));
const nanosIn = (amount: Quantity | bigint) => (typeof amount === 'bigint' ? amount * NANOS_PER_UNIT : amount.value);

function toQuantity(text: string): Quantity {
  const quantity = parseQuantity(text);
  if (typeof quantity === 'string') throw new Failure(quantity);
  return ofNanos(quantity.nanos);
}

const isInteger = ({ value }: Quantity) => BigInt.asIntN(64, value / NANOS_PER_UNIT) * NANOS_PER_UNIT === value;

function asInteger(quantity: Quantity): bigint {
  if (!isInteger(quantity)) throw new Failure('cannot convert value to integer');
  return quantity.value / NANOS_PER_UNIT;
}

export const quantities = (): Declaration[] => [
  [`quantity(string): ${TYPE}`, toQuantity, readsFirst],
  ['isQuantity(string): bool', (text: string) => typeof parseQuantity(text) !== 'string', readsFirst],
  [`sign(${TYPE}): int`, ({ value }: Quantity) => BigInt(compare(value, 0n))],
  [`(${TYPE}) isInteger(): bool`, isInteger],
  [`(${TYPE}) asInteger(): int`, asInteger],
  [`(${TYPE}) asApproximateFloat(): double`, ({ value }: Quantity) => Number(value) / Number(NANOS_PER_UNIT)],
  ...[TYPE, 'int'].flatMap((other): Declaration[] => [
    [`(${TYPE}) add(${other}): ${TYPE}`, (a: Quantity, b: Quantity | bigint) => ofNanos(a.value + nanosIn(b))],
    [`(${TYPE}) sub(${other}): ${TYPE}`, (a: Quantity, b: Quantity | bigint) => ofNanos(a.value - nanosIn(b))],
  ]),
  ...comparisons(TYPE, (a: Quantity, b: Quantity) => compare(a.value, b.value)),
];
