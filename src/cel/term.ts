// What checking finds out about one part of an expression.
import type { ASTNode } from '@marcbachmann/cel-js';
import { type CelType, DYN } from './types.ts';

export interface Term {
  readonly type: CelType;
  /** The most that evaluating it can cost, in the real server's units. */
  readonly cost: number;
  /** The same part, written for the evaluator: Kubernetes's functions go through `call`, and loops pay as they go. */
  readonly text: string;
  readonly literal?: unknown;
}

export interface Scope {
  readonly source: string;
  /** The type of `self`. */
  readonly root: CelType;
  readonly variables: ReadonlyMap<string, CelType>;
  check(node: ASTNode, variables?: ReadonlyMap<string, CelType>): Term;
  /** Notes a mistake at an offset in the source, and gives a term that causes no further complaints. */
  complain(offset: number, message: string): Term;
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

export const callText = (name: string, args: readonly string[]) =>
  `call(${JSON.stringify(name)}, [${args.join(', ')}])`;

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
