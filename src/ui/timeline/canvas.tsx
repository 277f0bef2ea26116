import { type KeyboardEvent, useEffect, useEffectEvent, useId, useLayoutEffect, useMemo, useRef } from 'react';
import { arrowsOf } from './arrows.ts';
import { Bands } from './bands.tsx';
import { selecting, type Viewed } from './cursor.ts';
import { frameOf, pinnedHeight, scrollToShow, tailOf } from './frame.ts';
import { ArrowEnds, LaneLines, ObjectLines } from './lines.tsx';
import { firstWhere, type Mark, type Marks } from './marks.ts';
import { Pill } from './pill.tsx';
import { RowLabel } from './row-label.tsx';
import { laneKey, type Row, type Rows } from './rows.ts';
import { useDrag } from './use-drag.ts';
import { useViewport } from './use-viewport.ts';

interface Props extends Viewed {
  layout: Marks & Rows;
  zoom: number;
  /** The index of the selected mark, or -1. */
  place: number;
  describedBy: string;
  onDrop: ((mark: Mark, place: number) => void) | undefined;
  onNudge: (by: -1 | 1) => void;
  onToggleControllers: () => void;
}

/** A short run is stretched to fill the view, up to this much. */
const MOST_STRETCH = 2.4;
const PAGE = 10;

export function Canvas({
  trace,
  layout,
  zoom,
  cursor,
  place,
  describedBy,
  onCursor,
  onDrop,
  onNudge,
  onToggleControllers,
}: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const view = useViewport(scroller);
  const scale = zoom * Math.min(Math.max((view.width - tailOf(trace)) / (layout.width || 1), 1), MOST_STRETCH);
  const frame = frameOf(trace, layout, cursor.playhead, scale, view);
  const { marks } = layout;
  const selected = marks[place];

  /** The index of the mark that a dragged one would land before, unless that is where it already is. */
  function landing(mark: Mark, offset: number): number | undefined {
    const index = firstWhere(marks, ({ x }) => x > mark.x + offset / scale);
    return marks[index] === mark || marks[index - 1] === mark ? undefined : index;
  }
  const { drag, cancel, handlersFor } = useDrag(scroller, (mark, offset) => {
    const index = landing(mark, offset);
    // A finger drags without a click, so this may be the first that is heard of it.
    onCursor(selecting(cursor, mark.move));
    if (index !== undefined) onDrop?.(mark, index);
  });
  const target = drag?.offset === undefined ? undefined : landing(drag.mark, drag.offset);

  const reveal = useEffectEvent((mark: Mark | undefined) => {
    const [element, row] = [scroller.current, mark && frame.row(laneKey(mark.lane))];
    if (!element || !mark || !row) return;
    const [centred, reach] = [mark.x * scale - view.width / 2, (view.width - frame.widthOf(mark)) / 2];
    if (Math.abs(element.scrollLeft - centred) > reach) element.scrollLeft = centred;
    const object = frame.row(arrowsOf(trace, mark)[0]?.row ?? '');
    element.scrollTop = scrollToShow(layout, { ...view, top: element.scrollTop }, row, object);
  });
  const followed = selected ?? marks[firstWhere(marks, ({ move }) => move >= cursor.playhead - 1)];
  // A mark that is being held must stay under the pointer.
  const mayScroll = view.width > 0 && !drag;
  useEffect(() => {
    if (mayScroll) reveal(followed);
  }, [followed, mayScroll]);

  // Zooming keeps the middle of the view where it is.
  const lastZoom = useRef(zoom);
  const recentre = useEffectEvent((ratio: number) => {
    scroller.current?.scrollTo({ left: (view.left + view.width / 2) * ratio - view.width / 2 });
  });
  useLayoutEffect(() => {
    if (zoom !== lastZoom.current) recentre(zoom / lastZoom.current);
    lastZoom.current = zoom;
  }, [zoom]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape') return cancel();
    const by = ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 } as const)[event.key];
    const jump = { Home: 0, End: marks.length - 1, PageUp: place - PAGE, PageDown: place + PAGE }[event.key];
    const index = by ? place + by : jump;
    if (index === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (by && event.shiftKey) return onNudge(by);
    const next = marks[Math.min(Math.max(index, 0), marks.length - 1)];
    if (next) onCursor(selecting(cursor, next.move));
  }

  const inView = frame.marks.filter(({ lane }) => frame.rows.some(({ key }) => key === laneKey(lane)));
  const pills = selected && !inView.includes(selected) ? [...inView, selected] : inView;
  const dropX = (index: number) => {
    const [left, right] = [marks[index - 1], marks[index]];
    return (((left?.x ?? -20) + (right?.x ?? (left?.x ?? 0) + 100)) / 2) * scale;
  };
  const namesNamespaces = useMemo(
    () => new Set(trace.objects.flatMap(({ ref }) => ref.namespace || [])).size > 1,
    [trace],
  );
  const laneRows = frame.rows.filter(({ top }) => top < layout.lanesHeight);
  const objectRows = frame.rows.filter(({ top }) => top >= layout.lanesHeight);
  const isShared = (row: Row) => row.kind === 'lane' && !trace.lanes.includes(row.lane);
  const labels = (rows: readonly Row[]) =>
    rows.map((row) => (
      <RowLabel
        key={row.key}
        {...{ row, namesNamespaces }}
        onToggle={isShared(row) ? onToggleControllers : undefined}
      />
    ));
  const bands = (rows: readonly Row[]) => rows.map((row) => <Bands key={row.key} frame={frame} row={row} />);
  return (
    <div
      ref={scroller}
      className="timeline-canvas"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A <select> cannot draw a timeline.
      role="listbox"
      aria-label="Steps of the run"
      aria-orientation="horizontal"
      aria-describedby={describedBy}
      aria-activedescendant={selected && `${id}${selected.move}`}
      data-before={view.left > 0 || undefined}
      data-after={view.left + view.width < frame.width - 2 || undefined}
      data-below={view.top + view.height < layout.height - 8 || undefined}
      data-pinned={pinnedHeight(layout, view) > 0 || undefined}
      data-above={view.top > 0 || undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className="row-labels" style={{ height: layout.height }} aria-hidden="true">
        {labels(objectRows)}
        <div className="lanes" style={{ height: layout.lanesHeight }}>
          {labels(laneRows)}
        </div>
      </div>
      <div className="plot" style={{ width: frame.width, height: layout.height }} data-movable={onDrop && ''}>
        <div aria-hidden="true">
          <ObjectLines frame={frame} selected={selected} />
          {bands(objectRows)}
          <ArrowEnds frame={frame} selected={selected} />
        </div>
        <div className="lanes" style={{ height: layout.lanesHeight }}>
          <div aria-hidden="true">
            <LaneLines frame={frame} selected={selected} />
            {bands(laneRows)}
            {target !== undefined && <div className="drop-line" style={{ left: dropX(target) }} />}
          </div>
          {pills.map((mark) => (
            <Pill
              key={mark.move}
              id={`${id}${mark.move}`}
              frame={frame}
              mark={mark}
              aria-selected={mark === selected}
              offset={drag?.mark === mark ? drag.offset : undefined}
              onMouseDown={() => onCursor(selecting(cursor, mark.move))}
              {...(onDrop && handlersFor(mark))}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
