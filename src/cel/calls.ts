// Finds the overloads that a call's arguments fit, and with them its type and its cost.
import { own } from '../json/json.ts';
import { compilePattern } from '../go/pattern.ts';
import { parseGoDuration, stringFormat } from '../go/string-formats.ts';
import { overloadsOf } from './library/index.ts';
import type { Extent, Overload } from './library/overload.ts';
import { callText, type Scope, type Term, totalCost } from './term.ts';
import { type CelType, DYN, fits, paramOf, showType, sizeOf, substitute, UNBOUNDED } from './types.ts';

export interface FunctionCall {
  /** As the real server names it: `size`, `_+_`, `@in`. */
  readonly name: string;
  /** A method's receiver comes first. */
  readonly args: readonly Term[];
  readonly isMethod: boolean;
  readonly offset: number;
}

/** Types that compare at a fixed cost. */
const isOpaque = ({ name }: CelType) => /^(net\.|kubernetes\.(Quantity|Semver|NamedFormat))/.test(name);

function extentOf({ type, literal }: Term): Extent {
  const item = paramOf(type);
  const most = isOpaque(type) ? 1 : sizeOf(type);
  const holdsText = item.name === 'string' || item.name === 'bytes';
  return {
    most,
    least: literal === undefined ? 0 : most,
    item: holdsText ? (type.origin?.params?.[0]?.size ?? UNBOUNDED) : 0,
    literal,
  };
}

export function noOverload(scope: Scope, { name, args, isMethod, offset }: FunctionCall): Term {
  const types = args.map(({ type }) => showType(type));
  const applied = `${isMethod ? `${types.shift()}.` : ''}(${types.join(', ')})`;
  return scope.complain(offset, `found no matching overload for '${name}' applied to '${applied}'`);
}

function nativeText({ name, args, isMethod }: FunctionCall): string {
  const [first, ...rest] = args.map(({ text }) => text);
  if (isMethod) return `${first}.${name}(${rest.join(', ')})`;
  if (/^[a-z]/.test(name)) return `${name}(${first})`;
  const sign = name.replaceAll('_', '');
  if (rest.length === 0) return `(${sign}${first})`;
  // What is added up may be text or a list, and could otherwise double at no cost.
  return `${sign === '+' ? 'weigh' : ''}(${first} ${sign} ${rest[0]})`;
}

function resultOf({ params, result, isMethod }: Overload, call: FunctionCall): CelType | undefined {
  const bound = new Map<string, CelType>();
  if (isMethod !== call.isMethod || params.length !== call.args.length) return undefined;
  return call.args.every(({ type }, i) => fits(params[i] ?? DYN, type, bound)) ? substitute(result, bound) : undefined;
}

export function checkCall(scope: Scope, call: FunctionCall): Term {
  const { name, args, offset } = call;
  const overloads = overloadsOf(name);
  if (!overloads) return scope.complain(offset, `undeclared reference to '${name}' (in container '')`);
  const fitting = overloads.flatMap((overload) => {
    const type = resultOf(overload, call);
    return type ? [{ ...overload, type }] : [];
  });
  const [first] = fitting;
  if (!first) return noOverload(scope, call);

  const extents = args.map(extentOf) as [Extent, Extent, Extent];
  const estimates = fitting.map(({ estimate }) => estimate?.(...extents) ?? { cost: 1 });
  const sizes = estimates.flatMap(({ size }) => size ?? []);
  const type = fitting.every((other) => other.type.name === first.type.name) ? first.type : DYN;
  const texts = args.map(({ text }) => text);
  return {
    type: { ...type, size: sizes.length > 0 && type.name !== 'bool' ? Math.max(...sizes) : undefined },
    cost: totalCost(args) + Math.max(...estimates.map(({ cost }) => cost)),
    text: fitting.every(({ run }) => run) ? callText(name, texts) : nativeText(call),
  };
}

/** Some literal arguments are tried at once, so that a mistake in one refuses the rule. */
export function literalComplaint(name: string, literal: unknown): string | undefined {
  if (typeof literal !== 'string') return undefined;
  const tests: Record<string, () => boolean> = {
    matches: () => typeof compilePattern(literal) !== 'string',
    duration: () => parseGoDuration(literal) !== undefined,
    timestamp: () => stringFormat('date-time')?.(literal) === true,
  };
  return own(tests, name)?.() === false ? `invalid ${name} argument` : undefined;
}
