// Trying every order. Its parts fit like this:
//
// - `graph.ts` holds the states found so far, merged by `../run/world-keys.ts`. `stepper.ts` makes a step between two.
// - `frontier.ts` says which step to try next, and a `Pass` puts the two together.
// - `paths.ts` counts the orders to each of the `endings.ts`, and `tallies.ts` groups them for the report.
// - This file decides which passes a scenario needs, within one budget, and `verdict.ts` what they add up to.
import { LIMITS } from '../../text/limits.ts';
import type { Scenario } from '../format/scenario.ts';
import { startCluster } from '../format/start-cluster.ts';
import { distinctionsOf } from '../run/distinctions.ts';
import { neverSettles } from './cycles.ts';
import { Pass } from './pass.ts';
import type { Report, Search } from './report.ts';
import type { StepperOptions } from './stepper.ts';
import { reportOn } from './verdict.ts';

export interface SearchOptions extends Pick<StepperOptions, 'onChanges'> {
  /** How many states the search may visit. */
  readonly budget?: number;
}

/** A scenario with many clients or large objects spends its budget sooner: each state may cost this much on average. */
const WORK_PER_STATE = 3000;
const CHARACTERS_PER_STATE = 700;
/** So that a small budget is spent on states, not on the starting objects. */
const LEAST_PAID_STATES = 50_000;

/** A loop that still leads to new states after this many times its rounds is taken to do so for ever. */
const PATIENCE = 4;
/** How far a pass that cannot be completed goes on, for the sake of failures and of shorter examples. */
const FURTHER_STATES = 2000;

/** Explores until nothing is left, or for a little while after it turns out that nothing will be proved. */
function* exploreWhile(pass: Pass, isHopeless: () => boolean): Generator<void, void> {
  const { graph } = pass;
  let [nextLook, giveUpAt] = [64, Infinity];
  while (!graph.isExhausted && pass.states < giveUpAt) {
    yield pass.step();
    const isDue = pass.states >= nextLook;
    if (isDue) nextLook *= 2;
    if (giveUpAt === Infinity && (graph.isCut || (isDue && isHopeless()))) giveUpAt = pass.states + FURTHER_STATES;
  }
}

/** Follows loops for as long as they lead anywhere new. If that settles nothing, a second pass counts their rounds. */
function* tryEveryOrder(passes: Pass[], scenario: Scenario, options: StepperOptions): Generator<void, Pass> {
  if (!distinctionsOf(scenario, startCluster(scenario).now).rounds) {
    const unbounded = new Pass(scenario, { ...options, rounds: PATIENCE * scenario.rounds });
    passes.push(unbounded);
    yield* exploreWhile(unbounded, () => neverSettles(unbounded.graph));
    const { complete, endless, canAllBeRun } = unbounded.tallies();
    if ((complete || endless) && canAllBeRun) return unbounded;
  }
  const pass = new Pass(scenario, { ...options, countsRounds: true });
  passes.push(pass);
  yield* exploreWhile(pass, () => pass.graph.isBounded && !scenario.stated.rounds && pass.tallies().endless);
  return pass;
}

/**
 * A search that its caller drives, so that it can show progress and be cancelled.
 *
 * @example
 * const search = startSearch(scenario);
 * while (!search.advance(1000).done) await showProgress();
 * const { verdict, checks } = search.report();
 */
export function startSearch(scenario: Scenario, options: SearchOptions = {}): Search {
  const budget = Math.min(options.budget ?? LIMITS.budget, LIMITS.maxBudget);
  const paid = Math.max(budget, LEAST_PAID_STATES);
  const own: Pass[] = [];
  /** Under `optimistic`, for a scenario that left the choice of server to us. */
  const real: Pass[] = [];
  const sum = (measure: (pass: Pass) => number) => [...own, ...real].reduce((total, pass) => total + measure(pass), 0);
  const states = () => sum((pass) => pass.states);
  const work = () => sum(({ graph }) => graph.machine.meter.spent);

  function* run(): Generator<void, void> {
    const pass = yield* tryEveryOrder(own, scenario, { onChanges: options.onChanges });
    const { server, stated } = scenario;
    const mayDiffer = !stated.concurrency && server.concurrency === 'locked' && pass.graph.stepper.hasMetGap;
    if (!mayDiffer) return;
    const { complete, doubts, checks } = pass.tallies();
    if (!complete || doubts.length > 0 || checks.every(({ order }) => order)) return;
    yield* tryEveryOrder(real, { ...scenario, server: { ...server, concurrency: 'optimistic' } }, { onlyGaps: true });
  }

  const running = run();
  let isOver = false;
  /** It never stops between two passes, where a report would take the first for the whole. */
  function step(): void {
    do isOver = !!running.next().done;
    while (!isOver && (real.at(-1) ?? own.at(-1))?.graph.isExhausted);
  }
  function isDone(): boolean {
    const isTooLarge =
      sum(({ graph }) => graph.characters) > paid * CHARACTERS_PER_STATE ||
      sum(({ graph }) => graph.edgeCount) > LIMITS.searchSteps;
    return isOver || states() > budget || work() > paid * WORK_PER_STATE || isTooLarge;
  }
  step();

  return {
    advance(steps) {
      const pause = work() + steps * WORK_PER_STATE;
      for (let left = steps; left > 0 && work() <= pause && !isDone(); left--) step();
      return { states: states(), budget, hasFailed: !!own.at(-1)?.graph.firstFailures.size, done: isDone() };
    },
    report: () => reportOn(own.at(-1)!, real.at(-1), states()),
  };
}

/**
 * Tries every order, or as many as the budget allows.
 *
 * @example
 * const { verdict, doubts, orders } = explore(parseScenario(text));
 */
export function explore(scenario: Scenario, options?: SearchOptions): Report {
  const search = startSearch(scenario, options);
  search.advance(Infinity);
  return search.report();
}
