// The part of a laid-out timeline that is in view. Only that part is drawn, so a long trace costs no more than a short one.
import type { Trace } from '../../trace/trace.ts';
import { laneColour } from '../theme/colours.ts';
import { firstWhere, type Mark, type Marks } from './marks.ts';
import { laneKey, type Row, type Rows, type Span } from './rows.ts';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

export interface Frame {
  readonly trace: Trace;
  readonly playhead: number;
  readonly scale: number;
  /** What is drawn: the view and a margin around it. */
  readonly box: Box;
  /** The same, of the lanes. */
  readonly lanesBox: Box;
  /** Of the whole timeline. */
  readonly width: number;
  readonly marks: readonly Mark[];
  readonly rows: readonly Row[];
  readonly row: (key: string) => Row | undefined;
  /** A move before the first is at the left end, and one after the last at the right end. */
  xOf(move: number): number;
  widthOf(mark: Mark): number;
  colourOf(lane: string): string;
  /** Those that are in view and have begun by the playhead. */
  visible<T>(spans: readonly Span<T>[]): Span<T>[];
}

export const middleOf = (row: Row) => row.top + row.height / 2;

const MARGIN = 120;

/** The room after the last move, for what is left running. */
export const tailOf = ({ leaks }: Trace) => (leaks.length > 0 ? 132 : 0);

/** Room for the objects, under lanes that stay in view. */
const LEAST_OBJECT_ROOM = 64;

/** How much of the top of the view the lanes keep while the objects scroll under them: nothing, if they are too many. */
export const pinnedHeight = ({ lanesHeight }: Rows, view: Box) =>
  lanesHeight + LEAST_OBJECT_ROOM <= view.height ? lanesHeight : 0;

/** The least scrolling that shows a mark's lane and its object. If both do not fit, it shows the object. */
export function scrollToShow(layout: Rows, view: Box, lane: Row, object: Row | undefined): number {
  const pinned = pinnedHeight(layout, view);
  const showing = (top: number, row: Row) =>
    Math.min(Math.max(top, row.top + row.height - view.height), row.top - pinned);
  const withLane = pinned ? view.top : showing(view.top, lane);
  return object && object.top >= layout.lanesHeight ? showing(withLane, object) : withLane;
}

export function frameOf(trace: Trace, layout: Marks & Rows, playhead: number, scale: number, view: Box): Frame {
  const width = Math.max(layout.width * scale + tailOf(trace), view.width);
  const left = Math.max(view.left - MARGIN, 0);
  const top = Math.max(view.top - MARGIN, 0);
  const right = Math.min(view.left + view.width + MARGIN, width);
  const bottom = Math.min(view.top + view.height + MARGIN, layout.height);
  const xOf = (move: number) => (move < 0 ? 0 : move >= layout.xs.length ? width : (layout.xs[move] ?? 0) * scale);
  const between = <T>(items: readonly T[], reaches: (item: T) => boolean, isPast: (item: T) => boolean) =>
    items.slice(firstWhere(items, reaches), firstWhere(items, isPast));
  const box = { left, top, width: Math.max(right - left, 0), height: Math.max(bottom - top, 0) };
  const pinned = pinnedHeight(layout, view);
  const lanesTop = pinned ? 0 : top;
  const scrolled = between(
    layout.rows,
    (row) => row.top + row.height >= top && row.top >= pinned,
    (row) => row.top > bottom,
  );

  return {
    trace,
    playhead,
    scale,
    box,
    lanesBox: { ...box, top: lanesTop, height: Math.max(Math.min(layout.lanesHeight, bottom) - lanesTop, 0) },
    width,
    marks: between(
      layout.marks,
      ({ x }) => x * scale >= left,
      ({ x }) => x * scale > right,
    ),
    rows: [
      ...between(
        layout.rows,
        () => true,
        (row) => row.top >= pinned,
      ),
      ...scrolled,
    ],
    row: (key) => layout.byKey.get(key),
    xOf,
    widthOf: (mark) => mark.width * Math.min(scale, 1),
    colourOf(lane) {
      const row = layout.byKey.get(laneKey(lane));
      return row?.kind === 'lane' ? laneColour(row.colour) : 'var(--muted)';
    },
    visible: (spans) =>
      between(
        spans,
        ({ to }) => to >= playhead || xOf(to) >= left,
        ({ from }) => from >= playhead || xOf(from) > right,
      ),
  };
}

const LETTER_WIDTH = 6;
const LABEL_GAP = 5;

/** For a write that came too late: the line from its read, and words for the gap before it, if they fit there. */
export function staleLabelOf(frame: Frame, mark: Mark) {
  const { request } = mark;
  const basis = frame.trace.requests[request?.basis ?? -1];
  if (!request || !basis?.version || !(request.lostUpdate || request.response?.status === 409)) return undefined;
  let first = mark;
  while (first.follows?.request === request) first = first.follows;
  const edge = (of: Mark, side: -1 | 1) => of.x * frame.scale + side * (frame.widthOf(of) / 2 + LABEL_GAP);
  const text = `holds rv ${basis.version}`;
  const left = first.follows ? edge(first.follows, 1) : Infinity;
  const fits = left + text.length * LETTER_WIDTH <= edge(first, -1);
  return { from: frame.xOf(basis.moves.at(-1) ?? 0), to: first.x * frame.scale, label: fits && { text, left } };
}
