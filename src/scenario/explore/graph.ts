// Every state that a scenario can reach, found depth first. An order is a path through it from the first state.
import type { Scenario } from '../format/scenario.ts';
import { type Choice, choicesOf, isOutOfRounds, roundsOf } from '../run/choices.ts';
import { entryOf } from '../run/entries.ts';
import { startRun, move } from '../run/move.ts';
import { Turn } from '../run/turn.ts';
import { itemAt, type World } from '../run/world.ts';
import { type Ending, Endings } from './endings.ts';
import { States } from './states.ts';

export interface Edge {
  readonly to: Node;
  readonly id: number;
  readonly kind: Choice['kind'];
  readonly entry: string;
}

export interface Node {
  readonly edges: Edge[];
  /** Set where a run ends. */
  readonly ending?: Ending;
}

interface Frame {
  readonly node: Node;
  readonly world: World;
  readonly choices: readonly Choice[];
  tried: number;
}

export class Graph {
  readonly root: Node;
  /** Some loop used up the rounds in which it may race. */
  bounded = false;
  private readonly states: States;
  private readonly endings: Endings;
  private readonly nodes = new Map<string, Node>();
  private readonly stack: Frame[] = [];
  private readonly finished: Node[] = [];

  constructor(scenario: Scenario) {
    this.states = new States(scenario);
    this.endings = new Endings(this.states);
    this.root = this.visit(startRun(this.states.machine).world);
  }

  get isComplete(): boolean {
    return this.stack.length === 0;
  }

  get size() {
    return {
      states: this.nodes.size,
      work: this.states.machine.meter.spent,
      characters: this.states.prints.characters,
    };
  }

  /** Each node comes before all that it leads to. Every loop counts its rounds, so there are no cycles. */
  inOrder(): Node[] {
    return [...this.stack.map(({ node }) => node), ...this.finished.toReversed()];
  }

  private visit(world: World): Node {
    const key = this.states.keyOf(world);
    const known = this.nodes.get(key);
    if (known) return known;
    const { machine } = this.states;
    const choices = choicesOf(machine, world);
    const node = { edges: [], ending: choices.length === 0 ? this.endings.of(world) : undefined };
    this.nodes.set(key, node);
    this.bounded ||= world.states.some((state, id) => {
      const client = itemAt(machine.clients, id);
      return roundsOf(client, state) > machine.scenario.rounds || isOutOfRounds(machine, client, state);
    });
    if (node.ending) this.finished.push(node);
    else this.stack.push({ node, world, choices, tried: 0 });
    return node;
  }

  /** Tries one more move. */
  extend(): void {
    const frame = this.stack.at(-1);
    if (!frame) return;
    const { node, world, choices } = frame;
    const choice = choices[frame.tried++];
    if (!choice) {
      this.stack.pop();
      this.finished.push(node);
      return;
    }
    const { machine } = this.states;
    const turn = new Turn(machine, world);
    let effect = move(turn, choice);
    // Nothing can come between a locked write's read and its store, so the two count as one step.
    while (machine.scenario.server.concurrency === 'locked' && effect.sent && !effect.response)
      effect = move(turn, choice);
    // A fault that found nothing to strike made the same move as the client's plain step.
    if (choice.kind === 'fault' && !effect.fault) return;
    const { id, kind } = choice;
    node.edges.push({ to: this.visit(turn.world), id, kind, entry: entryOf(machine, choice, choices, effect) });
  }
}
