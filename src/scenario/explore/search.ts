// Trying every order.
import { groupBy } from '../../json/group-by.ts';
import { LIMITS } from '../../text/limits.ts';
import { type FindingKind, FINDINGS } from '../../trace/trace.ts';
import type { Scenario } from '../format/scenario.ts';
import { itemAt } from '../run/world.ts';
import type { Ending } from './endings.ts';
import { Graph } from './graph.ts';
import { type Paths, pathsByEnding, serialResults, total } from './paths.ts';
import type { Outcome, Report, Search, Tally } from './report.ts';
import { summarise } from './summary.ts';

export interface SearchOptions {
  /** How many states the search may visit. */
  readonly budget?: number;
}

/** A scenario with many clients or large objects spends its budget sooner: each state may cost this much on average. */
const WORK_PER_STATE = 3000;
const CHARACTERS_PER_STATE = 700;
/** So that a small budget is spent on states, not on the starting objects. */
const LEAST_PAID_STATES = 50_000;

interface Counted {
  readonly ending: Ending;
  readonly paths: Paths;
  readonly findings: readonly FindingKind[];
}

function outcomesOf(counted: readonly Counted[], { checks }: Scenario): Outcome[] {
  const groups = [...groupBy(counted, ({ ending }) => ending.outcome).values()];
  const summaries = summarise(groups.map((group) => itemAt(group, 0).ending));
  const outcomes = groups.map((group, place): Outcome => {
    const { orders, order = [], index } = total(group.map(({ paths }) => paths));
    const { ending, findings } = itemAt(group, index);
    const failedChecks = ending.failed.map((check) => itemAt(checks, check).name);
    return { summary: itemAt(summaries, place), orders, order, failedChecks, findings, leaks: ending.leaks };
  });
  const fails = ({ failedChecks }: Outcome) => Number(failedChecks.length > 0);
  const alphabetically = (a: Outcome, b: Outcome) => (a.summary.join() < b.summary.join() ? -1 : 1);
  return outcomes.sort(
    (a, b) => fails(b) - fails(a) || Number(BigInt(b.orders) - BigInt(a.orders)) || alphabetically(a, b),
  );
}

function reportOn(graph: Graph, scenario: Scenario): Report {
  const { isComplete: complete, bounded } = graph;
  const serial = complete ? serialResults(graph) : undefined;
  const counted = [...pathsByEnding(graph)].map(([ending, paths]): Counted => {
    const isRace = serial && !ending.hasFault && !serial.has(ending.result);
    return { ending, paths, findings: isRace ? [...ending.findings, 'not-serial'] : ending.findings };
  });
  function tally(name: string, applies: (one: Counted) => boolean): Tally {
    const { orders, order } = total(counted.filter(applies).map(({ paths }) => paths));
    return { name, failing: orders, order };
  }
  const kinds = Object.keys(FINDINGS) as FindingKind[];
  return {
    complete,
    bounded,
    orders: total(counted.map(({ paths }) => paths)).orders,
    states: graph.size.states,
    checks: scenario.checks.map(({ name }, index) => tally(name, ({ ending }) => ending.failed.includes(index))),
    findings: kinds
      .map((kind) => ({ kind, ...tally(FINDINGS[kind], ({ findings }) => findings.includes(kind)) }))
      .filter(({ order }) => order),
    leaks: [...new Set(counted.flatMap(({ ending }) => ending.leaks))].map((id) =>
      tally(id, ({ ending }) => ending.leaks.includes(id)),
    ),
    outcomes: outcomesOf(counted, scenario),
  };
}

/**
 * A search that its caller drives, so that it can show progress and be cancelled.
 *
 * @example
 * const search = startSearch(scenario);
 * while (!search.advance(1000).done) await showProgress();
 * const { complete, checks } = search.report();
 */
export function startSearch(scenario: Scenario, options: SearchOptions = {}): Search {
  const budget = Math.min(options.budget ?? LIMITS.budget, LIMITS.maxBudget);
  const paid = Math.max(budget, LEAST_PAID_STATES);
  const graph = new Graph(scenario);
  function isDone(): boolean {
    const { states, work, characters } = graph.size;
    return (
      graph.isComplete || states > budget || work > paid * WORK_PER_STATE || characters > paid * CHARACTERS_PER_STATE
    );
  }
  return {
    advance(steps) {
      const pause = graph.size.work + steps * WORK_PER_STATE;
      for (let left = steps; left > 0 && graph.size.work <= pause && !isDone(); left--) graph.extend();
      return { states: graph.size.states, budget, done: isDone() };
    },
    report: () => reportOn(graph, scenario),
  };
}

/**
 * Tries every order, or as many as the budget allows.
 *
 * @example
 * const { complete, orders, checks } = explore(parseScenario(text));
 */
export function explore(scenario: Scenario, options?: SearchOptions): Report {
  const search = startSearch(scenario, options);
  search.advance(Infinity);
  return search.report();
}
