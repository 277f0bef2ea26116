// In which order a search tries edges. The order makes no difference to a complete search, but decides how soon a
// failure is found, how short it is, and what can be said when the budget ends the search.
import { roundRobin, seededRandom } from '../run/pick.ts';
import { itemAt } from '../run/world.ts';
import type { Edge, Node } from './graph.ts';

/** Gives the test of which edges of a node are a further detour, for an order that came to it by `last`. */
type Strategy = (node: Node, last: Edge | undefined) => (edge: Edge) => boolean;

/** A detour is a switch: a move by another client while the last one could go on. */
export const fewestSwitches: Strategy = ({ edges }, last) => {
  const couldGoOn = edges.some(({ place, choice }) => place === last?.placeAfter && choice.kind !== 'fault');
  return ({ place }) => couldGoOn && place !== last?.placeAfter;
};

/**
 * A detour is any departure from one order, in which clients run to their ends one after another. Ten clients have
 * millions of orders with no switch at all, but only hundreds with one such departure, and most races need only one.
 */
export const fewestDepartures: Strategy = ({ edges, places }, last) => {
  const lastId = last && (places?.indexOf(last.placeAfter) ?? last.placeAfter);
  const usual = roundRobin(
    edges.map(({ choice }) => choice),
    (lastId ?? 0) - 1,
  );
  return ({ choice }) => choice !== usual;
};

/** The edges that have been reached, those with the fewest detours first. */
export class Frontier {
  /** Every edge that an order with fewer detours than this can reach has been handed out. */
  detours = 0;
  private readonly strategy: Strategy;
  private readonly random: (() => number) | undefined;
  /** By an edge's index: the fewest detours that are known to reach it. */
  private readonly fewest: number[] = [];
  private now: Edge[] = [];
  private later: Edge[] = [];

  /** With a seed, orders with as many detours come in a random order, so that no part of a long run has to wait. */
  constructor(root: Node, strategy: Strategy, seed?: number) {
    this.strategy = strategy;
    this.random = seed === undefined ? undefined : seededRandom(seed);
    this.reach(root, undefined);
  }

  reach(node: Node, last: Edge | undefined): void {
    const isDetour = this.strategy(node, last);
    for (const edge of node.edges.toReversed()) {
      const detours = this.detours + Number(isDetour(edge));
      while (this.fewest.length <= edge.index) this.fewest.push(Infinity);
      if (itemAt(this.fewest, edge.index) <= detours) continue;
      this.fewest[edge.index] = detours;
      (detours === this.detours ? this.now : this.later).push(edge);
    }
  }

  next(): Edge | undefined {
    if (this.now.length === 0 && this.later.length > 0) {
      const { random } = this;
      this.detours++;
      const due = this.later.filter(({ index }) => this.fewest[index] === this.detours);
      this.now = random
        ? due
            .map((edge) => ({ edge, rank: random() }))
            .sort((a, b) => a.rank - b.rank)
            .map(({ edge }) => edge)
        : due;
      this.later = [];
    }
    return this.now.pop();
  }
}
