// How a run ended, leaving out what no person would call a difference: versions, uids, times and generated names.
import { allStored, getObject, type KubeObject, type Stored } from '../../apiserver/index.ts';
import { labelOfObject } from '../../client/target.ts';
import { printJson } from '../../json/text.ts';
import { fieldsOf } from '../../trace/fields.ts';
import type { FindingKind } from '../../trace/trace.ts';
import { judgeEnd, leaksOf } from '../run/checks.ts';
import { Turn } from '../run/turn.ts';
import { itemAt, type World } from '../run/world.ts';
import type { States } from './states.ts';

/** An object's fields that matter, each as JSON text. Objects that look the same are one value. */
export interface Look {
  readonly id: number;
  readonly label: string;
  readonly fields: ReadonlyMap<string, string>;
}

export interface Ending {
  /** The same for endings that differ only in what was found on the way. */
  readonly outcome: number;
  /** The same for endings with the same objects and answers. */
  readonly result: number;
  /** The objects that are not as they were at the start, and how those were. */
  readonly added: readonly Look[];
  readonly removed: readonly Look[];
  /** Refused writes, clients that never end and the like, in words. */
  readonly remarks: readonly string[];
  readonly failed: readonly number[];
  readonly findings: readonly FindingKind[];
  readonly leaks: readonly string[];
  readonly hasFault: boolean;
}

const INCIDENTAL =
  /(^|\.)(uid|resourceVersion|clusterIP|nodePort|generateName)$|\.clusterIPs\[|^metadata\.(name|namespace|creationTimestamp)$/;
const TIME = /^"\d{4}-\d\d-\d\dT[\d:.]+Z"$/;

function fieldsThatMatter(object: KubeObject): Map<string, string> {
  const fields = [...fieldsOf(object)].filter(([label]) => !INCIDENTAL.test(label));
  return new Map(fields.map(([label, { json }]) => [label, TIME.test(json) ? 'a time' : json]));
}

/** The items of `from` that are left once each of `taken` has been removed once. */
function without(from: readonly Look[], taken: readonly Look[]): Look[] {
  const counts = new Map<Look, number>();
  for (const look of taken) counts.set(look, (counts.get(look) ?? 0) + 1);
  return from.filter((look) => (counts.set(look, (counts.get(look) ?? 0) - 1).get(look) ?? 0) < 0);
}

export class Endings {
  private readonly states: States;
  private readonly byObject = new WeakMap<KubeObject, Look>();
  private readonly looks = new Map<number, Look>();
  private readonly endings = new Map<string, Ending>();
  private readonly atStart: readonly Look[];

  constructor(states: States) {
    this.states = states;
    this.atStart = allStored(states.machine.start).map((stored) => this.lookOf(stored));
  }

  private lookOf({ ref, object }: Stored): Look {
    let look = this.byObject.get(object);
    if (!look) {
      const { generateName } = object.metadata;
      const isGenerated = generateName && !getObject(this.states.machine.start, ref);
      const label = labelOfObject(object, isGenerated ? { ...ref, name: `${generateName}*` } : ref);
      const fields = fieldsThatMatter(object);
      const id = this.states.prints.ofText(
        printJson([label, [...fields].map(([path, json]) => `${path}=${json}`).sort()]),
      );
      look = this.looks.get(id) ?? { id, label, fields };
      this.looks.set(id, look);
      this.byObject.set(object, look);
    }
    return look;
  }

  of(last: World): Ending {
    const { machine, prints } = this.states;
    const turn = new Turn(machine, last);
    judgeEnd(turn);
    const { cluster, states, failed, findings, faultCounts } = turn.world;
    const looks = allStored(cluster).map((stored) => this.lookOf(stored));
    machine.meter.spent += 3 * looks.length;
    const [added, removed] = [without(looks, this.atStart), without(this.atStart, looks)];
    const remarks = states.flatMap(({ refusals, phase }, id) => {
      const { name, script } = itemAt(machine.clients, id);
      // Which copy of a client drew the short straw is no difference.
      const who = script?.family ?? name;
      const fate = phase === 'failed' ? [`${who} ${script ? 'cannot go on' : 'panics'}`] : [];
      return [...(script ? refusals : []).map((refusal) => `${who}'s ${refusal}`), ...fate];
    });
    for (const { client } of turn.findings) remarks.push(`${client} never ends`);
    const leaks = [...new Set(leaksOf(machine, turn.world).flatMap(({ id, allowed }) => (allowed ? [] : id)))];
    const ids = (list: Look[]) => list.map(({ id }) => id).sort((a, b) => a - b);
    const result = prints.ofText(printJson([ids(added), ids(removed), remarks.sort()]));
    const outcome = prints.ofText(printJson([result, failed, leaks]));
    const hasFault = faultCounts.some(Boolean);
    const key = [outcome, hasFault, ...findings].join();
    const ending = this.endings.get(key) ?? {
      outcome,
      result,
      added,
      removed,
      remarks,
      failed,
      findings,
      leaks,
      hasFault,
    };
    this.endings.set(key, ending);
    return ending;
  }
}
