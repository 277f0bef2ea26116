// The macros that bind a variable: `all`, `exists`, `map` and their like.
import type { ASTNode } from '@marcbachmann/cel-js';
import { own } from '../json/json.ts';
import { noOverload } from './calls.ts';
import { mapFrom, mismatch } from './literals.ts';
import type { Frame } from './meter.ts';
import {
  asBool,
  type Evaluate,
  offsetOf,
  partOf,
  priced,
  type Scope,
  type Term,
  totalCost,
  verdictOf,
} from './term.ts';
import { BOOL, type CelType, DYN, INT, isOpen, listOf, mapOf, optionalOf, paramOf, showType, sizeOf } from './types.ts';
import { Failure, NO_OVERLOAD, Optional, typeNameOf } from './values.ts';

interface Macro {
  /** What the loop itself costs: once, and for each item. */
  readonly overhead: readonly [once: number, each: number];
  readonly yields: 'bool' | 'items' | 'list' | 'map' | 'entries';
  /** The verdict on one item that settles the result, and ends the loop. */
  readonly decisive?: boolean;
}

const ALL: Macro = { overhead: [1, 3], yields: 'bool', decisive: false };
const EXISTS: Macro = { overhead: [1, 4], yields: 'bool', decisive: true };
const ONE: Macro = { overhead: [2, 2], yields: 'bool' };
const LIST: Macro = { overhead: [11, 12], yields: 'list' };
const MAP: Macro = { overhead: [31, 3], yields: 'map' };
const ENTRIES: Macro = { overhead: [31, 2], yields: 'entries' };

/** By name and number of arguments, with how many of those are variables. */
const MACROS: Record<string, [Macro, variables: number]> = {
  'all/2': [ALL, 1],
  'all/3': [ALL, 2],
  'exists/2': [EXISTS, 1],
  'exists/3': [EXISTS, 2],
  'exists_one/2': [ONE, 1],
  'exists_one/3': [ONE, 2],
  'existsOne/3': [ONE, 2],
  'filter/2': [{ overhead: [11, 13], yields: 'items' }, 1],
  'map/2': [LIST, 1],
  'map/3': [LIST, 1],
  'transformList/3': [LIST, 2],
  'transformList/4': [LIST, 2],
  'transformMap/3': [MAP, 2],
  'transformMap/4': [MAP, 2],
  'transformMapEntry/3': [ENTRIES, 2],
  'transformMapEntry/4': [ENTRIES, 2],
};

const namesOf = (nodes: ASTNode[]) => nodes.flatMap((node) => (node.op === 'id' ? [node.args] : []));

function variableTypes(scope: Scope, range: CelType, count: number): CelType[] {
  const part = (index: number) => partOf(scope, range, paramOf(range, index), (from) => from.params?.[index]);
  if (range.name !== 'list') return [part(0), part(1)];
  return count === 1 ? [part(0)] : [INT, part(0)];
}

function resultType({ yields }: Macro, variable: CelType, last: CelType, size: number): CelType {
  if (yields === 'bool') return BOOL;
  if (yields === 'items' || yields === 'list') return listOf(yields === 'items' ? variable : last, size);
  return yields === 'map' ? mapOf(variable, last, size) : { ...last, size, origin: undefined };
}

function notIterable(value: unknown): Failure {
  const type = typeNameOf(value);
  const goType = `types.${type.charAt(0).toUpperCase()}${type.slice(1)}`;
  return new Failure(`got '${goType}', expected iterable type`, `a value of type ${type} has no items to go through`);
}

/** Puts each item, or each key and value, in the variables' slots and calls `round`, until that returns true. */
function eachRound(frame: Frame, range: unknown, [first = 0, second]: number[], round: () => boolean): void {
  if (!(range instanceof Map) && !Array.isArray(range)) throw notIterable(range);
  const isList = Array.isArray(range);
  for (const [key, value] of range.entries()) {
    if (second === undefined) frame.slots[first] = isList ? value : key;
    else [frame.slots[first], frame.slots[second]] = [isList ? BigInt(key) : key, value];
    if (round()) return;
  }
}

function quantify(range: Term, slots: number[], test: Evaluate, decisive: boolean): Evaluate {
  return (frame) => {
    let result = !decisive as boolean | Error;
    eachRound(frame, range.run(frame), slots, () => {
      const verdict = verdictOf(test, frame);
      if (verdict === decisive || result === !decisive) result = verdict;
      return verdict === decisive;
    });
    if (result instanceof Error) throw result;
    return result;
  };
}

function entriesOf(value: unknown): [unknown, unknown][] {
  if (value instanceof Map) return [...value];
  throw new Failure(NO_OVERLOAD, `transformMapEntry() needs maps, not a value of type ${typeNameOf(value)}`);
}

/** Gathers something from each item that passes the test, and makes the result of it. */
function gather(
  scope: Scope,
  { yields }: Macro,
  range: Term,
  slots: number[],
  test: Evaluate,
  last: Evaluate,
): Evaluate {
  const [first = 0] = slots;
  const keepsItem = yields === 'items' || yields === 'bool';
  return (frame) => {
    const pairs: [unknown, unknown][] = [];
    eachRound(frame, range.run(frame), slots, () => {
      const item = frame.slots[first];
      if (asBool(test(frame))) pairs.push([item, keepsItem ? item : last(frame)]);
      return false;
    });
    if (yields === 'bool') return pairs.length === 1;
    if (yields === 'items' || yields === 'list') return pairs.map(([, value]) => value);
    return mapFrom(scope, yields === 'map' ? pairs : pairs.flatMap(([, map]) => entriesOf(map)));
  };
}

/** An untyped loop may go through an optional list or map, which is empty if it is absent. */
function checkRange(scope: Scope, node: ASTNode): Term {
  const range = scope.check(node);
  const unwrap = (value: unknown) => (value instanceof Optional ? (value.value ?? []) : value);
  return scope.isTyped ? range : { ...range, run: (frame) => unwrap(range.run(frame)) };
}

function checkLoop(
  scope: Scope,
  macro: Macro,
  count: number,
  receiver: ASTNode,
  args: ASTNode[],
  offset: number,
): Term {
  const names = namesOf(args.slice(0, count));
  if (names.length < count)
    return scope.complain(args[names.length]?.start ?? offset, 'argument must be a simple name');
  const range = checkRange(scope, receiver);
  if (!isOpen(range.type) && range.type.name !== 'list' && range.type.name !== 'map') {
    const why = 'cannot be range of a comprehension (must be list, map, or dynamic)';
    scope.complain(offsetOf(scope.source, receiver), `expression of type '${showType(range.type)}' ${why}`);
  }
  const types = variableTypes(scope, range.type, count);
  const { inner, slots } = scope.bind(names, types);
  const bodies = args.slice(count).map((node) => inner.check(node));
  const hasTest = macro.yields === 'bool' || macro.yields === 'items' || bodies.length === 2;
  const [test = range, last = test] = bodies;
  if (hasTest && test.type.name !== 'bool' && !isOpen(test.type)) {
    if (macro.decisive !== undefined)
      return scope.complain(offsetOf(scope.source, args[count] ?? receiver), mismatch(BOOL, test.type));
    const result = { ...test, type: macro.yields === 'bool' ? INT : listOf(types[0] ?? DYN) };
    return noOverload(scope, { name: '_?_:_', args: [test, result, result], isMethod: false, offset });
  }
  const [[once, each], size] = [macro.overhead, sizeOf(range.type)];
  const round = priced(scope, each, hasTest ? test.run : () => true);
  return {
    type: resultType(macro, types[0] ?? DYN, last.type, size),
    cost: range.cost + once + size * (each + totalCost(bodies)),
    run:
      macro.decisive === undefined
        ? gather(scope, macro, range, slots, round, last.run)
        : quantify(range, slots, round, macro.decisive),
  };
}

/** Checks a body that has one more variable, and gives a way to evaluate it with that variable's value. */
function checkBody(scope: Scope, name: string, type: CelType, node: ASTNode) {
  const { inner, slots } = scope.bind([name], [type]);
  const [body, [slot = 0]] = [inner.check(node), slots];
  function runWith(frame: Frame, value: unknown): unknown {
    frame.slots[slot] = value;
    return body.run(frame);
  }
  return { type: body.type, cost: body.cost, runWith };
}

function checkOptionalMap(scope: Scope, receiver: ASTNode, name: string, node: ASTNode, isFlat: boolean): Term {
  const optional = scope.check(receiver);
  const body = checkBody(scope, name, paramOf(optional.type), node);
  return {
    type: isFlat ? body.type : optionalOf(body.type),
    cost: 2 * optional.cost + body.cost + (isFlat ? 12 : 13),
    run(frame) {
      const given = optional.run(frame);
      if (!(given instanceof Optional)) throw new Failure(`${NO_OVERLOAD}: hasValue(${typeNameOf(given)})`);
      if (given.value === undefined) return given;
      const result = body.runWith(frame, given.value);
      return isFlat ? result : new Optional(result);
    },
  };
}

/** `cel.bind(name, value, body)`, which the real server does not have. */
function checkBind(scope: Scope, name: string, valueNode: ASTNode, bodyNode: ASTNode): Term {
  const value = scope.check(valueNode);
  const { type, cost, runWith } = checkBody(scope, name, value.type, bodyNode);
  return { type, cost: value.cost + cost, run: (frame) => runWith(frame, value.run(frame)) };
}

/** `undefined` if the method is not a macro. */
export function checkMacro(
  scope: Scope,
  method: string,
  receiver: ASTNode,
  args: ASTNode[],
  offset: number,
): Term | undefined {
  const [variable, second, third] = args;
  if (variable?.op === 'id' && second) {
    if (/^opt(Flat)?Map$/.test(method) && args.length === 2)
      return checkOptionalMap(scope, receiver, variable.args, second, method === 'optFlatMap');
    if (!scope.isTyped && receiver.args === 'cel' && method === 'bind' && third && args.length === 3)
      return checkBind(scope, variable.args, second, third);
  }
  const found = own(MACROS, `${method}/${args.length}`);
  return found && checkLoop(scope, ...found, receiver, args, offset);
}
