// Runs that never end: noticing that one has come back to where it was, and finding the fight that keeps it going.
import { keyOf } from '../../apiserver/index.ts';
import { queryOf } from '../../client/http.ts';
import { labelOfObject } from '../../client/target.ts';
import { groupBy } from '../../json/group-by.ts';
import { equal, type Json } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { listed, shorten } from '../../text/wording.ts';
import { changedFields } from '../../trace/fields.ts';
import type { Finding, Move, Trace, TracedRequest } from '../../trace/trace.ts';
import { type Choice, isTimer } from './choices.ts';
import type { Machine } from './machine.ts';

/**
 * What is waiting to happen: a client's next step, its requeue, or an event on one of its streams. A loop is endless
 * only if it is fair, which is to say that it leaves none of these waiting throughout. Faults need never happen.
 */
export function taskOf({ clients }: Machine, choice: Choice): string | undefined {
  const client = clients[choice.id];
  if (choice.kind === 'fault' || (isTimer(choice) && client?.script?.background)) return undefined;
  if (choice.kind === 'deliver') return `${choice.id} deliver ${choice.stream}`;
  return choice.kind === 'requeue' ? `${choice.id} requeue` : String(choice.id);
}

interface Visit {
  readonly waiting: readonly (string | undefined)[];
  readonly taken: string | undefined;
}

/** The worlds that a run has been through. */
export class Visits {
  private readonly firstAt = new Map<string, number>();
  private readonly visits: Visit[] = [];

  /** Notes the move that is made from a world. */
  add(key: string, visit: Visit): void {
    if (!this.firstAt.has(key)) this.firstAt.set(key, this.visits.length);
    this.visits.push(visit);
  }

  /** The move since which the run has gone round a fair loop, if it has. */
  loopStart(key: string): number | undefined {
    const start = this.firstAt.get(key);
    if (start === undefined) return undefined;
    const loop = this.visits.slice(start);
    const isStarved = (task: string | undefined) =>
      task !== undefined && loop.every(({ waiting, taken }) => taken !== task && waiting.includes(task));
    return loop[0]?.waiting.some(isStarved) ? undefined : start;
  }
}

interface Edit {
  /** One field of one object, or the object's existence. */
  readonly place: string;
  readonly subject: string;
  readonly manager: string;
  readonly before: Json | undefined;
  readonly after: Json | undefined;
  readonly deed: string;
  readonly request: number | undefined;
}

function editsOf({ changes, lane, request }: Move, requests: readonly TracedRequest[]): Edit[] {
  const sent = requests[request ?? -1]?.request;
  const manager = (sent && queryOf(sent).get('fieldManager')) ?? lane;
  return changes.flatMap(({ type, ref, object, previous }): Edit[] => {
    const label = labelOfObject(object, ref);
    if (type !== 'MODIFIED') {
      const after = type === 'ADDED';
      return [
        {
          place: keyOf(ref),
          subject: label,
          manager,
          request,
          before: !after,
          after,
          deed: after ? 'creates it' : 'deletes it',
        },
      ];
    }
    return changedFields(previous, object).map(({ label: field, before, after }) => {
      const deed = after === undefined ? 'removes it' : `sets it to ${shorten(printJson(after), 40)}`;
      return {
        place: `${keyOf(ref)} ${field}`,
        subject: `\`${field}\` of ${label}`,
        manager,
        request,
        before,
        after,
        deed,
      };
    });
  });
}

/** The fields that one manager has put back, at least so many times, as they were before another's write. */
export function fightsIn(moves: readonly Move[], requests: readonly TracedRequest[], times: number): Finding[] {
  const byPlace = groupBy(
    moves.flatMap((move) => editsOf(move, requests)),
    ({ place }) => place,
  );
  return [...byPlace.values()].flatMap((all): Finding[] => {
    const edits = all.slice(-20);
    const undoes = (edit: Edit, at: number) =>
      edits.slice(0, at).some((earlier) => earlier.manager !== edit.manager && equal(earlier.before, edit.after));
    const last = edits.at(-1);
    if (!last || edits.filter(undoes).length < times) return [];
    const deeds = new Map(edits.map(({ manager, deed }) => [manager, `${manager} ${deed}`]));
    const message = `${listed([...deeds.keys()].sort())} fight over ${last.subject}: ${listed([...deeds.values()].sort())}, again and again.`;
    return [{ kind: 'fight', message, request: last.request }];
  });
}

/** For a run in which the default rounds cut a fight off: how many moves it takes to show each side undo the other. */
export function movesOfOneTurn({ moves, requests, findings, doubts = [] }: Trace): number {
  if (!findings.some(({ kind }) => kind === 'fight') || !doubts.some(({ kind }) => kind === 'rounds')) return Infinity;
  const last = moves.findIndex(
    ({ changes }, at) => changes.length > 0 && fightsIn(moves.slice(0, at + 1), requests, 2).length > 0,
  );
  return last < 0 ? Infinity : last + 1;
}
