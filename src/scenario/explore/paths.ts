// Counts the paths to each ending, without walking them one by one, and keeps the simplest.
import { compactOrder } from '../run/entries.ts';
import type { Ending } from './endings.ts';
import type { Graph, Node } from './graph.ts';

interface Path {
  readonly steps: number;
  readonly switches: number;
  readonly id: number | undefined;
  readonly entry: string;
  readonly before: Path | undefined;
}

export interface Paths {
  count: bigint;
  /** The simplest, one for each client that can have moved last: the next step may or may not be a change of client. */
  simplest: Path[];
}

const compareEffort = (a: Path, b: Path) => a.steps - b.steps || a.switches - b.switches;

/** Of two paths of one length, the first is the one that has the earlier client where they part. */
function compareIds(a: Path, b: Path): number {
  let order = 0;
  for (let [x, y] = [a, b]; x !== y && x.before && y.before; [x, y] = [x.before, y.before]) {
    order = (x.id ?? 0) - (y.id ?? 0) || order;
  }
  return order;
}

const compare = (a: Path, b: Path) => compareEffort(a, b) || compareIds(a, b);

function addTo<K>(all: Map<K, Paths>, key: K, count: bigint, path: Path): void {
  const paths = all.get(key);
  const [best] = paths?.simplest ?? [];
  if (!paths || !best) return void all.set(key, { count, simplest: [path] });
  paths.count += count;
  const effort = compareEffort(path, best);
  if (effort < 0) paths.simplest = [path];
  if (effort !== 0) return;
  const rival = paths.simplest.find(({ id }) => id === path.id);
  if (rival && compareIds(rival, path) <= 0) return;
  paths.simplest = [...paths.simplest.filter((other) => other !== rival), path].sort(compareIds);
}

export function pathsByEnding(graph: Graph): Map<Ending, Paths> {
  const empty: Path = { steps: 0, switches: 0, id: undefined, entry: '', before: undefined };
  const reaching = new Map<Node, Paths>([[graph.root, { count: 1n, simplest: [empty] }]]);
  const ended = new Map<Ending, Paths>();
  for (const node of graph.inOrder()) {
    const { count = 0n, simplest = [] } = reaching.get(node) ?? {};
    const [first = empty] = simplest;
    reaching.delete(node);
    if (node.ending) addTo(ended, node.ending, count, first);
    for (const { to, id, entry } of node.edges) {
      const before = simplest.find((path) => path.id === id) ?? first;
      addTo(reaching, to, count, {
        steps: before.steps + 1,
        switches: before.switches + Number(before.id !== id),
        id,
        entry,
        before,
      });
    }
  }
  return ended;
}

/** How many orders there are in all, and the simplest of them with its place in the list. */
export function total(list: readonly Paths[]): { orders: string; order: string[] | undefined; index: number } {
  const paths = list.flatMap(({ simplest }) => simplest.slice(0, 1));
  const [best] = paths.toSorted(compare);
  const entries: string[] = [];
  for (let path = best; path?.before; path = path.before) entries.push(path.entry);
  return {
    orders: String(list.reduce((sum, { count }) => sum + count, 0n)),
    order: best && compactOrder(entries.reverse()),
    index: best ? paths.indexOf(best) : -1,
  };
}

/** The results of the orders in which there is no fault, no cache lags, and a client goes on until it ends or must wait. */
export function serialResults(graph: Graph): Set<number> {
  const lastIds = new Map<Node, Set<number | undefined>>([[graph.root, new Set([undefined])]]);
  const results = new Set<number>();
  for (const node of graph.inOrder()) {
    for (const last of lastIds.get(node) ?? []) {
      if (node.ending) results.add(node.ending.result);
      const edges = node.edges.filter(({ kind }) => kind !== 'fault');
      const own = edges.filter(({ kind, id }) => kind === 'step' && id === last);
      const deliveries = edges.filter(({ kind }) => kind === 'deliver');
      for (const { to, id, kind } of [deliveries, own, edges].find(({ length }) => length > 0) ?? []) {
        lastIds.set(to, (lastIds.get(to) ?? new Set<number | undefined>()).add(kind === 'deliver' ? last : id));
      }
    }
    lastIds.delete(node);
  }
  return results;
}
