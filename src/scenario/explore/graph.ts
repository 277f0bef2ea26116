// The states that a scenario can reach, and the steps between them. An order is a path from the first state.
import { type Choice, choicesOf, isAtEnd, isOutOfRounds, roundsOf } from '../run/choices.ts';
import { type Machine, roundsFor } from '../run/machine.ts';
import { startRun } from '../run/move.ts';
import { type WorldKey, WorldKeys } from '../run/world-keys.ts';
import { itemAt, type World } from '../run/world.ts';
import { type Ending, Endings } from './endings.ts';
import { Stepper } from './stepper.ts';

export interface Edge {
  readonly index: number;
  readonly from: Node;
  readonly choice: Choice;
  /** Where its client stands in the key of `from`, and of `to`. Without interchangeable copies, both are its id. */
  readonly place: number;
  placeAfter: number;
  /** For a delivery among such copies: where each client stands afterwards, by where it stood. */
  newPlaces?: readonly number[];
  /** The same step by a copy that is exactly like this client. It leads to the same state. */
  readonly twin: Edge | undefined;
  isTried: boolean;
  /** Absent until it is tried, and for a fault that found nothing to strike. */
  to?: Node;
  storesChanges: boolean;
}

/** It stands for all the worlds that have one key. Its choices and ids are those of the first that was found. */
export interface Node {
  readonly index: number;
  readonly foundBy: Edge | undefined;
  readonly places: readonly number[] | undefined;
  readonly edges: Edge[];
  /** Set where a run ends, unless a fault sets it going again. */
  readonly ending?: Ending;
}

/** Other worlds are made again from the nearest one that is kept. */
const KEPT_WORLDS = 8000;

export class Graph {
  readonly machine: Machine;
  readonly stepper: Stepper;
  readonly keys: WorldKeys;
  readonly endings: Endings;
  readonly nodes: Node[] = [];
  readonly root: Node;
  /** For each check, the first state in which it was seen to have failed. */
  readonly firstFailures = new Map<number, Node>();
  /** Some loop whose rounds are counted has used up those in which it may race. */
  isBounded = false;
  /** Some loop whose rounds are not counted seems to lead to new states for ever, and was not followed further. */
  isCut = false;
  edgesTried = 0;
  edgeCount = 0;
  private keyCharacters = 0;
  private readonly byKey = new Map<string, Node>();
  private readonly start: World;
  private recentWorlds = new Map<Node, World>();
  private olderWorlds = new Map<Node, World>();

  constructor(stepper: Stepper) {
    this.stepper = stepper;
    this.machine = stepper.machine;
    this.keys = new WorldKeys(this.machine);
    this.endings = new Endings(this.machine);
    this.start = startRun(this.machine).world;
    this.root = this.add(this.start, this.keys.of(this.start), undefined);
  }

  /** Every edge has been tried. */
  get isExhausted(): boolean {
    return this.edgesTried === this.edgeCount;
  }

  get isComplete(): boolean {
    return this.isExhausted && !this.isCut;
  }

  /** A measure of its memory. */
  get characters(): number {
    return this.keys.prints.characters + this.keyCharacters;
  }

  private keep(node: Node, world: World): void {
    if (this.recentWorlds.size >= KEPT_WORLDS) {
      this.olderWorlds = this.recentWorlds;
      this.recentWorlds = new Map();
    }
    this.recentWorlds.set(node, world);
  }

  worldOf(node: Node): World {
    const way: Edge[] = [];
    let world = this.start;
    for (let at = node; at.foundBy; at = at.foundBy.from) {
      const kept = this.recentWorlds.get(at) ?? this.olderWorlds.get(at);
      if (kept) {
        world = kept;
        break;
      }
      way.push(at.foundBy);
    }
    for (const { choice, to = node } of way.reverse()) {
      world = this.stepper.step(world, choice).world;
      this.keep(to, world);
    }
    return world;
  }

  /** Notes the loops that have had their rounds. False if one of them is a loop that the keys do not count. */
  private mayGoOn(world: World): boolean {
    const { machine } = this;
    for (const id of world.states.keys()) {
      const client = itemAt(machine.clients, id);
      if (roundsOf(machine, world, id) <= roundsFor(machine, client) && !isOutOfRounds(machine, world, id)) continue;
      if (!machine.distinctions.rounds && !client.script?.background) return false;
      this.isBounded = true;
    }
    return true;
  }

  private add(world: World, worldKey: WorldKey, foundBy: Edge | undefined): Node {
    const { key, places } = worldKey;
    const twins = places && worldKey.twins();
    const mayGoOn = this.mayGoOn(world);
    const choices = mayGoOn ? choicesOf(this.machine, world) : [];
    const ending = mayGoOn && isAtEnd(choices) ? this.endings.of(world) : undefined;
    const node: Node = { index: this.nodes.length, foundBy, places, edges: [], ending };
    for (const choice of choices) {
      const place = places?.[choice.id] ?? choice.id;
      const index = this.edgeCount++;
      const isTwinsStep = (edge: Edge) => edge.choice.kind === 'step' && edge.choice.id === twins?.[choice.id];
      const twin = twins && choice.kind === 'step' ? node.edges.find(isTwinsStep) : undefined;
      node.edges.push({
        index,
        from: node,
        choice,
        twin,
        place,
        placeAfter: place,
        isTried: false,
        to: undefined,
        storesChanges: false,
      });
    }
    for (const check of ending?.failed ?? world.failed)
      if (!this.firstFailures.has(check)) this.firstFailures.set(check, node);
    this.isCut ||= !mayGoOn;
    this.keyCharacters += key.length;
    this.nodes.push(node);
    this.byKey.set(key, node);
    if (choices.length > 0) this.keep(node, world);
    return node;
  }

  /** Finds out where an edge leads. */
  try(edge: Edge): void {
    if (edge.isTried) return;
    edge.isTried = true;
    this.edgesTried++;
    const { from, choice, twin } = edge;
    if (twin) {
      this.try(twin);
      Object.assign(edge, { to: twin.to, placeAfter: twin.placeAfter, storesChanges: twin.storesChanges });
      return;
    }
    const before = this.worldOf(from);
    const { world, effect } = this.stepper.step(before, choice);
    // A fault that found nothing to strike made the same move as the client's plain step.
    if (choice.kind === 'fault' && !effect.fault) return;
    const worldKey = this.keys.of(world);
    const { key, places } = worldKey;
    edge.to = this.byKey.get(key) ?? this.add(world, worldKey, edge);
    edge.storesChanges = world.cluster.revision !== before.cluster.revision;
    edge.placeAfter = places?.[choice.id] ?? choice.id;
    if (places && choice.kind === 'deliver')
      edge.newPlaces = places.map((_, place) => itemAt(places, from.places?.indexOf(place) ?? place));
  }
}
