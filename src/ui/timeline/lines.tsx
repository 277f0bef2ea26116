// The timeline's lines. They pass behind the rows in their way, and only their ends are drawn over a row.
import type { ReactNode } from 'react';
import { type Arrow, arrowsOf } from './arrows.ts';
import { type Box, type Frame, middleOf, staleLabelOf } from './frame.ts';
import type { Mark } from './marks.ts';
import { bandOf, laneKey, type Row, THIN_LANE } from './rows.ts';

const HALF_MARK = 19;
const HALF_STEP = 10;

interface MarkProps {
  frame: Frame;
  mark: Mark;
  lane: Row;
}

/** Draws something for each mark in view that has been made. */
function Layer({ frame, selected, box, draw, children }: LayerProps) {
  const made = frame.marks.filter((mark) => mark.move < frame.playhead && (!mark.isQuiet || mark === selected));
  return (
    <svg className="lines" style={box} viewBox={`${box.left} ${box.top} ${box.width} ${box.height}`}>
      {children}
      {made.map((mark) => {
        const lane = frame.row(laneKey(mark.lane));
        // Zoomed far out, only the writes get a line: the rest would be a blur, and slow to paint.
        if (!lane || (lane.height === THIN_LANE && mark.tone !== 'good' && mark.tone !== 'warn')) return null;
        return <g key={mark.move}>{draw({ frame, mark, lane })}</g>;
      })}
    </svg>
  );
}

interface LinesProps {
  frame: Frame;
  /** It gets its lines even if it is quiet. */
  selected: Mark | undefined;
}

interface LayerProps extends LinesProps {
  box: Box;
  draw: (props: MarkProps) => ReactNode;
  children?: ReactNode;
}

function eachArrow({ frame, mark }: MarkProps, draw: (kind: Arrow['kind'], end: number, row: Row) => ReactNode) {
  return arrowsOf(frame.trace, mark).map(({ kind, row: key }) => {
    const row = frame.row(key);
    const colour = kind === 'write' ? frame.colourOf(mark.lane) : undefined;
    return (
      row && (
        <g key={key} className={`arrow ${kind}`} color={colour}>
          {draw(kind, bandOf(row).top, row)}
        </g>
      )
    );
  });
}

function shafts(props: MarkProps) {
  const { frame, mark, lane } = props;
  const x = mark.x * frame.scale;
  const start = middleOf(lane) + Math.min(mark.detail && !mark.isQuiet ? HALF_MARK : HALF_STEP, lane.height / 2 - 2);
  return eachArrow(props, (kind, end) => (
    <>
      <path d={`M${x} ${start}V${end}`} />
      {kind === 'read' && <path className="head" d={`M${x} ${start + 1}l4 7h-8z`} />}
    </>
  ));
}

function ends(props: MarkProps) {
  const x = props.mark.x * props.frame.scale;
  return eachArrow(props, (kind, y, row) => {
    if (row.kind !== 'object') return null;
    if (kind === 'write') return <path className="head end" d={`M${x} ${y + 6}l5 -9h-10z`} />;
    if (kind === 'read') return <circle className="head end" cx={x} cy={y + 1} r={2.5} />;
    const sign = kind === 'refused' ? `M${x - 2.5} ${y - 0.5}l5 5m0 -5l-5 5` : `M${x - 3} ${y + 0.5}h6m-6 3h6`;
    return (
      <>
        <circle className="head end" cx={x} cy={y + 2} r={6.5} />
        <path className="sign" d={sign} />
      </>
    );
  });
}

/** Joins a write that came too late to the read that it was computed from. */
function StaleRead({ frame, mark, lane }: MarkProps) {
  const stale = lane.height > THIN_LANE && staleLabelOf(frame, mark);
  if (!stale) return null;
  return (
    <g className="stale" data-tone={mark.request?.lostUpdate ? 'warn' : 'bad'}>
      <path d={`M${stale.from} ${middleOf(lane)}H${stale.to}`} />
      {stale.label && (
        <text x={stale.label.left} y={middleOf(lane) - 6}>
          {stale.label.text}
        </text>
      )}
    </g>
  );
}

/** Joins a step inside the server to its request's next step. */
function Flight({ frame, mark, lane }: MarkProps) {
  const moves = mark.request?.moves ?? [];
  const next = moves[moves.indexOf(mark.move) + 1];
  if (next === undefined) return null;
  const waits = frame.trace.moves[mark.move]?.kind === 'wait';
  const path = `M${frame.xOf(mark.move)} ${middleOf(lane)}H${frame.xOf(Math.min(next, frame.playhead - 1))}`;
  return <path className={waits ? 'flight waits' : 'flight'} d={path} color={frame.colourOf(mark.lane)} />;
}

function inLanes(props: MarkProps) {
  return (
    <>
      {props.mark.role === 'step' && <Flight {...props} />}
      {shafts(props)}
      {props.mark.role === 'answer' && <StaleRead {...props} />}
    </>
  );
}

export function LaneLines({ frame, selected }: LinesProps) {
  const { left, width } = frame.lanesBox;
  return (
    <Layer {...{ frame, selected }} box={frame.lanesBox} draw={inLanes}>
      {frame.rows.map(
        (row) =>
          row.kind === 'lane' && <path key={row.key} className="rule" d={`M${left} ${middleOf(row)}h${width}`} />,
      )}
    </Layer>
  );
}

export const ObjectLines = (props: LinesProps) => <Layer {...props} box={props.frame.box} draw={shafts} />;

export const ArrowEnds = (props: LinesProps) => <Layer {...props} box={props.frame.box} draw={ends} />;
