// Values that may be absent.
import { Failure, lengthOf, Optional } from '../values.ts';
import type { Declaration } from './overload.ts';

function valueOf({ value }: Optional): unknown {
  if (value === undefined) throw new Failure('optional.none() dereference');
  return value;
}

const present = (list: unknown[]) =>
  list.flatMap((one) => (one instanceof Optional && one.value !== undefined ? [one.value] : []));

export const optionals = (): Declaration[] => [
  ['optional.of(A): optional<A>', (value: unknown) => new Optional(value)],
  ['optional.none(): optional<A>', () => new Optional()],
  [
    'optional.ofNonZeroValue(A): optional<A>',
    (value: unknown) => new Optional(value && lengthOf(value) > 0 ? value : undefined),
  ],
  ['optional.unwrap(list<optional<A>>): list<A>', present],
  ['(list<optional<A>>) unwrapOpt(): list<A>', present],
  ['(optional<A>) hasValue(): bool', ({ value }: Optional) => value !== undefined],
  ['(optional<A>) value(): A', valueOf],
  // These two are reached only when the receiver is empty: see `shortCircuit` in calls.ts.
  ['(optional<A>) or(optional<A>): optional<A>', (_: Optional, other: Optional) => other],
  ['(optional<A>) orValue(A): A', (_: Optional, other: unknown) => other],
  ['(list<A>) first(): optional<A>', (list: unknown[]) => new Optional(list[0])],
  ['(list<A>) last(): optional<A>', (list: unknown[]) => new Optional(list.at(-1))],
];
