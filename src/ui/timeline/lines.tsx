// The lines of the timeline: reads come up from an object, writes go down to it, and refusals stop short of it.
import { keyOf } from '../../apiserver/index.ts';
import { middleOf, type Frame } from './frame.ts';
import { isRefused, isWrite } from './labels.ts';
import type { Mark } from './marks.ts';
import { cacheKey, laneKey, objectKey, THIN_LANE, type Row } from './rows.ts';

const HALF_MARK = 19;
const HALF_STEP = 10;
const HALF_WIDTH = 39;
const LETTER_WIDTH = 5;
const MOST_ARROWS = 12;

const HEADS = {
  read: (x: number, y: number) => `M${x} ${y}l4 7h-8z`,
  write: (x: number, y: number) => `M${x} ${y}l5 -9h-10z`,
  refused: (x: number, y: number) => `M${x - 4} ${y - 13}l8 8m0 -8l-8 8`,
  unchanged: (x: number, y: number) => `M${x - 5} ${y - 11}h10m-10 4h10`,
};

interface Arrow {
  readonly kind: keyof typeof HEADS;
  readonly row: Row | undefined;
}

function arrowsOf({ trace, row }: Frame, { move: index, request, role, lane }: Mark): Arrow[] {
  const move = trace.moves[index];
  if (!move) return [];
  if (move.changes.length > 0) {
    const keys = new Set(move.changes.slice(0, MOST_ARROWS).map(({ ref }) => objectKey(keyOf(ref))));
    return [...keys].map((key) => ({ kind: 'write', row: row(key) }));
  }
  if (!request) return [];
  if (request.cached) return [{ kind: 'read', row: row(cacheKey(lane, request.ref?.resource ?? '')) }];
  const target = row(objectKey(request.object ?? ''));
  if (role === 'step' || !request.response) return move.kind === 'wait' ? [] : [{ kind: 'read', row: target }];
  if (isRefused(request)) return [{ kind: 'refused', row: target }];
  return [{ kind: isWrite(request) ? 'unchanged' : 'read', row: target }];
}

function Arrows({ frame, mark, lane }: { frame: Frame; mark: Mark; lane: Row }) {
  const x = mark.x * frame.scale;
  const start = middleOf(lane) + Math.min(mark.detail ? HALF_MARK : HALF_STEP, lane.height / 2 - 2);
  return arrowsOf(frame, mark).map(({ kind, row }) => {
    if (!row) return null;
    const end = row.top + 3;
    const stop = { read: end, write: end - 8, refused: end - 17, unchanged: end - 15 }[kind];
    return (
      <g key={row.key} className={`arrow ${kind}`} color={kind === 'write' ? frame.colourOf(mark.lane) : undefined}>
        <path d={`M${x} ${start}V${stop}`} />
        <path className="head" d={HEADS[kind](x, kind === 'read' ? start + 1 : end)} />
      </g>
    );
  });
}

/** Joins a write that came too late to the read that it was computed from. */
function StaleRead({ frame, mark: { request, lane: name } }: { frame: Frame; mark: Mark }) {
  const lane = frame.row(laneKey(name));
  const basis = frame.trace.requests[request?.basis ?? -1];
  if (!lane || lane.height === THIN_LANE) return null;
  if (!request || !basis?.version || !(request.lostUpdate || request.response?.status === 409)) return null;
  const [from, to] = [frame.xOf(basis.moves.at(-1) ?? 0), frame.xOf(request.moves[0] ?? 0)];
  const words = `holds rv ${basis.version}`;
  return (
    <g className="stale" data-tone={request.lostUpdate ? 'warn' : 'bad'}>
      <path d={`M${from} ${middleOf(lane)}H${to}`} />
      <text x={from + HALF_WIDTH} y={middleOf(lane) - 6}>
        {words.length * LETTER_WIDTH <= to - from - 2 * HALF_WIDTH && words}
      </text>
    </g>
  );
}

/** Joins a step inside the server to its request's next step. */
function Flight({ frame, mark, lane }: { frame: Frame; mark: Mark; lane: Row }) {
  const moves = mark.request?.moves ?? [];
  const next = moves[moves.indexOf(mark.move) + 1];
  if (next === undefined) return null;
  const waits = frame.trace.moves[mark.move]?.kind === 'wait';
  const path = `M${frame.xOf(mark.move)} ${middleOf(lane)}H${frame.xOf(Math.min(next, frame.playhead - 1))}`;
  return <path className={waits ? 'flight waits' : 'flight'} d={path} color={frame.colourOf(mark.lane)} />;
}

export function Lines({ frame }: { frame: Frame }) {
  const { left, top, width, height } = frame.box;
  const made = frame.marks.filter(({ move }) => move < frame.playhead);
  return (
    <svg className="lines" style={frame.box} viewBox={`${left} ${top} ${width} ${height}`}>
      {frame.rows.map(
        (row) =>
          row.kind === 'lane' && <path key={row.key} className="rule" d={`M${left} ${middleOf(row)}h${width}`} />,
      )}
      {made.map((mark) => {
        const lane = frame.row(laneKey(mark.lane));
        // Zoomed far out, only the writes get a line: the rest would be a blur, and slow to paint.
        if (!lane || (lane.height === THIN_LANE && mark.tone !== 'good' && mark.tone !== 'warn')) return null;
        return (
          <g key={mark.move}>
            {mark.role === 'step' && <Flight frame={frame} mark={mark} lane={lane} />}
            <Arrows frame={frame} mark={mark} lane={lane} />
          </g>
        );
      })}
      {made.map((mark) => mark.role === 'answer' && <StaleRead key={mark.move} frame={frame} mark={mark} />)}
    </svg>
  );
}
