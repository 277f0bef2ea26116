// CEL as Kubernetes has it: cel-js parses and evaluates, and the types, costs and functions are the real server's.
import { ParseError } from '@marcbachmann/cel-js';
import { checkExpression, type Complaint } from './check.ts';
import { environment, evaluate, type Evaluation } from './evaluator.ts';
import type { CelType } from './types.ts';

export interface Program {
  readonly type: CelType;
  /** The most that one run can cost. */
  readonly cost: number;
  uses(variable: string): boolean;
  /** The variables are as `toValue` makes them. */
  run(variables: Record<string, unknown>): Evaluation;
}

function describe(source: string, { offset, message }: Complaint): string {
  const before = source.slice(0, offset).split('\n');
  const column = Array.from(before.at(-1) ?? '').length;
  const line = source.split('\n')[before.length - 1];
  return `ERROR: <input>:${before.length}:${column + 1}: ${message}\n | ${line}\n | ${'.'.repeat(column)}^`;
}

/** The program, or what is wrong with the source and where. */
export function compile(source: string, variables: ReadonlyMap<string, CelType>): Program | string {
  try {
    const { term, complaints, used } = checkExpression(source, environment().parse(source).ast, variables);
    const inOrder = complaints.sort((a, b) => a.offset - b.offset);
    if (inOrder.length > 0) return inOrder.map((complaint) => describe(source, complaint)).join('\n');
    const program = environment().parse(term.text);
    return {
      type: term.type,
      cost: term.cost,
      uses: (name) => used.has(name),
      run: (values) => evaluate(program, values),
    };
  } catch (error) {
    if (error instanceof RangeError) return describe(source, { offset: 0, message: 'max recursion depth exceeded' });
    if (!(error instanceof ParseError)) throw error;
    return describe(source, { offset: error.range?.start ?? 0, message: `Syntax error: ${error.summary}` });
  }
}
