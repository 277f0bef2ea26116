// How a run ended, leaving out what no person would call a difference: versions, uids, times, generated names, and
// who did what among clients that have the same steps.
import { allStored, type ClusterState, getObject, type KubeObject, type Stored } from '../../apiserver/index.ts';
import { labelOfObject } from '../../client/target.ts';
import { groupBy } from '../../json/group-by.ts';
import { printJson } from '../../json/text.ts';
import { fieldsOf } from '../../trace/fields.ts';
import type { FindingKind } from '../../trace/trace.ts';
import type { Client, Scenario } from '../format/scenario.ts';
import { judgeEnd, leaksOf, type Repetition } from '../run/checks.ts';
import { UID } from '../run/distinctions.ts';
import type { Machine } from '../run/machine.ts';
import { Turn } from '../run/turn.ts';
import { itemAt, type World } from '../run/world.ts';

/** An object's fields that matter, each as JSON text. Objects that are alike in those are one value. */
export interface PlainObject {
  readonly label: string;
  readonly fields: ReadonlyMap<string, string>;
  /** Its label, and then a line for each field. */
  readonly lines: readonly string[];
}

export interface Ending {
  /** The same for endings that differ only in what was found on the way. */
  readonly outcome: number;
  /** The same for endings with the same objects and answers. */
  readonly result: number;
  /** Endings of one result differ in this if other clients have the same parts. */
  readonly casting: number;
  /** The objects that are not as they were at the start, and how those were. */
  readonly added: readonly PlainObject[];
  readonly removed: readonly PlainObject[];
  /** Refused writes, clients that never end and the like, in words. */
  readonly remarks: readonly string[];
  readonly hasRefusal: boolean;
  readonly failed: readonly number[];
  readonly findings: readonly FindingKind[];
  readonly leaks: readonly string[];
  readonly hasFault: boolean;
  /** Set for an order that goes round for ever. */
  readonly repeats?: 'changing nothing' | 'storing changes';
}

const INCIDENTAL =
  /(^|\.)(uid|resourceVersion|clusterIP|nodePort|generateName|podIP|containerID)$|\.(clusterIPs|podIPs)\[|^metadata\.(name|namespace|creationTimestamp)$/;
const TOKEN_VOLUME = /\b(kube-api-access-)[a-z\d]{5}\b/g;
const TIME = /^"\d{4}-\d\d-\d\dT[\d:.]+Z"$/;

/** The items of `from` that are left once each of `taken` has been removed once. */
function without<T>(from: readonly T[], taken: readonly T[]): T[] {
  const toRemove = new Map<T, number>();
  for (const item of taken) toRemove.set(item, (toRemove.get(item) ?? 0) + 1);
  const left: T[] = [];
  for (const item of from) {
    const count = toRemove.get(item) ?? 0;
    if (count === 0) left.push(item);
    else toRemove.set(item, count - 1);
  }
  return left;
}

function remembered<T>(known: Map<string, T>, key: string, value: T): T {
  if (!known.has(key)) known.set(key, value);
  return known.get(key) ?? value;
}

const spell = (groups: readonly (readonly string[])[]) =>
  printJson(groups.map((lines) => lines.toSorted().join('\n')).sort());

/** The clients that do the same as another, each with the name of the first such. Copies are, and so are twins by other names. */
function peersIn({ clients }: Scenario): Map<string, string> {
  const scripts = new Map<string, string>();
  function scriptOf({ name: _name, family, index: _index, ...script }: Client): string {
    const text =
      scripts.get(family) ??
      printJson(script, (key, value) => (key === 'path' && Array.isArray(value) ? undefined : value));
    scripts.set(family, text);
    return text;
  }
  const groups = [...groupBy(clients, scriptOf).values()].filter(({ length }) => length > 1);
  return new Map(groups.flatMap((group) => group.map(({ name }) => [name, itemAt(group, 0).name] as const)));
}

export class Endings {
  private readonly machine: Machine;
  private readonly byObject = new WeakMap<KubeObject, PlainObject>();
  private readonly objects = new Map<string, PlainObject>();
  private readonly numbers = new Map<string, number>();
  private readonly endings = new Map<string, Ending>();
  private readonly atStart: readonly PlainObject[];
  private readonly families: ReadonlyMap<string, string>;
  /** See `peersIn`, and a pattern for their names. */
  private readonly peers: ReadonlyMap<string, string>;
  private readonly peerNames: RegExp;

  constructor(machine: Machine) {
    this.machine = machine;
    this.atStart = this.objectsIn(machine.start);
    this.families = new Map(machine.scenario.clients.map(({ name, family }) => [name, family]));
    this.peers = peersIn(machine.scenario);
    const names = [...this.peers.keys()].map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    this.peerNames = new RegExp(`(?<![a-zA-Z\\d])(?:${names.join('|')})(?![a-zA-Z\\d])`, 'g');
  }

  private withoutChance(text: string): string {
    const { generatedNames } = this.machine.coverage;
    const named =
      generatedNames.size > 0 ? text.replace(/[a-z\d][a-z\d.-]*/g, (word) => generatedNames.get(word) ?? word) : text;
    return named.replace(UID, '<uid>').replace(TOKEN_VOLUME, '$1*');
  }

  private plain({ ref, object }: Stored): PlainObject {
    const known = this.byObject.get(object);
    if (known) return known;
    const { generateName } = object.metadata;
    const isGenerated = generateName && !getObject(this.machine.start, ref);
    const label = this.withoutChance(labelOfObject(object, isGenerated ? { ...ref, name: `${generateName}*` } : ref));
    const fields = new Map<string, string>();
    for (const [path, { json }] of fieldsOf(object))
      if (!INCIDENTAL.test(path))
        fields.set(this.withoutChance(path), TIME.test(json) ? 'a time' : this.withoutChance(json));
    const lines = [label, ...[...fields].map(([path, json]) => `${label} ${path} = ${json}`).sort()];
    const plain = remembered(this.objects, lines.join('\n'), { label, fields, lines });
    this.byObject.set(object, plain);
    return plain;
  }

  /** The Events of workload controllers tell the way to an ending, and are no part of it. */
  private objectsIn(cluster: ClusterState): PlainObject[] {
    const matters = ({ ref }: Stored) => !(cluster.settings.workloads && ref.resource === 'events');
    return allStored(cluster)
      .filter(matters)
      .map((stored) => this.plain(stored));
  }

  private numberOf(text: string): number {
    return remembered(this.numbers, text, this.numbers.size);
  }

  /** Numbers the peers by the part that each has in these lines, so that it makes no difference who had which. */
  private anonymous(groups: readonly (readonly string[])[]): readonly (readonly string[])[] {
    const lines = this.peers.size > 0 ? groups.flat().filter((line) => line.search(this.peerNames) >= 0) : [];
    if (lines.length === 0) return groups;
    const partOf = (name: string) =>
      spell([
        lines.map((line) =>
          line.replace(this.peerNames, (found) => (found === name ? '\0' : `${this.peers.get(found)}\0`)),
        ),
      ]);
    const named = [...new Set(lines.flatMap((line) => line.match(this.peerNames) ?? []))];
    const ranked = named
      .map((name) => ({ name, part: partOf(name) }))
      .sort((a, b) => Number(a.part > b.part) - Number(a.part < b.part));
    const rename = (found: string) => `${this.peers.get(found)}\0${ranked.findIndex(({ name }) => name === found)}`;
    return groups.map((group) => group.map((line) => line.replace(this.peerNames, rename)));
  }

  of(last: World, repetition?: Repetition): Ending {
    const { machine } = this;
    const turn = new Turn(machine, last);
    judgeEnd(turn, repetition);
    const { cluster, states, failed, findings, faultCounts } = turn.world;
    const repeats = repetition && (repetition.storesChanges ? 'storing changes' : 'changing nothing');
    // A cluster that never settles has no last state to describe.
    const objects = repeats === 'storing changes' ? this.atStart : this.objectsIn(cluster);
    machine.meter.spent += 3 * objects.length;
    const [added, removed] = [without(objects, this.atStart), without(this.atStart, objects)];
    const familyOf = (name = '') => this.families.get(name) ?? name;
    const refusals = states.flatMap((state, id) => {
      const { name, script } = itemAt(machine.clients, id);
      return script ? state.refusals.map((refusal) => `${familyOf(name)}'s ${this.withoutChance(refusal)}`) : [];
    });
    const breakdowns = states.flatMap(({ phase }, id) => {
      const { name, script } = itemAt(machine.clients, id);
      return phase === 'failed' ? `${familyOf(name)} ${script ? 'cannot go on' : 'panics'}` : [];
    });
    const endless = turn.findings.map(({ client }) => `${familyOf(client)} never ends`);
    const remarks = [...refusals, ...breakdowns, ...endless].sort();
    const leftRunning = leaksOf(machine, turn.world, repetition).filter(({ allowed }) => !allowed);
    const leaks = [...new Set(leftRunning.map(({ id }) => id))];
    const leaksByFamily = [...new Set(leftRunning.map(({ client, kind }) => `${familyOf(client)}:${kind}`))].sort();

    const groups = [
      ...added.map(({ lines }) => lines),
      ...removed.map(({ lines }) => lines.map((line) => `was ${line}`)),
      remarks,
    ];
    const result = this.numberOf(spell(this.anonymous(groups)));
    const outcome = this.numberOf(printJson([result, failed, leaksByFamily, repeats]));
    const hasFault = faultCounts.some(Boolean);
    const casting = this.numberOf(spell(groups));
    const key = printJson([outcome, casting, hasFault, leaks, findings]);
    const hasRefusal = refusals.length > 0;
    return remembered(this.endings, key, {
      outcome,
      result,
      casting,
      added,
      removed,
      remarks,
      hasRefusal,
      failed,
      findings,
      leaks,
      hasFault,
      repeats,
    });
  }
}
