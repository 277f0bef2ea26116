// What a search found. Counts are decimal strings, because they outgrow 2^53.
import type { FindingKind } from '../../trace/trace.ts';

/** Orders that end in the same way, as far as a person would care. */
export interface Outcome {
  /** What sets it apart from the other outcomes, such as `configmap/counter data.count = "1"`. */
  readonly summary: readonly string[];
  readonly orders: string;
  /** The order with the fewest steps, and then the fewest changes of client. */
  readonly order: readonly string[];
  readonly failedChecks: readonly string[];
  readonly findings: readonly FindingKind[];
  readonly leaks: readonly string[];
}

export interface Tally {
  readonly name: string;
  /** In how many orders the check fails, or the finding appears. */
  readonly failing: string;
  /** The simplest of them. */
  readonly order?: readonly string[];
}

export interface Report {
  /** Every order was tried. Otherwise the counts are lower bounds and nothing is proved. */
  readonly complete: boolean;
  /** In some order a loop used up its rounds, so longer runs were not tried. */
  readonly bounded: boolean;
  readonly orders: string;
  readonly states: number;
  readonly checks: readonly Tally[];
  /** Only those that appear. */
  readonly findings: readonly (Tally & { readonly kind: FindingKind })[];
  readonly leaks: readonly Tally[];
  /** Failing ones first, then the most common. */
  readonly outcomes: readonly Outcome[];
}

export interface Progress {
  readonly states: number;
  readonly budget: number;
  /** The search is over: it is complete, or it hit its budget. */
  readonly done: boolean;
}

/** A search that its caller drives. To cancel it, stop calling `advance`. */
export interface Search {
  /** Tries up to that many more steps. */
  advance(steps: number): Progress;
  /** What has been found so far. */
  report(): Report;
}
