// The timeline's rows, top to bottom: each lane with its caches, the write lock, then each object.
import { keyOf, type KubeObject } from '../../apiserver/index.ts';
import type { Lag, Lane, Leak, Move, Trace, TracedObject } from '../../trace/trace.ts';
import type { Marks } from './marks.ts';

/** Something that holds from one move until another. `from` is -1 before the first, and `to` is Infinity at the end. */
export type Span<T> = T & { readonly from: number; to: number };

export type Version = Span<{ object: KubeObject | undefined; previous?: KubeObject; writer?: string }>;
export type Hold = Span<{ holder: string; waiting: Set<string> }>;

type Content =
  | { kind: 'lane'; lane: Lane; colour: number; leaks: readonly Leak[] }
  | { kind: 'cache'; client: string; stream: string; spans: Span<Lag>[] }
  | { kind: 'lock'; spans: Hold[] }
  | { kind: 'object'; object: TracedObject; spans: Version[] };

export type Row = Content & { readonly key: string; readonly top: number; readonly height: number };

export interface Rows {
  readonly rows: readonly Row[];
  readonly byKey: ReadonlyMap<string, Row>;
  readonly height: number;
  /** Of the part above the objects: the lanes, their caches and the lock. */
  readonly lanesHeight: number;
}

export const laneKey = (name: string) => `lane ${name}`;
export const objectKey = (key: string) => `object ${key}`;
export const cacheKey = (client: string, stream: string) => `cache ${client} ${stream}`;

const HEIGHTS = { lane: 48, cache: 28, lock: 28, object: 54 };
const CROWDED = { lanes: 5, laneHeight: 42 };
/** Of a lane whose marks are too small for words. */
export const THIN_LANE = 20;
const TOP = 2;
const DIVIDE = 4;

/** The part of a row that its bands fill. An object has room above, so that an arrow's end touches no other. */
export function bandOf({ kind, top, height }: Row): { top: number; height: number } {
  const [above, below] = kind === 'object' ? [8, 2] : [3, 3];
  return { top: top + above, height: height - above - below };
}

function objectRows(trace: Trace, xs: Float64Array) {
  const rows = new Map<string, Content & { kind: 'object' }>();
  for (const object of trace.objects) {
    rows.set(object.key, { kind: 'object', object, spans: [{ from: -1, to: Infinity, object: object.initial }] });
  }
  for (const [from, { changes, lane }] of trace.moves.entries()) {
    for (const { ref, type, object, previous } of changes) {
      const spans = rows.get(keyOf(ref))?.spans ?? [];
      const last = spans.at(-1);
      if (last) last.to = from;
      // A filter can leave thousands of versions with no room between them.
      if (last && xs[last.from] === xs[from]) spans.pop();
      spans.push({ from, to: Infinity, object: type === 'DELETED' ? undefined : object, previous, writer: lane });
    }
  }
  return rows;
}

function lockHolds({ moves, requests }: Trace, drawn: ReadonlySet<number>): Hold[] {
  const holds: Hold[] = [];
  let hold: Hold | undefined;
  for (const [index, { lock, waiting }] of moves.entries()) {
    if (lock !== moves[index - 1]?.lock) {
      if (hold) hold.to = index;
      const holder = lock !== undefined && drawn.has(lock) ? requests[lock]?.client : undefined;
      hold = holder === undefined ? undefined : { from: index, to: Infinity, holder, waiting: new Set() };
      if (hold) holds.push(hold);
    }
    for (const waiter of waiting) hold?.waiting.add(requests[waiter]?.client ?? '');
  }
  return holds;
}

function cacheRows({ moves, requests }: Trace, xs: Float64Array) {
  const opensWatch = ({ lane, request = -1 }: Move, { client }: Lag) =>
    lane === client && requests[request]?.verb === 'watch';
  const rows = new Map<string, Content & { kind: 'cache' }>();
  for (const [index, move] of moves.entries()) {
    for (const lag of move.lag) {
      const key = cacheKey(lag.client, lag.stream);
      const row = rows.get(key) ?? { kind: 'cache', client: lag.client, stream: lag.stream, spans: [] };
      rows.set(key, row);
      const last = row.spans.at(-1);
      if (last?.to === index && last.behind === lag.behind && (!lag.behind || last.revision === lag.revision)) {
        last.to = index + 1;
        continue;
      }
      if (last && xs[last.from] === xs[index]) row.spans.pop();
      // A cache, unlike a watch that this move opened, was there before the first move.
      const from = index === 0 && lag.behind === 0 && !opensWatch(move, lag) ? -1 : index;
      row.spans.push({ ...lag, from, to: index + 1 });
    }
  }
  return rows;
}

/** With `onlyDrawn`, a lane or an object that has no mark gets no row. */
export function stackRows(trace: Trace, { marks, xs }: Marks, onlyDrawn: boolean, thin = false): Rows {
  const drawnRequests = new Set<number>();
  const drawnRows = new Set<string>();
  for (const { lane, request } of marks) {
    drawnRows.add(laneKey(lane));
    if (request) drawnRequests.add(request.index);
    if (onlyDrawn && request?.object) drawnRows.add(objectKey(request.object));
  }

  const rows: Row[] = [];
  const laneHeight = thin ? THIN_LANE : trace.lanes.length > CROWDED.lanes ? CROWDED.laneHeight : HEIGHTS.lane;
  let top = TOP;
  function add(key: string, content: Content) {
    const height = content.kind === 'lane' ? laneHeight : HEIGHTS[content.kind];
    rows.push({ ...content, key, top, height });
    top += height;
  }

  const caches = [...cacheRows(trace, xs)];
  for (const [colour, lane] of trace.lanes.entries()) {
    if ((onlyDrawn || lane.kind === 'server') && !drawnRows.has(laneKey(lane.name))) continue;
    const leaks = trace.leaks.filter(({ client }) => client === lane.name);
    add(laneKey(lane.name), { kind: 'lane', lane, colour, leaks });
    for (const [key, cache] of caches) if (cache.client === lane.name) add(key, cache);
  }
  const holds = lockHolds(trace, drawnRequests);
  if (holds.length > 0) {
    top += DIVIDE;
    add('lock', { kind: 'lock', spans: holds });
  }
  const lanesHeight = top;
  top += DIVIDE;
  for (const [key, row] of objectRows(trace, xs)) {
    if (!onlyDrawn || drawnRows.has(objectKey(key))) add(objectKey(key), row);
  }
  return { rows, byKey: new Map(rows.map((row) => [row.key, row])), height: top + 6, lanesHeight };
}
