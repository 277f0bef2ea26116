import type { ClusterState } from '../../apiserver/index.ts';
import { removedUnseen } from '../../trace/explain/removal-gap.ts';
import { isRefused, type Trace, type TracedRequest } from '../../trace/trace.ts';
import { routineRequests } from './controllers.ts';

/** Where a person is in a trace. */
export interface Cursor {
  /** How many moves have been made. Later ones are drawn without their results. */
  readonly playhead: number;
  /** The move in the inspector. */
  readonly selected: number | undefined;
}

/** What every view of a run takes. */
export interface Viewed {
  trace: Trace;
  /** As the run left it. A recording has none. */
  cluster?: ClusterState;
  cursor: Cursor;
  onCursor: (cursor: Cursor) => void;
}

export const cursorAfter = (playhead: number): Cursor => ({ playhead, selected: playhead ? playhead - 1 : undefined });

export const selecting = (cursor: Cursor, move: number): Cursor => ({
  playhead: Math.max(cursor.playhead, move + 1),
  selected: move,
});

export function requestOf(trace: Trace, move: number | undefined): TracedRequest | undefined {
  return trace.requests[trace.moves[move ?? -1]?.request ?? -1];
}

/** The whole run, with what most needs explaining selected, or else a given client's last request or event. */
export function openingCursor(trace: Trace, client?: string): Cursor {
  const { moves, findings } = trace;
  const routine = routineRequests(trace);
  const requests = trace.requests.filter(({ index }) => !routine.has(index));
  const preferred = moves.findLastIndex(({ lane, kind, request, event }) =>
    client ? lane === client && (request !== undefined || event) : kind === 'panic',
  );
  const telling =
    trace.requests[findings.find(({ request }) => request !== undefined)?.request ?? -1] ??
    requests.find(({ response }) => response?.status === 409) ??
    requests.find((request) => request.fault ?? (!request.cached && isRefused(request))) ??
    requests.find(removedUnseen) ??
    requests.findLast(({ changes }) => changes.length > 0);
  const end = cursorAfter(moves.length);
  return { ...end, selected: preferred >= 0 ? preferred : (telling?.moves.at(-1) ?? end.selected) };
}

/** The move of another run that plays the same part: the same client's nth request, delivery or timer. */
function counterpart(from: Trace, index: number, to: Trace): number | undefined {
  const move = from.moves[index];
  const request = requestOf(from, index);
  if (request) {
    const siblings = ({ requests }: Trace) => requests.filter(({ client }) => client === request.client);
    const moves = siblings(to)[siblings(from).indexOf(request)]?.moves;
    const sameStep = moves?.find((other) => to.moves[other]?.kind === move?.kind);
    return index === request.moves.at(-1) ? moves?.at(-1) : (sameStep ?? moves?.at(-1));
  }
  const alike = ({ moves }: Trace) =>
    moves.flatMap(({ lane, kind }, at) => (lane === move?.lane && kind === move.kind ? [at] : []));
  return alike(to)[alike(from).indexOf(index)];
}

/** Keeps the selection on the same step when a scenario runs again. */
export function carryCursor(from: Trace, { selected }: Cursor, to: Trace): Cursor {
  const same = selected === undefined ? undefined : counterpart(from, selected, to);
  return same === undefined ? openingCursor(to) : { playhead: to.moves.length, selected: same };
}
