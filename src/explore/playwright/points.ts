// Where a rival's write or a fault falls among a page's requests. Each is counted from 1.
import { OptionError } from '../../hosts/cluster/options.ts';

export interface Point {
  /** The rival acts before this request of the page's. Without it, she acts when the page has settled. */
  readonly rival?: number;
  /** The answer to this write of the page's is lost. */
  readonly lostResponse?: number;
  /** This watch event is late, and so are those behind it. */
  readonly lateEvent?: number;
  /** The events of the rival's write are late. */
  readonly lateRival?: number;
}

const WORDS: Readonly<Record<keyof Point, string>> = {
  rival: 'rival',
  lostResponse: 'lost-response',
  lateEvent: 'late-event',
  lateRival: 'rival-with-late-events',
};

const KINDS = Object.keys(WORDS) as (keyof Point)[];

export const orderOf = (point: Point) => KINDS.flatMap((kind) => (point[kind] ? `${WORDS[kind]}:${point[kind]}` : []));

export function pointOf(order: readonly string[]): Point {
  const entries = order.map((entry) => {
    const [, word, number] = /^(.*):([1-9]\d*)$/.exec(entry) ?? [];
    const kind = KINDS.find((known) => WORDS[known] === word);
    if (!kind) throw new OptionError(`order takes entries such as rival:2 or lost-response:1; not "${entry}".`);
    return [kind, Number(number)];
  });
  return Object.fromEntries(entries) as Point;
}
