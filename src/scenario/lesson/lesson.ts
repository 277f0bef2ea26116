// A lesson once it has been read and checked. docs/lessons.md describes the YAML that it comes from.
// Prose is plain text: a blank line parts paragraphs, and `code` and **bold** are the only marks.
import type { Check, Scenario } from '../format/scenario.ts';

export const VIEWS = ['owners', 'compare'] as const;

/** An answer's HTTP status, and some words that it holds. */
export interface ExpectedAnswer {
  readonly code: number;
  readonly text: string;
}

/** A sentence about a run, with the test of it. */
export type Claim = { readonly name: string } & (
  | { readonly kind: 'check'; readonly check: Check }
  | { readonly kind: 'answers'; readonly answers: readonly (readonly [client: string, readonly ExpectedAnswer[]])[] }
  /** A finding's kind, or a leak's id. */
  | { readonly kind: 'finds'; readonly found: string }
  /** Such as `4 of 6`, or `none`. */
  | { readonly kind: 'failing'; readonly orders: string }
);

export interface LessonRun {
  readonly title: string;
  /** Whole in itself: its `source` has the order, and no `lesson`. */
  readonly scenario: Scenario;
  readonly explanation: string;
  readonly claims: readonly Claim[];
  /** The client whose last request or event the run opens on. */
  readonly select?: string;
  /** The view that shows its point best, beside the timeline. */
  readonly view?: (typeof VIEWS)[number];
}

/** Other circumstances in which a fix must work too, so that one that fakes the result is found out. */
export interface Trial {
  readonly name: string;
  /** Puts a scenario into those circumstances. */
  apply(scenario: Scenario): Scenario;
}

/** An object, or a whole resource if the name is empty, in any namespace. */
export interface Permitted {
  /** As the author wrote it. */
  readonly text: string;
  readonly group: string;
  readonly resource: string;
  readonly name: string;
}

/** What a fix may create or change, and what it may delete. */
export type Permissions = Readonly<Record<'change' | 'delete', readonly Permitted[]>>;

export interface Challenge {
  readonly kind: 'break' | 'fix';
  readonly task: string;
  /** Where the learner starts. */
  readonly scenario: Scenario;
  /** The keys under `clients` that a fix may change. */
  readonly edit: readonly string[];
  /** Without it, a fix may write anything. */
  readonly may?: Permissions;
  readonly trials: readonly Trial[];
  readonly hints: readonly string[];
  readonly solution: { readonly scenario: Scenario; readonly explanation: string };
}

/** What an index shows of a lesson. */
export interface LessonSummary {
  readonly title: string;
  readonly description: string;
  readonly topic: string;
  /** Parts of the error messages that it explains, by which people find it. */
  readonly errors: readonly string[];
  readonly challenge?: Challenge['kind'];
}

export interface Lesson extends Omit<LessonSummary, 'challenge'> {
  readonly source: string;
  readonly intro: string;
  /** About the first run. `answer` is an index into `choices`. */
  readonly prediction?: { readonly question: string; readonly choices: readonly string[]; readonly answer: number };
  readonly runs: readonly LessonRun[];
  readonly challenge?: Challenge;
}
