import type { Scenario } from '../format/scenario.ts';
import { fewestDepartures, fewestSwitches, Frontier } from './frontier.ts';
import { Graph } from './graph.ts';
import { Stepper, type StepperOptions } from './stepper.ts';
import { type Tallies, talliesOf } from './tallies.ts';

/** Until it has this many states, a pass spends half its steps on looking for a quick failure. */
const HUNTING_STATES = 20_000;

/** One graph, explored a step at a time. */
export class Pass {
  readonly graph: Graph;
  private readonly thorough: Frontier;
  private readonly hunting: Frontier;
  private steps = 0;
  private latest: { readonly edgesTried: number; readonly tallies: Tallies } | undefined;

  constructor(scenario: Scenario, options: StepperOptions) {
    this.graph = new Graph(new Stepper(scenario, options));
    this.thorough = new Frontier(this.graph.root, fewestSwitches);
    this.hunting = new Frontier(this.graph.root, fewestDepartures, 1);
  }

  get states(): number {
    return this.graph.nodes.length;
  }

  /** Every order with up to this many switches has been tried. It is negative if not even those without one have. */
  get switchesCovered(): number {
    return this.graph.isCut ? -1 : this.thorough.detours - 1;
  }

  step(): void {
    const isHunting = this.states < HUNTING_STATES && this.steps++ % 2 === 0;
    const frontier = isHunting ? this.hunting : this.thorough;
    const edge = frontier.next();
    if (!edge) return;
    this.graph.try(edge);
    if (edge.to) frontier.reach(edge.to, edge);
  }

  tallies(): Tallies {
    const { edgesTried } = this.graph;
    if (this.latest?.edgesTried !== edgesTried) this.latest = { edgesTried, tallies: talliesOf(this.graph) };
    return this.latest.tallies;
  }
}
