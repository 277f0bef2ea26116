// Expressions as the real server compiles and runs them: typed, at its prices, and with its words for mistakes.
import { compile, type Complaint, type Program } from './compile.ts';
import { estimateFor, kubernetesLibrary, type Library } from './library/index.ts';
import { reading } from './library/overload.ts';
import { type Inputs, TooCostly } from './meter.ts';
import type { Price } from './term.ts';
import type { CelType } from './types.ts';
import { Failure } from './values.ts';

/** The real server's limit for one evaluation. */
const COST_LIMIT = 1_000_000;

export const TOO_COSTLY = new TooCostly().message;

export type Evaluation = { readonly cost: number } & ({ readonly value: unknown } | { readonly error: string });

/** A result is paid for too, or a list could double again and again at no cost. */
const price: Price = (overload, args) => {
  if (!overload.estimate) return 1;
  const { cost, size } = estimateFor(overload, args);
  return Math.max(cost, reading(size));
};

function describe(source: string, { offset, message }: Complaint): string {
  const before = source.slice(0, offset).split('\n');
  const column = Array.from(before.at(-1) ?? '').length;
  const line = source.split('\n')[before.length - 1];
  return `ERROR: <input>:${before.length}:${column + 1}: ${message}\n | ${line}\n | ${'.'.repeat(column)}^`;
}

/** The program, or what is wrong with the source and where. */
export function compileTyped(
  source: string,
  variables: ReadonlyMap<string, CelType>,
  library: Library = kubernetesLibrary,
): Program | string {
  const program = compile(source, { library, variables, priceOf: () => price });
  return Array.isArray(program) ? program.map((complaint) => describe(source, complaint)).join('\n') : program;
}

export function evaluateTyped(program: Program, inputs: Inputs): Evaluation {
  const meter = { spent: 0 };
  try {
    const value = program.run(inputs, meter, COST_LIMIT);
    return { value, cost: meter.spent };
  } catch (error) {
    if (error instanceof Failure || error instanceof TooCostly) return { error: error.message, cost: meter.spent };
    throw error;
  }
}
