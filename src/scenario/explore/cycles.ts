// Where orders can go round. Most cycles are rounds that change nothing while something else is waiting to happen, and
// end when it does. A fair one leaves nothing waiting throughout (`taskOf`), so a run can stay in it for ever.
import type { Repetition } from '../run/checks.ts';
import { taskOf } from '../run/repetition.ts';
import { itemAt } from '../run/world.ts';
import type { Edge, Graph, Node } from './graph.ts';

/** The strongly connected components, each before all that it leads to. This is Tarjan's algorithm, without recursion. */
export function componentsOf({ nodes, root }: Graph): Node[][] {
  const components: Node[][] = [];
  const [number, lowest, nextEdge] = [
    new Int32Array(nodes.length),
    new Int32Array(nodes.length),
    new Int32Array(nodes.length),
  ];
  const isPlaced = new Uint8Array(nodes.length);
  const [path, unplaced] = [[root], [root]];
  let count = 1;
  number[root.index] = count;
  lowest[root.index] = count;
  for (let node = path.at(-1); node; node = path.at(-1)) {
    const { index, edges } = node;
    const edge = edges[nextEdge[index]!];
    if (edge?.to && number[edge.to.index] === 0) {
      number[edge.to.index] = ++count;
      lowest[edge.to.index] = count;
      path.push(edge.to);
      unplaced.push(edge.to);
    } else if (edge) {
      if (edge.to && !isPlaced[edge.to.index]) lowest[index] = Math.min(lowest[index]!, lowest[edge.to.index]!);
      nextEdge[index]!++;
    } else {
      path.pop();
      if (lowest[index] !== number[index]) continue;
      const component = unplaced.splice(unplaced.lastIndexOf(node));
      for (const member of component) isPlaced[member.index] = 1;
      components.push(component);
    }
  }
  return components.reverse();
}

export const isCyclic = (component: readonly Node[]) =>
  component.length > 1 || component.some((node) => node.edges.some(({ to }) => to === node));

/** States that all lead to each other. */
export class Cycle {
  readonly nodes: ReadonlySet<Node>;
  /** Set if a run can stay in it for ever. */
  readonly repetition: Repetition | undefined;
  private readonly graph: Graph;

  constructor(graph: Graph, component: readonly Node[]) {
    this.graph = graph;
    this.nodes = new Set(component);
    const inner = component.flatMap((node) => this.innerEdges(node));
    const isServed = (task: string) => inner.some((edge) => this.serves(edge, task));
    const ids = [...new Set(inner.map(({ choice }) => choice.id))];
    const isFair = this.tasksAt(itemAt(component, 0)).every(isServed);
    this.repetition = isFair ? { ids, storesChanges: inner.some((edge) => edge.storesChanges) } : undefined;
  }

  innerEdges({ edges }: Node): Edge[] {
    return edges.filter(({ to }) => to && this.nodes.has(to));
  }

  /** Interchangeable copies have no loops, so none of them moves in a cycle. They go by the name of the first. */
  private taskOf({ choice }: Edge): string | undefined {
    const { machine } = this.graph;
    const script = machine.clients[choice.id]?.script;
    const isCopy = script && machine.distinctions.interchangeable.has(script.family);
    return taskOf(machine, isCopy ? { ...choice, id: choice.id - script.index + 1 } : choice);
  }

  private tasksAt({ edges }: Node): string[] {
    return edges.flatMap((edge) => this.taskOf(edge) ?? []);
  }

  /** It carries the task out, or leads to where the task is not waiting. */
  private serves(edge: Edge, task: string): boolean {
    return this.taskOf(edge) === task || (!!edge.to && !this.tasksAt(edge.to).includes(task));
  }

  /** The shortest way from a node that ends with a wanted edge. */
  private wayTo(from: Node, isWanted: (edge: Edge) => boolean): Edge[] {
    const ways = new Map<Node, Edge[]>([[from, []]]);
    for (const [node, way] of ways) {
      for (const edge of this.innerEdges(node)) {
        if (isWanted(edge)) return [...way, edge];
        if (edge.to && !ways.has(edge.to)) ways.set(edge.to, [...way, edge]);
      }
    }
    return [];
  }

  /** One fair turn, from a node back to it. */
  turnFrom(start: Node): Edge[] {
    const turn: Edge[] = [];
    const goals = this.tasksAt(start).map((task) => (edge: Edge) => this.serves(edge, task));
    if (this.repetition?.storesChanges) goals.unshift((edge) => edge.storesChanges);
    for (const goal of goals) if (!turn.some(goal)) turn.push(...this.wayTo(turn.at(-1)?.to ?? start, goal));
    const end = turn.at(-1)?.to;
    return end === start ? turn : [...turn, ...this.wayTo(end ?? start, ({ to }) => to === start)];
  }
}

/** Whether some order goes on changing the cluster for ever. */
export const neverSettles = (graph: Graph) =>
  componentsOf(graph).some((component) => isCyclic(component) && new Cycle(graph, component).repetition?.storesChanges);
