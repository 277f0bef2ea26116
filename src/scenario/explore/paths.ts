// Counts the orders that lead to each ending, without walking them one by one, and keeps the simplest.
//
// Where orders can go round, there is no end to them. Those that take the shortest way through each cycle are counted:
// they are the ones without a needless round.
import { itemAt } from '../run/world.ts';
import { componentsOf, Cycle, isCyclic } from './cycles.ts';
import type { Ending } from './endings.ts';
import type { Edge, Graph, Node } from './graph.ts';

export interface Path {
  readonly steps: number;
  /** Changes of client. */
  readonly changes: number;
  /** Both are absent for the empty path. */
  readonly edge?: Edge;
  readonly before?: Path;
}

export interface Paths {
  count: bigint;
  /** The simplest, one for each client that can have moved last: the next step may or may not be a change of client. */
  simplest: Path[];
}

/** Pairs of a node where a cycle is entered and a node of that cycle. */
const MAX_CYCLE_WORK = 3_000_000;

const EMPTY: Path = { steps: 0, changes: 0 };

function extended(before: Path, edge: Edge): Path {
  return {
    steps: before.steps + 1,
    changes: before.changes + Number(before.edge?.placeAfter !== edge.place),
    edge,
    before,
  };
}

const compareEffort = (a: Path, b: Path) => a.steps - b.steps || a.changes - b.changes;

/** Of two paths of one length, the first is the one that has the earlier client where they part. */
function compareClients(a: Path, b: Path): number {
  let order = 0;
  for (let [x, y] = [a, b]; x !== y && x.before && y.before; [x, y] = [x.before, y.before]) {
    order = (x.edge?.place ?? 0) - (y.edge?.place ?? 0) || order;
  }
  return order;
}

function addTo<K>(all: Map<K, Paths>, key: K, count: bigint, path: Path): void {
  const paths = all.get(key);
  if (!paths) return void all.set(key, { count, simplest: [path] });
  paths.count += count;
  const effort = compareEffort(path, itemAt(paths.simplest, 0));
  if (effort < 0) paths.simplest = [path];
  if (effort !== 0) return;
  const rival = paths.simplest.find(({ edge }) => edge?.placeAfter === path.edge?.placeAfter);
  if (rival && compareClients(rival, path) <= 0) return;
  paths.simplest = [...paths.simplest.filter((other) => other !== rival), path].sort(compareClients);
}

function follow(reaching: Map<Node, Paths>, { count, simplest }: Paths, edge: Edge): void {
  const before = simplest.find((path) => path.edge?.placeAfter === edge.place) ?? itemAt(simplest, 0);
  if (edge.to) addTo(reaching, edge.to, count, extended(before, edge));
}

/** The paths to each node of a cycle. Each group of the nodes where it is entered is followed by its shortest ways. */
function pathsWithin(cycle: Cycle, groups: readonly Map<Node, Paths>[]): Map<Node, Paths> {
  const within = new Map<Node, Paths>();
  for (const entries of groups) {
    const passed = new Set<Node>();
    for (let layer = entries; layer.size > 0;) {
      const next = new Map<Node, Paths>();
      for (const node of layer.keys()) passed.add(node);
      for (const [node, paths] of layer) {
        paths.simplest.forEach((path, at) => addTo(within, node, at === 0 ? paths.count : 0n, path));
        for (const edge of cycle.innerEdges(node)) if (edge.to && !passed.has(edge.to)) follow(next, paths, edge);
      }
      layer = next;
    }
  }
  return within;
}

/** An order that never ends counts as far as the cycle, and is shown with one turn of it. */
function addEndless(
  graph: Graph,
  ended: Map<Ending, Paths>,
  cycle: Cycle,
  entries: Map<Node, Paths>,
  within: Map<Node, Paths>,
): void {
  const { repetition } = cycle;
  const byEnding = new Map<Ending, Paths>();
  const endingAt = (node: Node) => graph.endings.of(graph.worldOf(node), repetition);
  for (const [node, { count, simplest }] of entries) addTo(byEnding, endingAt(node), count, itemAt(simplest, 0));
  // A run may be judged at any point of a turn, and the clients' variables can differ between them.
  for (const [node, paths] of repetition?.storesChanges ? [] : within) {
    const ending = endingAt(node);
    if (!byEnding.has(ending)) byEnding.set(ending, paths);
  }
  for (const [ending, { count, simplest }] of byEnding) {
    const path = itemAt(simplest, 0);
    addTo(ended, ending, count, cycle.turnFrom(path.edge?.to ?? graph.root).reduce(extended, path));
  }
}

export interface Count {
  readonly byEnding: ReadonlyMap<Ending, Paths>;
  /** The nodes that are on a cycle. */
  readonly cycles: ReadonlyMap<Node, Cycle>;
  /** Some cycle was too large to follow from each of its entries, so only the ways from the nearest were counted. */
  readonly isUndercounted: boolean;
}

export function countPaths(graph: Graph): Count {
  const reaching = new Map<Node, Paths>([[graph.root, { count: 1n, simplest: [EMPTY] }]]);
  const byEnding = new Map<Ending, Paths>();
  const cycles = new Map<Node, Cycle>();
  let cycleWork = 0;
  for (const component of componentsOf(graph)) {
    let arrived = new Map<Node, Paths>();
    for (const node of component) {
      const paths = reaching.get(node);
      if (paths) arrived.set(node, paths);
      reaching.delete(node);
    }
    const cycle = isCyclic(component) ? new Cycle(graph, component) : undefined;
    if (cycle) {
      const entries = arrived;
      cycleWork += entries.size * component.length;
      arrived = pathsWithin(
        cycle,
        cycleWork > MAX_CYCLE_WORK ? [entries] : [...entries].map((entry) => new Map([entry])),
      );
      if (cycle.repetition) addEndless(graph, byEnding, cycle, entries, arrived);
      for (const node of component) cycles.set(node, cycle);
    }
    for (const [node, paths] of arrived) {
      if (node.ending) addTo(byEnding, node.ending, paths.count, itemAt(paths.simplest, 0));
      for (const edge of node.edges) if (edge.to && !cycle?.nodes.has(edge.to)) follow(reaching, paths, edge);
    }
  }
  return { byEnding, cycles, isUndercounted: cycleWork > MAX_CYCLE_WORK };
}

/** How many orders there are in all, and the simplest of them with its place in the list. */
export function total(list: readonly Paths[]): { orders: string; path: Path | undefined; index: number } {
  const paths = list.map(({ simplest }) => itemAt(simplest, 0));
  const [path] = paths.toSorted((a, b) => compareEffort(a, b) || compareClients(a, b));
  return {
    orders: String(list.reduce((sum, { count }) => sum + count, 0n)),
    path,
    index: path ? paths.indexOf(path) : -1,
  };
}

/** The path by which a node was found. */
export function firstPathTo(node: Node): Path {
  const edges: Edge[] = [];
  for (let edge = node.foundBy; edge; edge = edge.from.foundBy) edges.push(edge);
  return edges.reduceRight(extended, EMPTY);
}

/** The results of the orders in which there is no fault, no cache lags, and a client goes on until it ends or must wait. */
export function serialResults({ root }: Graph, { cycles }: Count): Set<number> {
  const results = new Set<number>();
  const lastMovers = new Map<Node, Set<number>>();
  const pending: [node: Node, last: number][] = [[root, -Infinity]];
  for (const [node, last] of pending) {
    if (node.ending) results.add(node.ending.result);
    const edges = node.edges.filter(({ choice }) => choice.kind !== 'fault');
    const deliveries = edges.filter(({ choice }) => choice.kind === 'deliver');
    // A client that goes round is waiting, though it keeps moving.
    const own = edges.filter(
      ({ choice, place, to }) => choice.kind === 'step' && place === last && !(to && cycles.get(node)?.nodes.has(to)),
    );
    for (const { to, choice, placeAfter, newPlaces } of [deliveries, own, edges].find(({ length }) => length > 0) ??
      []) {
      const mover = choice.kind === 'deliver' ? (newPlaces?.[last] ?? last) : placeAfter;
      if (!to || lastMovers.get(to)?.has(mover)) continue;
      lastMovers.set(to, (lastMovers.get(to) ?? new Set<number>()).add(mover));
      pending.push([to, mover]);
    }
  }
  return results;
}
