// What checking finds out about one part of an expression, and how it evaluates that part.
import type { ASTNode } from '@marcbachmann/cel-js';
import type { Library } from './library/index.ts';
import type { Overload } from './library/overload.ts';
import { type Frame, spend, TooCostly } from './meter.ts';
import { type CelType, DYN } from './types.ts';
import { Failure, NO_OVERLOAD, typeNameOf } from './values.ts';

export type Evaluate = (frame: Frame) => unknown;

export interface Term {
  readonly type: CelType;
  /** The most that evaluating it can cost, in the real server's units. */
  readonly cost: number;
  readonly run: Evaluate;
  readonly literal?: unknown;
}

export type Price = (overload: Overload, args: readonly unknown[]) => number;

/** What differs between the places where expressions are written. */
export interface Dialect {
  readonly library: Library;
  /**
   * The declared variables. Without them an expression is untyped: any name is a variable, types are looked at only as
   * it runs, a map's keys are text as in JSON, and each part costs the weight of its value instead of the server's price.
   */
  readonly variables?: ReadonlyMap<string, CelType>;
  /** What calls of a function cost, if anything. They pay beforehand: a result can be far larger than its arguments. */
  priceOf(name: string): Price | undefined;
}

/** A variable that a macro binds. */
export interface Local {
  readonly type: CelType;
  readonly slot: number;
}

export interface Scope {
  readonly source: string;
  readonly dialect: Dialect;
  readonly isTyped: boolean;
  /** The type of `self`. */
  readonly root: CelType;
  readonly locals: ReadonlyMap<string, Local>;
  /** `fields` are those that will be selected from the result, one from another. */
  check(node: ASTNode, fields?: readonly string[]): Term;
  /** A scope that has these variables too, and their slots. */
  bind(names: readonly string[], types: readonly CelType[]): { inner: Scope; slots: number[] };
  /** Notes that a variable from outside is read, and gives its slot. */
  input(name: string, fields: readonly string[]): number;
  /** Notes that a function is called, with its first argument. */
  noteCall(name: string, first: Term | undefined): void;
  /** Notes a mistake at an offset in the source, and gives a term that causes no further complaints. */
  complain(offset: number, message: string): Term;
}

/** Adds the real server's price for a step to evaluating it. */
export function priced({ isTyped }: Scope, price: number, run: Evaluate): Evaluate {
  if (!isTyped) return run;
  return (frame) => {
    spend(frame, price);
    return run(frame);
  };
}

export function asBool(value: unknown): boolean {
  if (typeof value === 'boolean') return value;
  throw new Failure(NO_OVERLOAD, `a condition must be true or false, but is of type ${typeNameOf(value)}`);
}

/** The verdict, or the error that stands for it: in `||`, `&&`, `all` and `exists`, a later verdict can outvote one. */
export function verdictOf(run: Evaluate, frame: Frame): boolean | Error {
  try {
    return asBool(run(frame));
  } catch (error) {
    if (error instanceof TooCostly || !(error instanceof Error)) throw error;
    return error;
  }
}

/**
 * The type of a field, an item or a key of `owner`, with the size that the real server would assume. It follows the
 * same step through the schema, and takes a step from anything that was computed to lead to `self`.
 */
export function partOf(
  { root }: Scope,
  owner: CelType,
  type: CelType,
  step: (from: CelType) => CelType | undefined,
): CelType {
  const origin = owner.origin ? (step(owner.origin) ?? DYN) : root;
  return { ...type, origin, size: origin.size };
}

export const totalCost = (terms: readonly Term[]) => terms.reduce((sum, { cost }) => sum + cost, 0);

/** Where the next sign stands, past spaces, comments and closing parentheses. */
function signAfter(source: string, offset: number): number {
  return offset + (/^(?:[\s)]|\/\/.*)*/.exec(source.slice(offset))?.[0].length ?? 0);
}

/** Where the real server points when it complains of a part as a whole. */
export function offsetOf(source: string, node: ASTNode): number {
  if (node.op === 'call') return source.indexOf('(', node.start);
  if (node.op === 'rcall') return source.indexOf('(', signAfter(source, node.args[1].end));
  if (node.op === 'list' || node.op === 'map' || node.op === 'value' || !Array.isArray(node.args)) return node.start;
  return signAfter(source, node.args[0].end);
}
