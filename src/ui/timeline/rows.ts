// The timeline's rows, top to bottom: each lane with its caches, the write lock, then each object.
import { keyOf, type KubeObject } from '../../apiserver/index.ts';
import { COMMAND_WATCH, type TracedCommand } from '../../trace/commands.ts';
import { senderOf } from '../../trace/inspect.ts';
import type { Lag, Lane, Leak, Move, Trace, TracedObject } from '../../trace/trace.ts';
import { sharedLaneOf } from './controllers.ts';
import type { Mark, Marks } from './marks.ts';

/** Something that holds from one move until another. `from` is -1 before the first, and `to` is Infinity at the end. */
export type Span<T> = T & { readonly from: number; to: number };

export type Version = Span<{ object: KubeObject | undefined; previous?: KubeObject; writer?: string }>;
export type Hold = Span<{ holder: string; waiting: Set<string> }>;

type Content =
  | { kind: 'lane'; lane: Lane; colour: number; leaks: readonly Leak[] }
  | { kind: 'cache'; client: string; stream: string; spans: Span<Lag>[] }
  | { kind: 'commands'; client: string; spans: Span<{ command: TracedCommand }>[] }
  | { kind: 'lock'; spans: Hold[] }
  | { kind: 'object'; object: TracedObject; spans: Version[] }
  /** Stands for the objects that only routine writes touch. */
  | { kind: 'others'; count: number };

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

const HEIGHTS = { lane: 48, commands: 24, cache: 28, lock: 28, object: 54, others: 54 };
const CROWDED = { lanes: 5, laneHeight: 42 };
/** Of a lane whose marks are too small for words. */
export const THIN_LANE = 20;
const TOP = 2;
/** The greyest of the lanes' colours. */
const CONTROLLER_COLOUR = 5;
const DIVIDE = 4;

/** The part of a row that its bands fill. An object has room above, so that an arrow's end touches no other. */
export function bandOf({ kind, top, height }: Row): { top: number; height: number } {
  const [above, below] = kind === 'object' || kind === 'others' ? [8, 2] : [3, 3];
  return { top: top + above, height: height - above - below };
}

function objectRows(trace: Trace, xs: Float64Array) {
  const rows = new Map<string, Content & { kind: 'object' }>();
  for (const object of trace.objects) {
    rows.set(object.key, { kind: 'object', object, spans: [{ from: -1, to: Infinity, object: object.initial }] });
  }
  for (const [from, { changes, lane, request }] of trace.moves.entries()) {
    const sent = trace.requests[request ?? -1];
    for (const { ref, type, object, previous } of changes) {
      const spans = rows.get(keyOf(ref))?.spans ?? [];
      const last = spans.at(-1);
      if (last) last.to = from;
      // A filter can leave thousands of versions with no room between them.
      if (last && xs[last.from] === xs[from]) spans.pop();
      spans.push({
        from,
        to: Infinity,
        object: type === 'DELETED' ? undefined : object,
        previous,
        writer: sent ? senderOf(sent) : lane,
      });
    }
  }
  return rows;
}

/** Each reaches to the client's next command, which leaves room for its words. */
function commandSpans({ commands = [] }: Trace, client: string) {
  const own = commands.filter((command) => command.client === client);
  return own.map((command, index) => ({ command, from: command.first, to: own[index + 1]?.first ?? Infinity }));
}

function lockHolds({ moves, requests }: Trace, drawn: ReadonlySet<number>): Hold[] {
  const holds: Hold[] = [];
  let hold: Hold | undefined;
  for (const [index, { lock, waiting }] of moves.entries()) {
    if (lock !== moves[index - 1]?.lock) {
      if (hold) hold.to = index;
      const request = lock !== undefined && drawn.has(lock) ? requests[lock] : undefined;
      const holder = request && senderOf(request);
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

export interface RowOptions {
  /** A lane or an object that has no mark gets no row. */
  readonly onlyDrawn?: boolean;
  readonly thin?: boolean;
  /** The key of the selected request's object, which is shown even if only routine writes touch it. */
  readonly selected?: string;
}

/** The shared lane gives way to the lanes that its marks are in: none, itself, or one for each controller. */
function lanesOf(trace: Trace, marks: readonly Mark[]): { lane: Lane; colour: number }[] {
  const shared = sharedLaneOf(trace);
  return trace.lanes.flatMap((lane, colour) => {
    if (lane !== shared) return [{ lane, colour }];
    const names = new Set(marks.filter(({ move }) => trace.moves[move]?.lane === lane.name).map((mark) => mark.lane));
    return [...names].map((name) => ({ lane: { ...lane, name }, colour: CONTROLLER_COLOUR }));
  });
}

/** The objects that the shared lane alone touches, in no mark that is drawn in full. */
function routineObjects(trace: Trace, marks: readonly Mark[]): Set<string> {
  if (!sharedLaneOf(trace)) return new Set();
  const keys = new Set(trace.objects.map(({ key }) => key));
  for (const { isQuiet, request } of marks) {
    if (isQuiet || !request) continue;
    keys.delete(request.object ?? '');
    for (const { ref } of request.changes) keys.delete(keyOf(ref));
  }
  return keys;
}

export function stackRows(trace: Trace, { marks, xs }: Marks, { onlyDrawn, thin, selected }: RowOptions = {}): Rows {
  const drawnRequests = new Set<number>();
  const drawnRows = new Set<string>();
  for (const { lane, request, isQuiet } of marks) {
    drawnRows.add(laneKey(lane));
    if (request && !isQuiet) drawnRequests.add(request.index);
    if (onlyDrawn && request?.object) drawnRows.add(objectKey(request.object));
  }

  const rows: Row[] = [];
  const lanes = lanesOf(trace, marks);
  const laneHeight = thin ? THIN_LANE : lanes.length > CROWDED.lanes ? CROWDED.laneHeight : HEIGHTS.lane;
  let top = TOP;
  function add(key: string, content: Content) {
    const height = content.kind === 'lane' ? laneHeight : HEIGHTS[content.kind];
    rows.push({ ...content, key, top, height });
    top += height;
  }

  const caches = [...cacheRows(trace, xs)];
  for (const { lane, colour } of lanes) {
    if ((onlyDrawn || lane.kind === 'server') && !drawnRows.has(laneKey(lane.name))) continue;
    const leaks = trace.leaks.filter(({ client }) => client === lane.name);
    add(laneKey(lane.name), { kind: 'lane', lane, colour, leaks });
    const spans = commandSpans(trace, lane.name);
    if (spans.length > 0) add(`commands ${lane.name}`, { kind: 'commands', client: lane.name, spans });
    for (const [key, cache] of caches)
      if (cache.client === lane.name && cache.stream !== COMMAND_WATCH) add(key, cache);
  }
  const holds = lockHolds(trace, drawnRequests);
  if (holds.length > 0) {
    top += DIVIDE;
    add('lock', { kind: 'lock', spans: holds });
  }
  const lanesHeight = top;
  top += DIVIDE;

  const objects = objectRows(trace, xs);
  const routine = routineObjects(trace, marks);
  for (const [key, row] of objects) {
    if (!routine.has(key) && (!onlyDrawn || drawnRows.has(objectKey(key)))) add(objectKey(key), row);
  }
  // They take turns in one row, so that stepping through a rollout does not change the timeline's height.
  const others = new Set(marks.flatMap(({ request }) => (routine.has(request?.object ?? '') ? [request?.object] : [])));
  const shown = others.has(selected) ? objects.get(selected ?? '') : undefined;
  if (shown) add(objectKey(shown.object.key), shown);
  else if (others.size > 0) add('others', { kind: 'others', count: others.size });
  return { rows, byKey: new Map(rows.map((row) => [row.key, row])), height: top + 6, lanesHeight };
}
