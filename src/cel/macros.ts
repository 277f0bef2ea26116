// The macros that bind a variable: `all`, `exists`, `map` and their like.
import type { ASTNode } from '@marcbachmann/cel-js';
import { own } from '../json/json.ts';
import { noOverload } from './calls.ts';
import { callText, offsetOf, partOf, type Scope, type Term, totalCost } from './term.ts';
import { BOOL, type CelType, DYN, INT, isOpen, listOf, mapOf, optionalOf, paramOf, showType, sizeOf } from './types.ts';

interface Macro {
  /** The evaluator's macro that does the looping. */
  readonly loop: string;
  /** It stops at the first item that decides the result. */
  readonly stopsEarly?: boolean;
  /** What the loop itself costs: once, and for each item. */
  readonly overhead: readonly [once: number, each: number];
  readonly yields: 'bool' | 'items' | 'list' | 'map' | 'entries';
}

const ALL: Macro = { loop: 'all', stopsEarly: true, overhead: [1, 3], yields: 'bool' };
const EXISTS: Macro = { loop: 'exists', stopsEarly: true, overhead: [1, 4], yields: 'bool' };
const ONE: Macro = { loop: 'exists_one', overhead: [2, 2], yields: 'bool' };
const LIST: Macro = { loop: 'map', overhead: [11, 12], yields: 'list' };
const MAP: Macro = { loop: 'map', overhead: [31, 3], yields: 'map' };
const ENTRIES: Macro = { loop: 'map', overhead: [31, 2], yields: 'entries' };

/** By name and number of arguments, with how many of those are variables. */
const MACROS: Record<string, [Macro, variables: number]> = {
  'all/2': [ALL, 1],
  'all/3': [ALL, 2],
  'exists/2': [EXISTS, 1],
  'exists/3': [EXISTS, 2],
  'exists_one/2': [ONE, 1],
  'exists_one/3': [ONE, 2],
  'existsOne/3': [ONE, 2],
  'filter/2': [{ loop: 'filter', overhead: [11, 13], yields: 'items' }, 1],
  'map/2': [LIST, 1],
  'map/3': [LIST, 1],
  'transformList/3': [LIST, 2],
  'transformList/4': [LIST, 2],
  'transformMap/3': [MAP, 2],
  'transformMap/4': [MAP, 2],
  'transformMapEntry/3': [ENTRIES, 2],
  'transformMapEntry/4': [ENTRIES, 2],
};

/** The evaluator cannot reserve a name, so the loop's own variable has one that people would not write. */
const PAIR = '__pair__';

const namesOf = (nodes: ASTNode[]) => nodes.flatMap((node) => (node.op === 'id' ? [node.args] : []));

function variableTypes(scope: Scope, range: CelType, count: number): CelType[] {
  const part = (index: number) => partOf(scope, range, paramOf(range, index), (from) => from.params?.[index]);
  if (range.name !== 'list') return [part(0), part(1)];
  return count === 1 ? [part(0)] : [INT, part(0)];
}

function loopText({ loop, yields, overhead }: Macro, range: Term, [first, second]: string[], bodies: Term[]): string {
  const texts = bodies.map(({ text }, i) =>
    yields === 'map' && i === bodies.length - 1 ? `[${first}, ${text}]` : text,
  );
  const steps = texts.map((text) => {
    const bound = second ? `cel.bind(${first}, ${PAIR}[0], cel.bind(${second}, ${PAIR}[1], ${text}))` : text;
    return `(spend(${overhead[1] + 2}) ? dyn(${bound}) : dyn(null))`;
  });
  const text = `${second ? 'pairsOf' : 'rangeOf'}(${range.text}).${loop}(${second ? PAIR : first}, ${steps.join(', ')})`;
  return yields === 'map' ? `mapFrom(${text})` : yields === 'entries' ? `mapFromAll(${text})` : text;
}

function resultType({ yields }: Macro, variable: CelType, last: CelType, size: number): CelType {
  if (yields === 'items' || yields === 'list') return listOf(yields === 'items' ? variable : last, size);
  return yields === 'bool'
    ? BOOL
    : yields === 'map'
      ? mapOf(variable, last, size)
      : { ...last, size, origin: undefined };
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
  const range = scope.check(receiver);
  if (!isOpen(range.type) && range.type.name !== 'list' && range.type.name !== 'map') {
    const why = 'cannot be range of a comprehension (must be list, map, or dynamic)';
    scope.complain(offsetOf(scope.source, receiver), `expression of type '${showType(range.type)}' ${why}`);
  }
  const types = variableTypes(scope, range.type, count);
  const variables = new Map([...scope.variables, ...names.map((name, i) => [name, types[i] ?? DYN] as const)]);
  const bodies = args.slice(count).map((node) => scope.check(node, variables));
  const isTest = macro.yields === 'bool' || macro.yields === 'items' || bodies.length === 2;
  const [test = range] = bodies;
  if (isTest && test.type.name !== 'bool' && !isOpen(test.type)) {
    if (macro.stopsEarly)
      return scope.complain(
        offsetOf(scope.source, args[count] ?? receiver),
        `expected type 'bool' but found '${showType(test.type)}'`,
      );
    const result = { ...test, type: macro.yields === 'bool' ? INT : listOf(types[0] ?? DYN) };
    return noOverload(scope, { name: '_?_:_', args: [test, result, result], isMethod: false, offset });
  }
  const [[once, each], size] = [macro.overhead, sizeOf(range.type)];
  return {
    type: resultType(macro, types[0] ?? DYN, bodies.at(-1)?.type ?? DYN, size),
    cost: range.cost + once + size * (each + totalCost(bodies)),
    text: loopText(macro, range, names, bodies),
  };
}

function checkOptionalMap(scope: Scope, receiver: ASTNode, name: string, body: ASTNode, isFlat: boolean): Term {
  const optional = scope.check(receiver);
  const mapped = scope.check(body, new Map([...scope.variables, [name, paramOf(optional.type)]]));
  const present = callText('unwrapOpt', [`[${optional.text}]`]);
  const results = `${present}.map(${name}, ${mapped.text})`;
  return {
    type: isFlat ? mapped.type : optionalOf(mapped.type),
    cost: 2 * optional.cost + mapped.cost + (isFlat ? 12 : 13),
    text: callText('first', [isFlat ? callText('unwrapOpt', [results]) : results]),
  };
}

/** `undefined` if the method is not a macro. */
export function checkMacro(
  scope: Scope,
  method: string,
  receiver: ASTNode,
  args: ASTNode[],
  offset: number,
): Term | undefined {
  const [variable, body] = args;
  if (/^opt(Flat)?Map$/.test(method) && variable?.op === 'id' && body && args.length === 2) {
    return checkOptionalMap(scope, receiver, variable.args, body, method === 'optFlatMap');
  }
  const found = own(MACROS, `${method}/${args.length}`);
  return found && checkLoop(scope, ...found, receiver, args, offset);
}
