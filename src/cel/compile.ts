// CEL, for validation rules, admission policies and scenarios. `compile` is the way in:
//
// - `parse.ts` makes a syntax tree.
// - `check.ts` walks it once, with `access.ts`, `calls.ts`, `literals.ts` and `macros.ts`. Each part gets a type, a
//   worst-case cost and a closure that evaluates it.
// - `library` declares every function and operator, and `meter.ts` stops an evaluation that costs too much.
import { type ASTNode, ParseError } from '@marcbachmann/cel-js';
import { checkNode } from './check.ts';
import { type Inputs, type Meter, spend, weightOf } from './meter.ts';
import { parse } from './parse.ts';
import type { Dialect, Local, Scope, Term } from './term.ts';
import { BROKEN, type CelType, DYN } from './types.ts';

/** A variable that an expression reads, then the fields that it selects from it: `['cm', 'data', 'count']`. */
export type Reference = readonly [variable: string, ...fields: string[]];

export interface Complaint {
  readonly offset: number;
  readonly message: string;
}

export interface Program {
  readonly type: CelType;
  /** The most that one run can cost. */
  readonly cost: number;
  readonly references: readonly Reference[];
  /** Each call of a global function, with its first argument where that is a literal string. */
  readonly calls: readonly { readonly name: string; readonly literal?: string }[];
  /** Throws a `Failure`, or `TooCostly` once it has added more than `allowance` to the meter. */
  run(inputs: Inputs, meter: Meter, allowance: number): unknown;
}

/** Nothing is known of an untyped part before it runs. It pays for its value, unless only a part of that is wanted. */
function untyped({ run, literal }: Term, isWhole: boolean): Term {
  const weighed: Term['run'] = (frame) => {
    const value = run(frame);
    spend(frame, weightOf(value));
    return value;
  };
  return { type: DYN, cost: 0, literal, run: isWhole ? weighed : run };
}

function checkTree(source: string, tree: ASTNode, dialect: Dialect): Program | Complaint[] {
  const complaints: Complaint[] = [];
  const references: Reference[] = [];
  const calls: Program['calls'][number][] = [];
  const inputSlots = new Map<string, number>();
  let slotCount = 0;

  const scopeOf = (locals: ReadonlyMap<string, Local>): Scope => ({
    source,
    dialect,
    isTyped: dialect.variables !== undefined,
    root: dialect.variables?.get('self') ?? DYN,
    locals,
    check(node, fields) {
      const term = checkNode(this, node, fields ?? []);
      return this.isTyped ? term : untyped(term, !fields);
    },
    bind(names, types) {
      const added = names.map((name, index) => [name, { type: types[index] ?? DYN, slot: slotCount++ }] as const);
      return { inner: scopeOf(new Map([...locals, ...added])), slots: added.map(([, { slot }]) => slot) };
    },
    input(name, fields) {
      references.push([name, ...fields]);
      const slot = inputSlots.get(name) ?? slotCount++;
      inputSlots.set(name, slot);
      return slot;
    },
    noteCall(name, first) {
      calls.push({ name, literal: typeof first?.literal === 'string' ? first.literal : undefined });
    },
    complain(offset, message) {
      complaints.push({ offset, message });
      return { type: BROKEN, cost: 0, run: () => null };
    },
  });

  const { type, cost, run } = scopeOf(new Map()).check(tree);
  if (complaints.length > 0) return complaints.sort((a, b) => a.offset - b.offset);
  return {
    type,
    cost,
    references,
    calls,
    run: (inputs, meter, allowance) => run({ inputs, meter, limit: meter.spent + allowance, slots: [] }),
  };
}

/** The program, or what is wrong with the source and where. */
export function compile(source: string, dialect: Dialect): Program | Complaint[] {
  try {
    return checkTree(source, parse(source), dialect);
  } catch (error) {
    if (error instanceof RangeError) return [{ offset: 0, message: 'max recursion depth exceeded' }];
    if (!(error instanceof ParseError)) throw error;
    return [{ offset: error.range?.start ?? 0, message: `Syntax error: ${error.summary}` }];
  }
}
