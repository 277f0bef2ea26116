// CEL, with a cost limit and the functions that let a check look at the cluster.
import { type ASTNode, Environment, type ParseResult } from '@marcbachmann/cel-js';
import type { KubeObject } from '../../apiserver/index.ts';
import type { Json } from '../../json/json.ts';
import { StepError } from '../../text/error.ts';
import { LIMITS } from '../../text/limits.ts';
import { shorten } from '../../text/wording.ts';
import { instrument, type Instrumented } from './instrument.ts';
import { callLibrary } from './library.ts';
import { Boxed, fromCel, toCel, weightOf } from './values.ts';

/** Adds up the work done for a run or a search. */
export interface Meter {
  spent: number;
}

export interface Scope {
  readonly meter: Meter;
  /** JSON or a `Date`; undefined for a variable that has no value yet. */
  variable(name: string): unknown;
  object(target: string, namespace?: string): KubeObject | undefined;
  objects(target: string, namespace?: string): KubeObject[];
}

export const CLUSTER_FUNCTIONS = ['object', 'objects', 'exists'];

const MAX_COMPILED = 5000;
/** Looking up a time zone takes as long as this many operations. */
const TIME_ZONE_COST = 1000;

/** The library passes no context to functions. Evaluation is synchronous, so there is only ever one. */
let active: { readonly scope: Scope; readonly limit: number };

function charge(cost: number): void {
  active.scope.meter.spent += cost;
  if (active.scope.meter.spent > active.limit)
    throw new StepError(`it costs more than the limit of ${LIMITS.expressionCost} operations`);
}

function createEnvironment(): Environment {
  const environment = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
    limits: { maxDepth: 1000 },
  })
    .registerType('Boxed', Boxed)
    .registerOperator('Boxed == Boxed', (a: Boxed, b: Boxed) => a.identity === b.identity)
    .registerFunction('metered(dyn): dyn', (value: unknown) => (charge(weightOf(value)), value))
    .registerFunction('timeZone(dyn): dyn', (name: unknown) => (charge(TIME_ZONE_COST), name))
    .registerFunction('library(string, dyn): dyn', (name: string, args: unknown[]) => callLibrary(name, args, charge))
    .registerFunction('int(google.protobuf.Timestamp): int', (time: Date) => BigInt(Math.floor(time.getTime() / 1000)))
    .registerFunction('string(google.protobuf.Duration): string', (span: object) => fromCel(span))
    .registerFunction('string(google.protobuf.Timestamp): string', (time: Date) =>
      time.toISOString().replace('.000', ''),
    );
  type Place = [target: string, namespace?: string];
  for (const parameters of ['string', 'string, string']) {
    environment
      .registerFunction(`object(${parameters}): dyn`, (...place: Place) => toCel(active.scope.object(...place) ?? null))
      .registerFunction(`objects(${parameters}): dyn`, (...place: Place) => toCel(active.scope.objects(...place)))
      .registerFunction(`exists(${parameters}): bool`, (...place: Place) => !!active.scope.object(...place));
  }
  return environment;
}

export interface Expression extends Instrumented {
  readonly run: ParseResult;
}

let environment: Environment | undefined;
const compiled = new Map<string, Expression>();

function failure(source: string, error: unknown): StepError {
  const { summary, message } = error as Error & { summary?: string };
  return new StepError(`\`${shorten(source, 200).trim()}\`: ${summary ?? message}`);
}

/** Throws a `StepError` for a mistake that shows without running it. */
export function compile(source: string): Expression {
  let expression = compiled.get(source);
  if (expression) return expression;
  environment ??= createEnvironment();
  try {
    if (source.length > LIMITS.expressionLength)
      throw new Error(`it is over ${LIMITS.expressionLength} characters long`);
    const instrumented = instrument(environment.parse(source).ast);
    expression = { ...instrumented, run: environment.parse(instrumented.text) };
    const { error } = expression.run.check();
    if (error) throw error;
  } catch (error) {
    throw failure(source, error);
  }
  if (compiled.size >= MAX_COMPILED) compiled.clear();
  compiled.set(source, expression);
  return expression;
}

export function evaluate(source: string, scope: Scope): Json {
  const { run, references } = compile(source);
  const variables = new Map<string, unknown>();
  for (const [name] of references) {
    const value = scope.variable(name);
    if (value !== undefined) variables.set(name, value instanceof Date ? value : toCel(value));
  }
  active = { scope, limit: scope.meter.spent + LIMITS.expressionCost };
  try {
    return fromCel(run(variables));
  } catch (error) {
    throw failure(source, error);
  }
}

export function holds(source: string, scope: Scope): boolean {
  const result = evaluate(source, scope);
  if (typeof result === 'boolean') return result;
  throw failure(source, new Error(`it must be true or false, but is ${JSON.stringify(result).slice(0, 80)}`));
}

/** The left side of a comparison, which is what a person wants to see when the comparison fails. */
export function comparedPart(source: string): string | undefined {
  const { ast } = (environment ??= createEnvironment()).parse(source);
  const isComparison = ['==', '!=', '<', '<=', '>', '>='].includes(ast.op);
  if (!isComparison) return undefined;
  const [left] = ast.args as [ASTNode, ASTNode];
  // A node's range leaves out the brackets at its ends, so the operator marks the end.
  const part = source.slice(0, source.indexOf(ast.op, left.end)).trim();
  return part.split('(').length === part.split(')').length ? part : undefined;
}
