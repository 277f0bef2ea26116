// The orders that dragging a request gives.
import type { Move, Trace } from '../../trace/trace.ts';
import { compactOrder } from './entries.ts';

/** Waits and misses follow from an order, so the new one finds its own. */
const entriesOf = (moves: readonly Move[]) =>
  moves.filter(({ kind }) => kind !== 'wait' && kind !== 'miss').map(({ entry }) => entry);

/** A request that is dropped in the middle of another would only wait for its lock. */
function outsideLock({ moves }: Trace, place: number, direction: -1 | 1, request: number): number {
  let at = place;
  while (at < moves.length && (moves[at - 1]?.lock ?? request) !== request) at += direction;
  return at;
}

/** The order with a request put just before a move. The client's other moves that are in the way go with it. */
export function moveRequest(trace: Trace, request: number, before: number): string[] {
  const { client, moves: own = [] } = trace.requests[request] ?? {};
  const [first = 0, last = 0] = [own[0], own.at(-1)];
  const place = outsideLock(trace, before, before <= first ? -1 : 1, request);
  const [early, late] = [trace.moves.slice(0, place), trace.moves.slice(place)];
  const isCarried = (move: Move, index: number) =>
    move.lane === client && (index < place ? index >= first : index <= last);
  return compactOrder(
    entriesOf([
      ...early.filter((move, index) => !isCarried(move, index)),
      ...trace.moves.filter(isCarried),
      ...late.filter((move, index) => !isCarried(move, place + index)),
    ]),
  );
}

/** The order with a request moved past the nearest request, or other move, of another lane. */
export function nudgeRequest(trace: Trace, request: number, by: -1 | 1): string[] | undefined {
  const { moves, requests } = trace;
  const { client, moves: own = [] } = requests[request] ?? {};
  const end = own.at(-1) ?? -1;
  const isOther = ({ lane, request: other }: Move, index: number) =>
    lane !== client && (other === undefined || requests[other]?.moves.at(-1) === index);
  const index =
    by < 0
      ? moves.findLastIndex((move, i) => i < end && isOther(move, i))
      : moves.findIndex((move, i) => i > end && isOther(move, i));
  if (end < 0 || index < 0) return undefined;
  const start = requests[moves[index]?.request ?? -1]?.moves[0] ?? index;
  return moveRequest(trace, request, by < 0 ? Math.min(start, own[0] ?? start) : index + 1);
}

/** Moves that must keep their order: a client's own steps, or the events on their way to it. */
export const queueOf = (move: Move | undefined) => `${move?.lane} ${move?.kind === 'deliver'}`;

/** Takes a single move to a new place, and pushes along the moves of its queue that it would otherwise pass. */
export function moveOne({ moves }: Trace, index: number, before: number): string[] {
  const [start, end] = before > index ? [index, before] : [before, index + 1];
  const passed = moves.slice(start, end);
  const own = passed.filter((move) => queueOf(move) === queueOf(moves[index]));
  const others = passed.filter((move) => queueOf(move) !== queueOf(moves[index]));
  const middle = before > index ? [...others, ...own] : [...own, ...others];
  return entriesOf([...moves.slice(0, start), ...middle, ...moves.slice(end)]);
}
