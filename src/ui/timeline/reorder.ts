// The order that results from moving a mark.
import { moveRequest, nudgeRequest, type Move, type Trace } from '../../scenario/index.ts';
import type { Mark } from './marks.ts';

/** Moves that must keep their order: a client's own steps, or the events on their way to it. */
const queueOf = (move: Move | undefined) => `${move?.lane} ${move?.kind === 'deliver'}`;

/** Takes a single move to a new place, and pushes along the moves of its queue that it would otherwise pass. */
function moveOne({ moves }: Trace, index: number, before: number): string[] {
  const [start, end] = before > index ? [index, before] : [before, index + 1];
  const passed = moves.slice(start, end);
  const own = passed.filter((move) => queueOf(move) === queueOf(moves[index]));
  const others = passed.filter((move) => queueOf(move) !== queueOf(moves[index]));
  const middle = before > index ? [...others, ...own] : [...own, ...others];
  // Waits and misses follow from an order, so the new one finds its own.
  return [...moves.slice(0, start), ...middle, ...moves.slice(end)]
    .filter(({ kind }) => kind !== 'wait' && kind !== 'miss')
    .map(({ entry }) => entry);
}

/** With server steps shown, a mark is one step. Otherwise an answer stands for its whole request. */
const wholeRequest = ({ request, role }: Mark, steps: boolean) => (role === 'answer' && !steps ? request : undefined);

/** The order with a mark put in the gap before the mark at `place`. */
export function dropAt(trace: Trace, marks: readonly Mark[], mark: Mark, place: number, steps: boolean): string[] {
  // Not that mark's own move: it may have earlier steps folded into it.
  const before = (marks[place - 1]?.move ?? -1) + 1;
  const request = wholeRequest(mark, steps);
  return request ? moveRequest(trace, request.index, before) : moveOne(trace, mark.move, before);
}

/** The nearest mark in that direction that this one can pass. */
export function neighbourOf({ moves }: Trace, marks: readonly Mark[], place: number, by: -1 | 1): number | undefined {
  const queue = (at: number) => queueOf(moves[marks[at]?.move ?? -1]);
  let other = place + by;
  while (marks[other] && queue(other) === queue(place)) other += by;
  return marks[place] && marks[other] && other;
}

/** The order with the mark at `place` moved past its neighbour. */
export function nudge(trace: Trace, marks: readonly Mark[], place: number, by: -1 | 1, steps: boolean) {
  const [mark, other] = [marks[place], neighbourOf(trace, marks, place, by)];
  if (!mark || other === undefined) return undefined;
  const request = wholeRequest(mark, steps);
  const past = request && nudgeRequest(trace, request.index, by);
  return past ?? dropAt(trace, marks, mark, by < 0 ? other : other + 1, steps);
}
