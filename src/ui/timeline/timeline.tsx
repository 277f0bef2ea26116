import { type ReactNode, useDeferredValue, useId, useMemo, useState } from 'react';
import { Button, IconButton } from '../controls/button.tsx';
import { Deferred } from '../controls/deferred.tsx';
import { lazyPart } from '../controls/lazy-part.ts';
import { SearchInput } from '../controls/search-input.tsx';
import { Canvas } from './canvas.tsx';
import { sharedLaneOf } from './controllers.ts';
import { requestOf, type Viewed } from './cursor.ts';
import { firstWhere, type Mark, placeMarks } from './marks.ts';
import { dropAt, neighbourOf, nudge } from './reorder.ts';
import { stackRows } from './rows.ts';
import { Transport } from './transport.tsx';
import './timeline.css';
import './marks.css';

const MoveList = lazyPart(async () => (await import('./move-list.tsx')).MoveList);

interface Props extends Viewed {
  /** Without it, the order cannot be changed. */
  onReorder?: (order: readonly string[]) => void;
  /** Whether it opens with the server's steps shown. */
  withSteps?: boolean;
  /** Goes beside the heading. */
  status?: ReactNode;
  /** Stands in for a trace that has no moves. */
  empty?: ReactNode;
}

const ZOOMS = [0.15, 0.3, 0.55, 1, 1.6];
/** A run with more moves than this gets a filter and a zoom. */
const LONG_RUN = 24;
/** Below this zoom no words fit on a mark, so lanes get thin too. */
const THIN_ZOOM = 0.5;
/** Rows that are higher than this in all may not fit. */
const HIGH_ROWS = 340;
const SHORT_NAME = 12;

/** Draws any trace. It keeps only how it is viewed; the cursor and the order belong to its parent. */
export function Timeline({
  trace,
  cursor,
  onCursor,
  onReorder,
  withSteps = false,
  status,
  empty = 'No requests yet.',
}: Props) {
  const id = useId();
  const [steps, setSteps] = useState(withSteps);
  const [controllers, setControllers] = useState(false);
  const [asText, setAsText] = useState(false);
  const [typed, setTyped] = useState('');
  const [level, setLevel] = useState(ZOOMS.indexOf(1));
  const [tall, setTall] = useState(false);
  const long = trace.moves.length > LONG_RUN;
  const zoom = long ? (ZOOMS[level] ?? 1) : 1;
  const thin = zoom < THIN_ZOOM;
  const filter = useDeferredValue(long ? typed.trim() : '');
  const whole = useMemo(() => placeMarks(trace, { steps, controllers, filter: '' }), [trace, steps, controllers]);
  const placed = useMemo(
    () => (filter ? placeMarks(trace, { steps, controllers, filter }) : whole),
    [trace, steps, controllers, filter, whole],
  );
  const request = useMemo(() => requestOf(trace, cursor.selected), [trace, cursor.selected]);
  const selected = request?.controller && request.object;
  const rows = useMemo(
    () => stackRows(trace, placed, { onlyDrawn: filter !== '', thin, selected }),
    [trace, placed, filter, thin, selected],
  );
  const sharedLane = sharedLaneOf(trace)?.name;
  const hasControllers = trace.requests.some(({ client }) => client === sharedLane);
  const { marks } = placed;
  const hasSteps = trace.requests.some(({ moves }) => moves.length > 1);
  const longNames = hasControllers || trace.lanes.some(({ name }) => name.length > SHORT_NAME);

  // A step that is folded away is selected through its request's answer.
  const nearest = firstWhere(marks, ({ move }) => move >= (cursor.selected ?? Infinity));
  const isSelected = (mark?: Mark) => mark && (mark.move === cursor.selected || (request && mark.request === request));
  const place = isSelected(marks[nearest]) ? nearest : -1;

  const drop = onReorder && ((mark: Mark, at: number) => onReorder(dropAt(trace, marks, mark, at, steps)));
  const isStuck = (by: -1 | 1) => neighbourOf(trace, marks, place, by) === undefined;
  function move(by: -1 | 1) {
    const order = nudge(trace, marks, place, by, steps);
    if (order) onReorder?.(order);
  }

  let body = (
    <Canvas
      {...{ trace, cursor, place, zoom, onCursor }}
      layout={{ ...placed, ...rows }}
      describedBy={`${id}keys`}
      onDrop={drop}
      onNudge={move}
      onToggleControllers={() => setControllers(!controllers)}
    />
  );
  if (marks.length === 0) body = <div className="timeline-empty muted">{filter ? 'No request matches.' : empty}</div>;
  else if (asText) {
    body = (
      <Deferred name="The list">
        <MoveList {...{ trace, marks, cursor, onCursor }} />
      </Deferred>
    );
  }

  return (
    <section
      className="card timeline"
      aria-labelledby={id}
      data-long-names={longNames || undefined}
      data-thin={thin || undefined}
      data-tall={tall || undefined}
    >
      <div className="row timeline-bar">
        <h2 className="eyebrow" id={id}>
          Timeline
        </h2>
        <div className="row timeline-status">{status}</div>
        {long && (
          <div className="row">
            <SearchInput label="Filter requests" placeholder="Filter: bob put 409" value={typed} onChange={setTyped} />
            <IconButton
              icon="minus"
              label="Zoom out"
              aria-disabled={level === 0}
              onClick={() => setLevel(Math.max(level - 1, 0))}
            />
            <IconButton
              icon="plus"
              label="Zoom in"
              aria-disabled={level === ZOOMS.length - 1}
              onClick={() => setLevel(Math.min(level + 1, ZOOMS.length - 1))}
            />
          </div>
        )}
        <div className="row">
          {hasControllers && (
            <Button small aria-pressed={controllers} onClick={() => setControllers(!controllers)}>
              Each controller
            </Button>
          )}
          {hasSteps && (
            <Button small aria-pressed={steps} onClick={() => setSteps(!steps)}>
              Show server steps
            </Button>
          )}
          <Button small aria-pressed={asText} onClick={() => setAsText(!asText)}>
            As text
          </Button>
          {(tall || rows.height > HIGH_ROWS) && (
            <IconButton
              icon="expand"
              className="icon-only taller"
              label="Taller timeline"
              aria-pressed={tall}
              onClick={() => setTall(!tall)}
            />
          )}
        </div>
      </div>
      {body}
      <p className="visually-hidden" id={`${id}keys`}>
        The arrow keys select a step.{drop && ' Shift with the left or right arrow moves it earlier or later.'}
      </p>
      <div className="row timeline-foot" hidden={trace.moves.length === 0}>
        <Transport marks={marks} playhead={cursor.playhead} onCursor={onCursor} />
        {drop && (
          <div className="row">
            <span className="muted">Drag a request, or move it</span>
            <Button small title="Shift + ←" aria-disabled={isStuck(-1)} onClick={() => move(-1)}>
              Earlier
            </Button>
            <Button small title="Shift + →" aria-disabled={isStuck(1)} onClick={() => move(1)}>
              Later
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
