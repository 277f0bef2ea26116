// When two worlds are the same. A key holds the shapes of a world's parts, and its tokens numbered in the order in which
// they are met. So worlds with one key differ only by a renaming that the scenario cannot notice (`distinctions.ts`),
// and have the same futures. The reverse is not promised: worlds that are left apart cost a search only time.
import { allStored, changesAfter, type ClusterState, keyOf, type Stored } from '../../apiserver/index.ts';
import { jsonOf, queryOf } from '../../client/http.ts';
import { essenceOf } from '../../controllers/index.ts';
import { rememberingObjects } from '../../json/remember.ts';
import type { Distinctions } from './distinctions.ts';
import { type Fingerprint, Fingerprints, isTime, tokenOf } from './fingerprints.ts';
import { instructionOf, type Machine } from './machine.ts';
import { isOpenEnded } from './program.ts';
import { type ClientState, itemAt, type World } from './world.ts';

export interface WorldKey {
  readonly key: string;
  /** Interchangeable copies stand in a key in an order of its own. This is the place of each client, by its id. */
  readonly places?: readonly number[];
  /** For each client, the first copy that is exactly like it. If two such changed places, nothing would change. */
  twins(): readonly number[];
}

/** Objects are numbered in groups, so that a large store does not make every cluster's shape long. */
const GROUP = 32;

/** Numbers tokens in the order in which it meets them. */
class Numbering {
  readonly numbers = new Map<number, number>();
  readonly met: number[] = [];

  add(tokens: readonly number[]): void {
    for (const token of tokens) {
      let number = this.numbers.get(token);
      if (number === undefined) {
        number = this.numbers.size;
        this.numbers.set(token, number);
      }
      this.met.push(number);
    }
  }

  /** Tokens that have been met come first. */
  compare(a: number, b: number): number {
    return (this.numbers.get(a) ?? this.numbers.size) - (this.numbers.get(b) ?? this.numbers.size);
  }

  isMetOnce(token: number): boolean {
    const number = this.numbers.get(token) ?? -1;
    return this.met.indexOf(number) === this.met.lastIndexOf(number);
  }

  timesInOrder(): number[] {
    const times = [...this.numbers].filter(([token]) => isTime(token));
    return times.sort(([a], [b]) => a - b).map(([, number]) => number);
  }
}

export class WorldKeys {
  private readonly distinctions: Distinctions;
  readonly prints: Fingerprints;
  private readonly machine: Machine;
  /** The ids of each set of interchangeable copies. */
  private readonly families: readonly (readonly number[])[];
  /** A number for each starting object, which stands for it until it is written. */
  private readonly untouched: ReadonlyMap<Stored, number>;
  private readonly singles: readonly number[];
  private readonly ofCluster = rememberingObjects((cluster: ClusterState) => this.readCluster(cluster));
  private readonly states: readonly WeakMap<ClientState, Fingerprint>[];

  constructor(machine: Machine) {
    const { start, clients } = machine;
    this.machine = machine;
    this.distinctions = machine.distinctions;
    const { versions, generations, clock, interchangeable } = this.distinctions;
    const ids = [...clients.keys()];
    this.families = [...interchangeable].map((family) => ids.filter((id) => clients[id]?.script?.family === family));
    const copies = this.families.flat();
    this.singles = ids.filter((id) => !copies.includes(id));
    this.states = clients.map(() => new WeakMap());
    this.untouched = new Map(allStored(start).map((stored, index) => [stored, index]));
    const uids = new Set(allStored(start).map(({ object }) => object.metadata.uid));
    this.prints = new Fingerprints({
      start: versions ? undefined : { revision: start.revision, uids },
      hasGenerations: generations,
      timesFrom: clock === 'absolute' ? Infinity : start.now,
      copies: new Map(copies.map((id) => [itemAt(clients, id).name, id])),
    });
  }

  /** How a cluster came about is left out, except for what can still make a difference. */
  private pastOf({ history, settings }: ClusterState): object[] {
    if (this.distinctions.history) return [[history.compacted], ...changesAfter(history, this.machine.start.revision)];
    if (settings.concurrency !== 'unlocked') return [];
    // The unlocked server looks up which version a rival write took.
    return changesAfter(history, this.machine.start.revision).map(({ ref, object }) => [
      keyOf(ref),
      object.metadata.resourceVersion,
    ]);
  }

  private readCluster(cluster: ClusterState): Fingerprint {
    const { prints, distinctions, machine } = this;
    const { revision, now, lock, history } = cluster;
    // No client can see that an object changes when it is read, but its next write depends on it.
    const objects = allStored(cluster).map(
      (stored) => this.untouched.get(stored) ?? (stored.changesOnRead ? stored : stored.object),
    );
    const parts = [...objects, ...this.pastOf(cluster)];
    machine.meter.spent += parts.length;
    const groups: number[] = [];
    const tokens = distinctions.clock === 'relative' ? [tokenOf('time', now)] : [];
    for (let at = 0; at < parts.length; at += GROUP) {
      const group = prints.ofNew(parts.slice(at, at + GROUP));
      groups.push(group.shape);
      for (const token of group.tokens) tokens.push(token);
    }
    const rest = prints.ofNew({
      groups: groups.join(),
      revision: distinctions.revision && revision,
      now: distinctions.clock === 'absolute' && now,
      manager: lock,
      canCompact: machine.scenario.faults.length > 0 && history.compacted < revision,
    });
    return { shape: rest.shape, tokens: [...tokens, ...rest.tokens] };
  }

  /** A request spells out its client's name, and the tokens in its body. */
  private comparableFlight({ sent, call }: NonNullable<ClientState['flight']>): object {
    const { request } = sent;
    const query = queryOf(request);
    const manager = query.get('fieldManager');
    query.delete('fieldManager');
    const path = `${request.path.split('?')[0]}?${query.toString()}`;
    const body = jsonOf(request) ?? request.body;
    return [
      { ...sent, request: { ...request, path, manager, body } },
      { ...call, id: undefined, request: undefined },
    ];
  }

  /** A client's state without what the scenario cannot notice. Deadlines are added later. */
  private readState(id: number, state: ClientState): Fingerprint {
    const { distinctions, machine } = this;
    const client = itemAt(machine.clients, id);
    const { counters, deadline, flight, informers, queue, work } = state;
    const countsRounds = distinctions.rounds || client.script?.background;
    // Only a loop's first round has no pause before it, and by now that has been decided.
    const { blocks } = instructionOf(client, state);
    const uncounted = () =>
      counters.map((counter, depth) => (blocks[depth] && isOpenEnded(blocks[depth]) ? 0 : counter));
    return this.prints.ofNew({
      ...state,
      counters: countsRounds ? counters : uncounted(),
      deadline: deadline === undefined ? undefined : true,
      work: work && essenceOf(work),
      flight: flight && this.comparableFlight(flight),
      informers:
        distinctions.versions || informers.length === 0
          ? informers
          : informers.map((informer) => ({
              ...informer,
              pending: informer.pending.map(({ type, object, previous }) => [type, object, previous]),
            })),
      queue: queue && {
        ready: queue.ready,
        later: queue.later.map(({ key }) => key),
        runs: countsRounds && queue.runs,
      },
    });
  }

  private ofState({ states, cluster }: World, id: number): Fingerprint {
    const state = itemAt(states, id);
    const known = itemAt(this.states, id);
    let print = known.get(state);
    if (!print) {
      print = this.readState(id, state);
      known.set(state, print);
    }
    const { clock } = this.distinctions;
    if (clock === 'ignored' || (state.deadline === undefined && !state.queue?.later.length)) return print;
    // A deadline that has passed no longer moves the clock.
    const deadlines = [state.deadline ?? 0, ...(state.queue?.later ?? []).map(({ deadline }) => deadline)];
    const ahead = deadlines.map((deadline) => Math.max(0, deadline - cluster.now));
    return { shape: this.prints.numberOf(`${print.shape} in ${ahead.join()}`), tokens: print.tokens };
  }

  private twinsIn(world: World, numbering: Numbering): number[] {
    const twins = [...world.states.keys()];
    for (const family of this.families) {
      const firsts = new Map<string, number>();
      for (const id of family.filter((copy) => numbering.isMetOnce(tokenOf('name', copy)))) {
        const { shape, tokens } = this.ofState(world, id);
        const text = `${shape} ${tokens.join()}`;
        twins[id] = firsts.get(text) ?? id;
        firsts.set(text, itemAt(twins, id));
      }
    }
    return twins;
  }

  of(world: World): WorldKey {
    const { cluster, shared, signals, faultCounts, failed, findings } = world;
    const numbering = new Numbering();
    const shapes: number[] = [];
    function add({ shape, tokens }: Fingerprint): void {
      shapes.push(shape);
      numbering.add(tokens);
    }
    add(this.ofCluster(cluster));
    for (const part of [shared, signals, faultCounts, failed, findings]) add(this.prints.of(part));
    for (const id of this.singles) add(this.ofState(world, id));

    const places = this.families.length > 0 ? [...world.states.keys()] : undefined;
    for (const family of this.families) {
      const copies = family.map((id) => ({ id, name: tokenOf('name', id), print: this.ofState(world, id) }));
      type Copy = (typeof copies)[number];
      const byTokens = (a: Copy, b: Copy) =>
        a.print.tokens.reduce((order, token, at) => order || numbering.compare(token, itemAt(b.print.tokens, at)), 0);
      const inOrder = (a: Copy, b: Copy) =>
        a.print.shape - b.print.shape || numbering.compare(a.name, b.name) || byTokens(a, b);
      let placed = 0;
      // Copies that hold no token differ only in where the others have their names, so they are sorted once that is known.
      for (const holdsTokens of [true, false]) {
        for (const { id, name, print } of copies
          .filter((copy) => copy.print.tokens.length > 0 === holdsTokens)
          .sort(inOrder)) {
          numbering.add([name]);
          add(print);
          if (places) places[id] = itemAt(family, placed++);
        }
      }
    }
    const times = this.distinctions.clock === 'relative' ? numbering.timesInOrder() : [];
    return {
      key: [shapes.join(), numbering.met.join(), times.join()].join(' '),
      places,
      twins: () => this.twinsIn(world, numbering),
    };
  }
}
