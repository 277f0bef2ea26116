// Kubernetes' additions to CEL, such as `sum`, `replace` and `quantity`: the ones that the server runs for validation rules.
import { RE2JS } from 're2js';
import { overloadsOf } from '../../apiserver/custom/cel/library/index.ts';
import type { Extent } from '../../apiserver/custom/cel/library/overload.ts';
import { isOpen } from '../../apiserver/custom/cel/types.ts';
import { lengthOf, Opaque, typeNameOf } from '../../apiserver/custom/cel/values.ts';
import { StepError } from '../format/error.ts';
import { LIMITS } from '../limits.ts';
import { Boxed, weightOf } from './values.ts';

export const isInLibrary = (name: string) => !!overloadsOf(name)?.every(({ run }) => run);

function extentOf(value: unknown): Extent {
  const size = lengthOf(value);
  return { most: size, least: size, item: 0 };
}

/** The server's estimate goes by a pattern's length, but `a{1000}` is short and slow. */
function costOfSearch(name: string, [text, pattern]: readonly unknown[]): number {
  if (!['matches', 'find', 'findAll'].includes(name) || typeof pattern !== 'string') return 0;
  if (pattern.length > LIMITS.patternLength)
    throw new StepError(`a pattern may have ${LIMITS.patternLength} characters`);
  const searches = name === 'findAll' ? weightOf(text) : 1;
  return RE2JS.compile(pattern).programSize() * (10 + weightOf(text) * searches);
}

/** Pays before it calls, because a result can be far larger than its arguments. */
export function callLibrary(name: string, given: readonly unknown[], charge: (cost: number) => void): unknown {
  const args = given.map((value) => (value instanceof Boxed ? value.content : value));
  const overload = overloadsOf(name)?.find(
    ({ params }) =>
      params.length === args.length && params.every((type, i) => isOpen(type) || type.name === typeNameOf(args[i])),
  );
  if (!overload?.run) throw new StepError(`${name}() does not take (${args.map(typeNameOf).join(', ')})`);
  const { cost = 1, size = 0 } = overload.estimate?.(...(args.map(extentOf) as [Extent, Extent, Extent])) ?? {};
  charge(20 + Math.max(cost, size / 16) + costOfSearch(name, args));
  const result = overload.run(...(args as never[]));
  return result instanceof Opaque ? new Boxed(result, `${result.type} ${result.identity}`) : result;
}
