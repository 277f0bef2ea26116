// Finds imports that make folders depend on each other, at any depth. Type imports and `import()` count.
import { posix } from 'node:path';

export interface Import {
  readonly from: string;
  readonly to: string;
}

/** For each file or folder, the siblings that it imports, with one import as evidence. A folder's name ends in `/`. */
type Graph = Map<string, Map<string, Import>>;

const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.\.?\/[^'?]+)/g;

export const importsOf = (file: string, source: string): Import[] =>
  [...source.matchAll(RELATIVE_IMPORT)].map(([, path = '']) => ({
    from: file,
    to: posix.join(posix.dirname(file), path),
  }));

/** The two entries of one folder that an import leads from and to. */
function siblingsOf({ from, to }: Import): [string, string] {
  const [fromParts, toParts] = [from.split(/(?<=\/)/), to.split(/(?<=\/)/)];
  const depth = fromParts.findIndex((part, index) => part !== toParts[index]) + 1;
  return [fromParts.slice(0, depth).join(''), toParts.slice(0, depth).join('')];
}

function shortestCycle(graph: Graph, start: string): Import[] | undefined {
  const paths = new Map<string, Import[]>([[start, []]]);
  for (const [node, path] of paths) {
    for (const [next, evidence] of graph.get(node) ?? []) {
      if (next === start) return [...path, evidence];
      if (!paths.has(next)) paths.set(next, [...path, evidence]);
    }
  }
  return undefined;
}

/** One cycle for each folder that is on any. Files of one folder may import each other. */
export function folderCycles(imports: readonly Import[]): Map<string, Import[]> {
  const graph: Graph = new Map();
  for (const edge of imports) {
    const [from, to] = siblingsOf(edge);
    graph.set(from, (graph.get(from) ?? new Map<string, Import>()).set(to, edge));
  }
  const cycles = new Map<string, Import[]>();
  for (const node of graph.keys()) {
    const cycle = node.endsWith('/') && shortestCycle(graph, node);
    if (cycle) cycles.set(node, cycle);
  }
  return cycles;
}

/** The imports from a top-level folder to one that comes after it in `layers`, or that involve one not listed. */
export function upwardImports(imports: readonly Import[], layers: readonly string[]): Import[] {
  return imports.filter((edge) => {
    const [from = '', to = ''] = [edge.from, edge.to].map((path) => path.split('/')[1]);
    return !layers.includes(from) || !layers.includes(to) || layers.indexOf(to) > layers.indexOf(from);
  });
}
