// The order that results from moving a mark.
import { moveOne, moveRequest, nudgeRequest, queueOf } from '../../scenario/index.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Mark } from './marks.ts';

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
