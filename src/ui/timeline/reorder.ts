// The order that results from moving a mark.
import { moveRequest, type Move, type Trace } from '../../scenario/index.ts';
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
  return [...moves.slice(0, start), ...middle, ...moves.slice(end)].map(({ entry }) => entry);
}

/** With server steps shown, a mark is one step. Otherwise an answer stands for its whole request. */
export function dropBefore(trace: Trace, mark: Mark, before: number, steps: boolean): string[] {
  const whole = mark.request && mark.role === 'answer' && !steps;
  return whole ? moveRequest(trace, mark.request.index, before) : moveOne(trace, mark.move, before);
}

/** The move that begins the gap before a mark, which is earlier than the mark's own if it has steps folded into it. */
export const gapBefore = (marks: readonly Mark[], place: number) => (marks[place - 1]?.move ?? -1) + 1;

/** Where a mark goes to pass the nearest mark of another client, if there is one. */
export function nudgeTarget(trace: Trace, marks: readonly Mark[], place: number, by: -1 | 1): number | undefined {
  const queue = (at: number) => queueOf(trace.moves[marks[at]?.move ?? -1]);
  let other = place + by;
  while (marks[other] && queue(other) === queue(place)) other += by;
  return marks[other] && gapBefore(marks, by < 0 ? other : other + 1);
}
