// From a path through the graph to an order that `run` can follow. A node stands for many worlds, in which copies may
// have changed places, so the path is taken again from the start to see who really moves.
import { type Choice, choicesOf, isOutOfRounds } from '../run/choices.ts';
import { compactOrder, entryOf, parseEntry } from '../run/entries.ts';
import { startRun } from '../run/move.ts';
import type { World } from '../run/world.ts';
import type { Edge, Graph } from './graph.ts';
import type { Path } from './paths.ts';

interface Progress {
  readonly world: World;
  readonly entry?: string;
  readonly before?: Progress;
}

/** All of a choice but its client and its deadline. */
function describe(choice: Choice): string {
  if (choice.kind === 'fault') return `${choice.fault} ${choice.variant}`;
  return choice.kind === 'deliver' ? `deliver ${choice.stream}` : choice.kind;
}

export class Orders {
  /** False if some path took a loop through more rounds than a run allows it. */
  canAllBeRun = true;
  private readonly graph: Graph;
  private readonly start: Progress;
  private readonly known = new Map<Path, Progress>();

  constructor(graph: Graph) {
    this.graph = graph;
    this.start = { world: startRun(graph.machine).world };
  }

  private take(before: Progress, edge: Edge): Progress {
    const { machine, keys, stepper } = this.graph;
    const places = edge.from.places && keys.of(before.world).places;
    const isMeant = (choice: Choice) =>
      (places?.[choice.id] ?? choice.id) === edge.place && describe(choice) === describe(edge.choice);
    const choices = choicesOf(machine, before.world);
    const choice = choices.find(isMeant);

    if (!choice) throw new Error('The explorer merged two states that differ. This is a fault in kuberace.');
    const { world, effect } = stepper.step(before.world, choice);
    const asInRun = { ...machine, rounds: machine.scenario.rounds };
    if (machine.rounds !== asInRun.rounds) {
      const isCut = machine.clients.some(({ script }, id) => !script?.background && isOutOfRounds(asInRun, world, id));
      this.canAllBeRun &&= !isCut && choicesOf(asInRun, before.world).some(isMeant);
    }
    return { world, entry: entryOf(machine, choice, choices, effect), before };
  }

  /** Gives interchangeable copies their numbers in the order of their first moves. */
  private renumbered(entries: readonly string[]): string[] {
    const { machine } = this.graph;
    const unused = machine.scenario.clients.filter(({ family }) => machine.distinctions.interchangeable.has(family));
    const families = new Map(unused.map(({ name, family }) => [name, family]));
    const names = new Map<string, string>();
    return entries.map((entry) => {
      const { name } = parseEntry(entry);
      if (!families.has(name)) return entry;
      if (!names.has(name)) {
        const [first] = unused.splice(
          unused.findIndex(({ family }) => family === families.get(name)),
          1,
        );
        names.set(name, first?.name ?? name);
      }
      return `${names.get(name)}${entry.slice(name.length)}`;
    });
  }

  of(path: Path): string[] {
    const untaken: Path[] = [];
    let taken = path;
    for (; taken.before && !this.known.has(taken); taken = taken.before) untaken.push(taken);
    let progress = this.known.get(taken) ?? this.start;
    for (const step of untaken.reverse()) {
      if (step.edge) progress = this.take(progress, step.edge);
      this.known.set(step, progress);
    }
    const entries: string[] = [];
    for (let at: Progress | undefined = progress; at?.entry; at = at.before) entries.push(at.entry);
    return compactOrder(this.renumbered(entries.reverse()));
  }
}
