// Values that are written out: scalars, lists and maps.
import type { ASTNode } from '@marcbachmann/cel-js';
import { isMarkedOptional } from './parse.ts';
import { offsetOf, priced, type Scope, type Term, totalCost } from './term.ts';
import { BROKEN, type CelType, DYN, isOpen, join, listOf, mapOf, optionalOf, paramOf, showType } from './types.ts';
import { asKey, lengthOf, Optional, typeNameOf } from './values.ts';

const [LIST_COST, MAP_COST] = [10, 30];

export const mismatch = (expected: CelType, found: CelType) =>
  `expected type '${showType(expected)}' but found '${showType(found)}'`;

export function checkLiteral(literal: unknown): Term {
  const size = typeof literal === 'string' ? Array.from(literal).length : lengthOf(literal);
  return { type: { name: typeNameOf(literal), size }, cost: 0, run: () => literal, literal };
}

/** A part that is marked with `?` gives the content of an optional, or `undefined` so as to be left out. */
function checkPart(scope: Scope, node: ASTNode, marked: ASTNode | undefined): Term {
  const term = scope.check(node);
  if (!marked || !isMarkedOptional(scope.source, marked)) return term;
  if (term.type.name !== 'optional_type' && !isOpen(term.type))
    return scope.complain(offsetOf(scope.source, node), mismatch(optionalOf(term.type), term.type));
  return {
    type: paramOf(term.type),
    cost: term.cost,
    run(frame) {
      const value = term.run(frame);
      return value instanceof Optional ? value.value : value;
    },
  };
}

/** The parts of a list or a map must be of one type, except in the arguments of `format`. */
function commonType(scope: Scope, nodes: readonly ASTNode[], terms: readonly Term[], mayMix = false): CelType {
  const first = terms[0]?.type ?? { name: 'E' };
  const differs = ({ type }: Term) => type !== BROKEN && showType(type) !== showType(first);
  const stray = mayMix || first === BROKEN ? -1 : terms.findIndex(differs);
  const node = nodes[stray];
  if (node) scope.complain(offsetOf(scope.source, node), mismatch(first, terms[stray]?.type ?? DYN));
  return terms.reduce((common, { type }) => join(common, type) ?? DYN, first);
}

/** The real server builds a list or a map of constants once, when it compiles. */
const priceOf = (parts: readonly Term[], price: number) =>
  parts.every(({ literal }) => literal !== undefined) ? 0 : price;

export function checkList(scope: Scope, nodes: ASTNode[], mayMix?: boolean): Term {
  const items = nodes.map((node) => checkPart(scope, node, node));
  return {
    type: listOf(commonType(scope, nodes, items, mayMix), items.length),
    cost: totalCost(items) + LIST_COST,
    run: priced(scope, priceOf(items, LIST_COST), (frame) =>
      items.map((item) => item.run(frame)).filter((item) => item !== undefined),
    ),
  };
}

/** An untyped map has the keys, and the order, that a JSON object would. */
export function mapFrom({ isTyped }: Scope, entries: (readonly [unknown, unknown])[]): Map<unknown, unknown> {
  return new Map(
    isTyped ? entries.map(([key, value]) => [asKey(key), value]) : Object.entries(Object.fromEntries(entries)),
  );
}

export function checkMap(scope: Scope, entries: (readonly [ASTNode, ASTNode])[]): Term {
  const [keyNodes, valueNodes] = [entries.map(([key]) => key), entries.map(([, value]) => value)];
  const keys = keyNodes.map((node) => scope.check(node));
  const values = entries.map(([key, value]) => checkPart(scope, value, key));
  const parts = [...keys, ...values];
  return {
    type: mapOf(commonType(scope, keyNodes, keys), commonType(scope, valueNodes, values), entries.length),
    cost: totalCost(parts) + MAP_COST,
    run: priced(scope, priceOf(parts, MAP_COST), (frame) => {
      const pairs = keys.map((key, index) => [key.run(frame), values[index]?.run(frame)] as const);
      const present = pairs.filter(([, value]) => value !== undefined);
      return mapFrom(scope, present);
    }),
  };
}
