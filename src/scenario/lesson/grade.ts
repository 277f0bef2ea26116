import { orMistake, ScenarioError } from '../../text/error.ts';
import { numeral } from '../../text/wording.ts';
import { doubtText } from '../../trace/explain/timeline-text.ts';
import type { Progress, Report } from '../explore/report.ts';
import { type SearchOptions, startSearch } from '../explore/search.ts';
import type { Scenario } from '../format/scenario.ts';
import { runScenario } from '../run/run.ts';
import { failingOrders, failuresIn, refusalsIn } from './failure.ts';
import type { Challenge } from './lesson.ts';
import { overstep } from './permissions.ts';
import { brokenRule } from './rules.ts';

/** Plain data. Its sentences are prose, as a lesson's are. */
export interface Grade {
  /** `refused`: it broke a rule of the challenge. `undecided`: it is not proved. Only `passed` is a pass. */
  readonly verdict: 'passed' | 'failed' | 'refused' | 'undecided';
  readonly headline: string;
  readonly details: readonly string[];
  /** An order in which a fix fails. With `trial`, the source is not the attempt's own but that of the trial so named. */
  readonly counterexample?: {
    readonly source: string;
    readonly order: readonly string[];
    readonly trial?: string;
    /** The policy that the order needs, if it is not the scenario's. */
    readonly concurrency?: 'optimistic';
  };
}

const STEPS_BETWEEN_PAUSES = 200;

const refusal = (why: string): Grade => ({ verdict: 'refused', headline: 'That does not count.', details: [why] });

function gradeOrder(attempt: Scenario): Grade {
  const { trace } = runScenario(attempt);
  const details = failuresIn(trace);
  if (details.length > 0) return { verdict: 'passed', headline: 'You broke it.', details };
  if (!trace.finished) return { verdict: 'undecided', headline: 'This run hit a limit before it ended.', details };
  return { verdict: 'failed', headline: 'Nothing goes wrong in this order. Try another.', details };
}

function* search(scenario: Scenario, options: SearchOptions, isDecided: () => boolean): Generator<Progress, Report> {
  const running = startSearch(scenario, options);
  for (let progress; !(progress = running.advance(STEPS_BETWEEN_PAUSES)).done && !isDecided();) yield progress;
  return running.report();
}

/** Nothing if every order passes. */
function shortfall(scenario: Scenario, report: Report, trial?: string): Grade | undefined {
  const { count: failing, order } = failingOrders(report);
  if (order) {
    const { trace } = runScenario(scenario, { order });
    const details = [...failuresIn(trace), ...refusalsIn(trace)];
    const tally =
      failing === BigInt(report.orders)
        ? 'Every order fails.'
        : `It fails in ${numeral(failing)} of ${numeral(report.orders)} orders.`;
    const own = report.complete && !report.endless ? tally : 'Some orders fail.';
    return {
      verdict: 'failed',
      headline: trial ? 'That passes here, but does not do the whole job.' : `Not yet. ${own}`,
      details: trial ? [`It fails in another trial: ${trial}`, ...details] : details,
      counterexample: { source: scenario.source, order, trial },
    };
  }
  if (report.verdict === 'holds') return undefined;
  const details = [
    ...(trial ? [`In another trial: ${trial}`] : []),
    ...report.doubts.map(doubtText),
    ...report.neverAccepted,
  ];
  const headline = report.doubts[0]?.kind === 'budget' ? 'There are too many orders to try.' : 'That is not proved.';
  const shown = report.doubts.find((doubt) => doubt.order);
  const counterexample = shown?.order && {
    source: scenario.source,
    order: shown.order,
    concurrency: shown.concurrency,
    trial,
  };
  return { verdict: 'undecided', headline, details, counterexample };
}

function* gradeFix(
  { trials, may, edit }: Challenge,
  attempt: Scenario,
  given?: SearchOptions,
): Generator<Progress, Grade> {
  let overstepped: string | undefined;
  const options: SearchOptions = {
    ...given,
    onChanges({ name, family }, changes) {
      if (may && edit.includes(family)) for (const change of changes) overstepped ??= overstep(may, name, change);
    },
  };
  const report = yield* search(attempt, options, () => !!overstepped);
  if (overstepped) return refusal(overstepped);
  const own = shortfall(attempt, report);
  if (own) return own;
  for (const trial of trials) {
    const scenario = orMistake(() => trial.apply(attempt));
    if (scenario instanceof ScenarioError)
      return refusal(`It cannot run in another trial: ${trial.name} ${scenario.reason}`);
    const grade = shortfall(scenario, yield* search(scenario, options, () => !!overstepped), trial.name);
    if (overstepped) return refusal(overstepped);
    if (grade) return grade;
  }
  return {
    verdict: 'passed',
    headline:
      report.orders === '1'
        ? 'Fixed. There is one order, and it passes.'
        : `Fixed. All ${numeral(report.orders)} orders pass.`,
    details: [...trials.map(({ name }) => `It also passes this trial: ${name}`), ...report.assumptions],
  };
}

/**
 * Grades an attempt, pausing every few milliseconds so that its caller can show progress or give up.
 * For `break`, what is graded is the attempt's `order`.
 */
export function* startGrading(
  challenge: Challenge,
  attempt: Scenario,
  options?: SearchOptions,
): Generator<Progress, Grade> {
  const broken = brokenRule(challenge, attempt);
  if (broken) return refusal(broken);
  return challenge.kind === 'break' ? gradeOrder(attempt) : yield* gradeFix(challenge, attempt, options);
}

/**
 * Grades an attempt in one go.
 *
 * @example
 * const { verdict, headline } = grade(challenge, { ...challenge.scenario, order: ['alice', 'bob', 'alice'] });
 */
export function grade(challenge: Challenge, attempt: Scenario, options?: SearchOptions): Grade {
  const grading = startGrading(challenge, attempt, options);
  for (;;) {
    const { done, value } = grading.next();
    if (done) return value;
  }
}
