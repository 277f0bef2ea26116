// Kubernetes' additions to CEL, such as `sum`, `replace` and `quantity`: the ones that the server runs for validation rules.
import { RE2JS } from 're2js';
import { estimateFor, overloadFor, overloadsOf } from '../../cel/library/index.ts';
import { Opaque, typeNameOf } from '../../cel/values.ts';
import { StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { Boxed, weightOf } from './values.ts';

export const isInLibrary = (name: string) => !!overloadsOf(name)?.every(({ run }) => run);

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
  const overload = overloadFor(name, args);
  if (!overload?.run) throw new StepError(`${name}() does not take (${args.map(typeNameOf).join(', ')})`);
  const { cost, size } = estimateFor(overload, args);
  charge(20 + Math.max(cost, size / 16) + costOfSearch(name, args));
  const result = overload.run(...(args as never[]));
  return result instanceof Opaque ? new Boxed(result, `${result.type} ${result.identity}`) : result;
}
