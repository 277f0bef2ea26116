// What a search found. Counts are decimal strings, because they outgrow 2^53.
import type { Doubt, FindingKind, Verdict } from '../../trace/trace.ts';

/** Orders that end in the same way, as far as a person would care. */
export interface Outcome {
  /** What sets it apart from the other outcomes, such as `configmap/counter data.count = "1"`. No two have the same. */
  readonly summary: readonly string[];
  readonly orders: string;
  /** The order with the fewest steps, and then the fewest changes of client. */
  readonly order: readonly string[];
  readonly failedChecks: readonly string[];
  readonly findings: readonly FindingKind[];
  readonly leaks: readonly string[];
  /** A write is refused, and no retry takes it up. */
  readonly hasRefusal: boolean;
}

export interface Tally {
  readonly name: string;
  /** In how many orders the check fails, or the finding appears. */
  readonly failing: string;
  /** The simplest of them. */
  readonly order?: readonly string[];
}

export interface SearchDoubt extends Doubt {
  /** An order that shows it, and the policy that this needs if that is not the scenario's. */
  readonly order?: readonly string[];
  readonly concurrency?: 'optimistic';
}

export interface Fight {
  /** Who fights, and over which field. */
  readonly message: string;
  readonly order: readonly string[];
}

export interface Report {
  /** The one thing to go by. Checks that never fail are proved only if it is not `not-proved` and there are no doubts. */
  readonly verdict: Verdict;
  readonly doubts: readonly SearchDoubt[];
  /** What the verdict rests on in this scenario, such as a bound that its author set. */
  readonly assumptions: readonly string[];
  /** Every order was tried. Otherwise the counts are lower bounds. */
  readonly complete: boolean;
  /** In some order a loop used up its rounds, so longer runs were not tried. */
  readonly bounded: boolean;
  /** Some order goes on changing the cluster for ever, so the counts mean little. */
  readonly endless: boolean;
  readonly orders: string;
  readonly states: number;
  readonly checks: readonly Tally[];
  /** Only those that appear. */
  readonly findings: readonly (Tally & { readonly kind: FindingKind })[];
  readonly fights: readonly Fight[];
  /** A sentence for each write that no order gets accepted. */
  readonly neverAccepted: readonly string[];
  readonly leaks: readonly Tally[];
  /** Failing ones first, then the most common. */
  readonly outcomes: readonly Outcome[];
}

export interface Progress {
  readonly states: number;
  readonly budget: number;
  /** Some order is known to fail a check. `report` has it. */
  readonly hasFailed: boolean;
  /** The search is over: it has nothing left to try, or it hit its budget. */
  readonly done: boolean;
}

/** A search that its caller drives. To cancel it, stop calling `advance`. */
export interface Search {
  /** Tries up to that many more steps. */
  advance(steps: number): Progress;
  /** What has been found so far. */
  report(): Report;
}
