// Runs checked expressions in cel-js, with Kubernetes's functions and a limit on what one run may cost.
import { Environment, EvaluationError, Optional } from '@marcbachmann/cel-js';
import { estimateFor, overloadFor } from './library/index.ts';
import { reading } from './library/overload.ts';
import { Failure, hiddenKeys, lengthOf, NO_OVERLOAD, Opaque } from './values.ts';

/** The real server's limit for one evaluation. */
const COST_LIMIT = 1_000_000;

export const TOO_COSTLY = 'operation cancelled: actual cost limit exceeded';

export type Evaluation = { readonly cost: number } & ({ readonly value: unknown } | { readonly error: string });

/** Evaluation is synchronous and never nested, so one meter serves. */
let spent = 0;

function spend(cost: number): true {
  spent += cost;
  if (spent > COST_LIMIT) throw new Failure(TOO_COSTLY);
  return true;
}

function call(name: string, args: unknown[]): unknown {
  const overload = overloadFor(name, args);
  if (!overload) throw new Failure(NO_OVERLOAD);
  const { cost, size } = estimateFor(overload, args);
  spend(Math.max(cost, reading(size)));
  return overload.run?.(...(args as never[]));
}

function rangeOf(range: unknown): unknown[] {
  spend(1);
  if (range instanceof Map) return [...range.keys()];
  if (Array.isArray(range)) return range;
  throw new Failure(NO_OVERLOAD);
}

function holds(owner: unknown, key: string): boolean {
  if (owner instanceof Optional) return owner.hasValue() && holds(owner.value(), key);
  return owner instanceof Map && owner.has(key);
}

/** The owner with one property under the identifier that stands for it. Without a schema, it has no such identifiers. */
function escaping(owner: unknown, key: string, identifier: string): unknown {
  if (owner instanceof Optional)
    return owner.hasValue() ? Optional.of(escaping(owner.value(), key, identifier)) : owner;
  if (!(owner instanceof Map) || !hiddenKeys.has(owner)) return owner;
  return new Map(owner.has(key) ? [[identifier, owner.get(key)]] : []);
}

const HELPERS: Record<string, (...args: never[]) => unknown> = {
  'call(string, dyn): dyn': call,
  'spend(int): bool': (cost: bigint) => spend(Number(cost)),
  'weigh(dyn): dyn': (value: unknown) => spend(reading(lengthOf(value))) && value,
  'holds(dyn, string): bool': holds,
  'escaping(dyn, string, string): dyn': escaping,
  'rangeOf(dyn): dyn': rangeOf,
  'pairsOf(dyn): dyn': (range: unknown) =>
    rangeOf(range).map((item, i) => (range instanceof Map ? [item, range.get(item)] : [BigInt(i), item])),
  'mapFrom(dyn): dyn': (pairs: [unknown, unknown][]) => new Map(pairs),
  'mapFromAll(dyn): dyn': (maps: Map<unknown, unknown>[]) => new Map(maps.flatMap((map) => [...map])),
};

let shared: Environment | undefined;

function createEnvironment(): Environment {
  const created = new Environment({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    enableOptionalTypes: true,
    limits: { maxDepth: 1000, maxListElements: 100_000, maxMapEntries: 100_000 },
  }).registerType('Opaque', Opaque);
  for (const [signature, handler] of Object.entries(HELPERS))
    created.registerFunction({ signature, handler, async: false });
  return created;
}

export const environment = () => (shared ??= createEnvironment());

function wording(error: unknown): string {
  if (error instanceof Failure) return error.message;
  if (!(error instanceof EvaluationError)) throw error;
  const { code, summary } = error;
  if (code === 'index_out_of_bounds') return `index out of bounds: ${/-?\d+/.exec(summary)?.[0]}`;
  if (/overload|operand|condition_type/.test(code)) return NO_OVERLOAD;
  if (code === 'modulo_by_zero') return 'modulus by zero';
  if (code === 'numeric_overflow') return 'integer overflow';
  const target = /^(\w+)_conversion_error$/.exec(code)?.[1];
  return target ? `type conversion error from 'string' to '${target}'` : summary.replace(/^No such key/, 'no such key');
}

export function evaluate(program: (variables: object) => unknown, variables: Record<string, unknown>): Evaluation {
  spent = 0;
  try {
    const value = program(variables);
    // `||` and `exists` swallow errors, and so would hide that the limit was reached.
    spend(1);
    return { value, cost: spent };
  } catch (error) {
    return { error: spent > COST_LIMIT ? TOO_COSTLY : wording(error), cost: spent };
  }
}
