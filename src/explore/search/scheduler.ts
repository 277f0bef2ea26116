// Promises and processes cannot be forked, so each order is a fresh execution. A scheduler steers it, one step at a time.

/** A step that could come next. */
export interface Option {
  readonly client: string;
  /** How an order names it: `alice`, `alice:deliver:pods`, `alice:lost-response`. */
  readonly entry: string;
  /** What it would do, such as `PUT /api/v1/…`. On the same order, it has to be the same each time. */
  readonly action: string;
  /** A request's body, where that has to be the same too. */
  readonly body?: string;
  readonly isFault?: boolean;
}

/** The keys of the store that a step read and wrote. A key that ends in `/`, or is empty, covers all that start with it. */
export interface Footprint {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

/** One step of an execution. The first of `options` is the one that disturbs least: it keeps to the last client. */
export interface Decision {
  readonly options: readonly Option[];
  readonly chosen: Option;
  readonly footprint: Footprint;
}

export type Choose = (options: readonly Option[], history: readonly Decision[]) => Option;

export interface Scheduler {
  /** The decisions with which the next order starts, or nothing if no order is left. */
  next(): readonly Decision[] | undefined;
  /** Called for each step after those. */
  readonly choose: Choose;
  /** Called with the whole order when it has ended. */
  record(history: readonly Decision[]): void;
}

/** For a step that any other may depend on, such as one that moves the clock. */
export const EVERYTHING: Footprint = { reads: [''], writes: [''] };

const covers = (key: string, other: string) =>
  key === other || ((key === '' || key.endsWith('/')) && other.startsWith(key));

const overlap = (keys: readonly string[], others: readonly string[]) =>
  keys.some((key) => others.some((other) => covers(key, other) || covers(other, key)));

/** Whether swapping two neighbouring steps changes nothing but the numbers in versions and uids. */
export function areIndependent(first: Decision, second: Decision): boolean {
  const [a, b] = [first.footprint, second.footprint];
  if (first.chosen.client === second.chosen.client || a === EVERYTHING || b === EVERYTHING) return false;
  return !overlap(a.writes, b.writes) && !overlap(a.writes, b.reads) && !overlap(a.reads, b.writes);
}

export const entriesOf = (history: readonly Decision[]) => history.map(({ chosen }) => chosen.entry);

/** An execution always offers at least one option. */
export const firstOption = (options: readonly Option[]) => options[0]!;

/** Part `current` of `total`, counted from 1. */
export interface Shard {
  readonly current: number;
  readonly total: number;
}

export const WHOLE: Shard = { current: 1, total: 1 };

export const owns = ({ current, total }: Shard, part: number) => part % total === current - 1;
