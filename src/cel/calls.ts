// Finds the overloads that a call's arguments fit, and with them its type, its cost and its evaluation.
import { own } from '../json/json.ts';
import { compilePattern } from '../go/pattern.ts';
import { parseGoDuration, stringFormat } from '../go/string-formats.ts';
import type { Extent, Overload } from './library/overload.ts';
import { spend } from './meter.ts';
import { type Evaluate, type Scope, type Term, totalCost } from './term.ts';
import { type CelType, DYN, fits, paramOf, showType, sizeOf, substitute, UNBOUNDED } from './types.ts';
import { Failure, NO_OVERLOAD, Optional, typeNameOf } from './values.ts';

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

const SIGNS = /^(?:_(.+)_|@(in))$/;
/** For these, the real server never says which function it was. */
const UNNAMED = /^(!_|-_|@in|contains|startsWith|endsWith|matches)$/;

function unfit(name: string, overloads: readonly Overload[], args: readonly unknown[]): Failure {
  const types = args.map(typeNameOf);
  const sign = SIGNS.exec(name)?.slice(1).join('');
  const explanation = sign
    ? `${NO_OVERLOAD}: ${types.join(` ${sign} `)}`
    : `${name.replace(/_$/, '')}() does not take (${types.join(', ')})`;
  if (UNNAMED.test(name)) return new Failure(NO_OVERLOAD, explanation);
  if (!sign && name !== 'size') return new Failure(`${NO_OVERLOAD}: ${name}(${types.join(', ')})`, explanation);
  const knowsFirst = overloads.some(({ takes }) => takes[0] === types[0]);
  return new Failure(knowsFirst ? NO_OVERLOAD : `${NO_OVERLOAD}: ${name}`, explanation);
}

function takesAll({ takes }: Overload, args: readonly unknown[]): boolean {
  for (let index = 0; index < takes.length; index++) {
    if (takes[index] !== undefined && takes[index] !== typeNameOf(args[index])) return false;
  }
  return true;
}

/** `or` and `orValue` evaluate their argument only if the receiver is empty. */
function shortCircuit({ name, args: [receiver, other] }: FunctionCall): Evaluate | undefined {
  if ((name !== 'or' && name !== 'orValue') || !receiver || !other) return undefined;
  return (frame) => {
    const given = receiver.run(frame);
    if (!(given instanceof Optional)) return given;
    if (given.value === undefined) return other.run(frame);
    return name === 'or' ? given : given.value;
  };
}

/** Picks among the overloads by the values that the arguments turn out to have. */
function dispatch({ dialect }: Scope, { name, args }: FunctionCall, overloads: readonly Overload[]): Evaluate {
  const price = dialect.priceOf(name);
  return (frame) => {
    const values = args.map((arg) => arg.run(frame));
    const overload = overloads.find((one) => takesAll(one, values));
    if (!overload) throw unfit(name, dialect.library(name) ?? [], values);
    if (price) spend(frame, price(overload, values));
    return overload.run.apply(frame.inputs, values as never[]);
  };
}

/** An untyped call may be written as a function or as a method, and is wrong only once it runs. */
function checkUntypedCall(scope: Scope, call: FunctionCall): Term {
  const overloads = scope.dialect.library(call.name)?.filter(({ params }) => params.length === call.args.length);
  if (!overloads) return scope.complain(call.offset, `there is no function ${call.name}()`);
  return { type: DYN, cost: 0, run: shortCircuit(call) ?? dispatch(scope, call, overloads) };
}

function resultOf({ params, result, isMethod }: Overload, call: FunctionCall): CelType | undefined {
  const bound = new Map<string, CelType>();
  if (isMethod !== call.isMethod || params.length !== call.args.length) return undefined;
  return call.args.every(({ type }, i) => fits(params[i] ?? DYN, type, bound)) ? substitute(result, bound) : undefined;
}

export function checkCall(scope: Scope, call: FunctionCall): Term {
  if (!scope.isTyped) return checkUntypedCall(scope, call);
  const { name, args, offset } = call;
  const overloads = scope.dialect.library(name);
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
  return {
    type: { ...type, size: sizes.length > 0 && type.name !== 'bool' ? Math.max(...sizes) : undefined },
    cost: totalCost(args) + Math.max(...estimates.map(({ cost }) => cost)),
    run: shortCircuit(call) ?? dispatch(scope, call, fitting),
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
