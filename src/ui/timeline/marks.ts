// Which moves are drawn, and where along the timeline. Positions are pixels at a zoom of 1.
import { rememberingObjects } from '../../apiserver/index.ts';
import { senderOf } from '../../trace/inspect.ts';
import type { Trace, TracedRequest } from '../../trace/trace.ts';
import { routineRequests } from './controllers.ts';
import { eventLabel, type Label, reasonOf, requestLabel, stepLabel } from './labels.ts';

export interface View {
  /** Opens each request into its steps inside the server. */
  readonly steps: boolean;
  /** Words that a request must all have, among its client, verb, target and status. */
  readonly filter: string;
  /** Opens the controllers' lane into one for each, and draws all their writes in full. */
  readonly controllers?: boolean;
}

export interface Mark extends Label {
  readonly move: number;
  readonly lane: string;
  readonly request: TracedRequest | undefined;
  /** A `step` comes before its request's `answer`. An `event` belongs to no request. */
  readonly role: 'answer' | 'step' | 'event';
  /** A controller's routine write: a tick without words, which takes next to no room. */
  readonly isQuiet: boolean;
  /** Of its centre. */
  readonly x: number;
  readonly width: number;
  /** The mark before it in its lane. */
  readonly follows: Mark | undefined;
}

export interface Marks {
  readonly marks: readonly Mark[];
  /** The position of every move, drawn or not. */
  readonly xs: Float64Array;
  readonly width: number;
}

export const CHARACTER_WIDTH = 7;
const PADDING = 18;
const GAP = 12;
const LEAST_PITCH = 54;
const LEAD = 8;
const TICK = { width: 7, gap: 3 };
/** Room for the label of an object's version. */
const VERSION_WIDTH = 92;

/** A move's label with server steps folded, and the text that a filter searches. */
interface Wording {
  readonly label: Label;
  readonly text: string;
}

/** Wording a long trace takes far longer than placing it, so each keystroke in the filter reuses this. */
const wordingsOf = rememberingObjects((trace: Trace): Wording[] => {
  const texts = trace.requests.map((request) => {
    const { client, verb, label, response, lostUpdate } = request;
    return `${client} ${senderOf(request)} ${verb} ${label} ${response?.status} ${reasonOf(request)} ${lostUpdate ? 'lost update' : ''}`.toLowerCase();
  });
  return trace.moves.map((move, index) => {
    const request = trace.requests[move.request ?? -1];
    if (!request)
      return { label: eventLabel(move), text: `${move.lane} ${move.kind} ${move.text ?? ''}`.toLowerCase() };
    const label =
      request.moves.at(-1) === index ? requestLabel(request, move) : stepLabel(trace, index, request, false);
    return { label, text: texts[request.index] ?? '' };
  });
});

/** Nothing came between this step and its request's answer, so the answer can stand for both. */
function runsStraightOn({ moves }: TracedRequest, index: number): boolean {
  return (moves.at(-1) ?? index) - index === moves.length - 1 - moves.lastIndexOf(index);
}

type Sized = Pick<Mark, 'width' | 'isQuiet'>;

/** Marks in different lanes may overlap, so long as neither covers the other's arrow. */
function pitchBetween(a: Sized, b: Sized): number {
  if (a.isQuiet && b.isQuiet) return TICK.width + TICK.gap;
  return Math.max(LEAST_PITCH, Math.max(a.width, b.width) / 2 + GAP);
}

export function placeMarks(trace: Trace, { steps, filter, controllers }: View): Marks {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const worded = wordingsOf(trace);
  const routine = controllers || filter ? undefined : routineRequests(trace);
  const marks: Mark[] = [];
  const xs = new Float64Array(trace.moves.length);
  const lastInLane = new Map<string, Mark>();
  let width = 0;
  let lastWrite = 0;

  for (let index = 0; index < trace.moves.length; index++) {
    const move = trace.moves[index]!;
    const previous = marks.at(-1);
    const request = trace.requests[move.request ?? -1];
    const role = !request ? 'event' : request.moves.at(-1) === index ? 'answer' : 'step';
    xs[index] = previous?.x ?? 0;
    const isQuiet = Boolean(request && routine?.has(request.index));
    if (request && role === 'step' && (!steps || isQuiet) && runsStraightOn(request, index)) continue;
    const { label, text } = worded[index]!;
    if (!words.every((word) => text.includes(word))) continue;

    const { title, detail, tone } =
      request && role === 'step' && steps ? stepLabel(trace, index, request, true) : label;
    const size = isQuiet ? TICK.width : Math.max(title.length, detail.length) * CHARACTER_WIDTH + PADDING;
    const lane = controllers && request ? senderOf(request) : move.lane;
    const follows = lastInLane.get(lane);
    const gap = isQuiet && follows?.isQuiet ? TICK.gap : GAP;
    const laneStart = follows ? follows.x + follows.width / 2 + gap : LEAD;
    const needsRoom = move.changes.length > 0 && !isQuiet;
    const afterPrevious = previous ? previous.x + pitchBetween(previous, { width: size, isQuiet }) : 0;
    // A routine write may begin the next version of the same object, so it too leaves room for the last one's label.
    const afterWrite = move.changes.length > 0 ? lastWrite + (isQuiet ? 1.6 : 1) * VERSION_WIDTH : 0;
    const x = Math.max(afterPrevious, laneStart + size / 2, afterWrite);
    if (needsRoom) lastWrite = x;
    const mark = { title, detail, tone, move: index, lane, request, role, isQuiet, x, width: size, follows } as const;
    marks.push(mark);
    lastInLane.set(lane, mark);
    width = Math.max(width, x + size / 2 + GAP, x + VERSION_WIDTH);
    for (let at = index; at === index || (request && isFolded(trace, at, request, previous)); at--) xs[at] = x;
  }
  return { marks, xs, width };
}

const isFolded = ({ moves }: Trace, index: number, request: TracedRequest, previous: Mark | undefined) =>
  index > (previous?.move ?? -1) && moves[index]?.request === request.index;

/** The index of the first item that passes a test which, once passed, every later item passes too. */
export function firstWhere<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
