// Compiles a scenario's expressions once, and evaluates them to JSON.
import { serialize } from '@marcbachmann/cel-js';
import { compile as compileIn, type Program } from '../../cel/compile.ts';
import { fromCel, toCel } from '../../cel/json.ts';
import { TooCostly } from '../../cel/meter.ts';
import { parse } from '../../cel/parse.ts';
import { Failure } from '../../cel/values.ts';
import type { Json } from '../../json/json.ts';
import { remembering } from '../../json/remember.ts';
import { printJson } from '../../json/text.ts';
import { StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { shorten } from '../../text/wording.ts';
import { SCENARIO_DIALECT, type Scope, type ScopeInputs } from './dialect.ts';

export { CLUSTER_FUNCTIONS, type Scope } from './dialect.ts';

const failure = (source: string, reason: string) => new StepError(`\`${shorten(source, 200).trim()}\`: ${reason}`);

/** Throws a `StepError` for a mistake that shows without running it. */
export const compile = remembering((source: string): Program => {
  if (source.length > LIMITS.expressionLength)
    throw failure(source, `it is over ${LIMITS.expressionLength} characters long`);
  const program = compileIn(source, SCENARIO_DIALECT);
  if (!Array.isArray(program)) return program;
  throw failure(source, program[0]?.message.replace(/^Syntax error: /, '') ?? '');
}, 5000);

function reasonOf(error: unknown): string {
  if (error instanceof TooCostly) return `it costs more than the limit of ${LIMITS.expressionCost} operations`;
  return error instanceof Failure ? error.explanation : (error as Error).message;
}

export function evaluate(source: string, scope: Scope): Json {
  const program = compile(source);
  const inputs: ScopeInputs = {
    scope,
    variable(name) {
      const value = scope.variable(name);
      return value instanceof Date ? value : toCel(value);
    },
  };
  try {
    return fromCel(program.run(inputs, scope.meter, LIMITS.expressionCost));
  } catch (error) {
    throw failure(source, reasonOf(error));
  }
}

export function holds(source: string, scope: Scope): boolean {
  const result = evaluate(source, scope);
  if (typeof result === 'boolean') return result;
  throw failure(source, `it must be true or false, but is ${printJson(result).slice(0, 80)}`);
}

/** The same text for two expressions that differ only in spaces, quotes and brackets. */
export const normalized = (source: string) => serialize(parse(source));

/** The left side of a comparison, which is what a person wants to see when the comparison fails. */
export function comparedPart(source: string): string | undefined {
  const tree = parse(source);
  const isComparison = ['==', '!=', '<', '<=', '>', '>='].includes(tree.op);
  if (!isComparison) return undefined;
  const [left] = tree.args as [typeof tree];
  // A node's range leaves out the brackets at its ends, so the operator marks the end.
  const part = source.slice(0, source.indexOf(tree.op, left.end)).trim();
  return part.split('(').length === part.split(')').length ? part : undefined;
}
