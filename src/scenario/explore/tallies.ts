// What one graph shows: its orders counted by check, finding, leak and outcome, each with the simplest.
import { groupBy } from '../../json/group-by.ts';
import { type FindingKind, FINDINGS } from '../../trace/trace.ts';
import { runScenario } from '../run/run.ts';
import { itemAt } from '../run/world.ts';
import type { Ending } from './endings.ts';
import type { Graph } from './graph.ts';
import { Orders } from './orders.ts';
import { countPaths, firstPathTo, type Paths, serialResults, total } from './paths.ts';
import type { Fight, Outcome, Report, SearchDoubt, Tally } from './report.ts';
import { summarise } from './summary.ts';

export interface Tallies extends Omit<Report, 'verdict' | 'assumptions' | 'states'> {
  /** Orders with a needless round were left out of the counts. */
  readonly hasCycles: boolean;
  readonly isUndercounted: boolean;
  readonly canAllBeRun: boolean;
}

interface Counted {
  readonly ending: Ending;
  readonly paths: Paths;
  readonly findings: readonly FindingKind[];
}

function outcomesOf({ machine }: Graph, counted: readonly Counted[], orders: Orders): Outcome[] {
  const checkName = (check: number) => itemAt(machine.scenario.checks, check).name;
  const groups = [...groupBy(counted, ({ ending }) => ending.outcome).values()].map((group) => {
    const sum = total(group.map(({ paths }) => paths));
    return { ...sum, ...itemAt(group, sum.index) };
  });
  const summaries = summarise(
    groups.map(({ ending }) => ending),
    checkName,
  );
  const outcomes = groups.map(({ orders: count, path, ending, findings }, at): Outcome => {
    const { failed, leaks, hasRefusal } = ending;
    const order = path ? orders.of(path) : [];
    return {
      summary: itemAt(summaries, at),
      orders: count,
      order,
      failedChecks: failed.map(checkName),
      findings,
      leaks,
      hasRefusal,
    };
  });
  const fails = ({ failedChecks }: Outcome) => Number(failedChecks.length > 0);
  const alphabetically = (a: Outcome, b: Outcome) => (a.summary.join() < b.summary.join() ? -1 : 1);
  return outcomes.sort(
    (a, b) => fails(b) - fails(a) || Number(BigInt(b.orders) - BigInt(a.orders)) || alphabetically(a, b),
  );
}

/** It takes a run to name a fight, since a search keeps no record of who wrote what. */
function fightsAlong({ machine }: Graph, order: readonly string[]): Fight[] {
  const { trace } = runScenario(machine.scenario, { order });
  return trace.findings.flatMap(({ kind, message }) => (kind === 'fight' ? { message, order: trace.order } : []));
}

export function talliesOf(graph: Graph): Tallies {
  const { isComplete: complete, machine } = graph;
  const { scenario, coverage } = machine;
  const count = countPaths(graph);
  const serial = complete ? serialResults(graph, count) : undefined;
  const counted = [...count.byEnding].map(([ending, paths]): Counted => {
    const isRace = serial && !ending.hasFault && !ending.repeats && !serial.has(ending.result);
    return { ending, paths, findings: isRace ? [...ending.findings, 'not-serial'] : ending.findings };
  });
  const orders = new Orders(graph);
  function tally(name: string, applies: (one: Counted) => boolean): Tally {
    const { orders: failing, path } = total(counted.filter(applies).map(({ paths }) => paths));
    return { name, failing, order: path && orders.of(path) };
  }
  const checks = scenario.checks.map(({ name }, index): Tally => {
    const ended = tally(name, ({ ending }) => ending.failed.includes(index));
    // An `always` check may have failed in an order that has not been followed to its end.
    const node = ended.order ? undefined : graph.firstFailures.get(index);
    return node ? { name, failing: '1', order: orders.of(firstPathTo(node)) } : ended;
  });
  const findings = (Object.keys(FINDINGS) as FindingKind[])
    .map((kind) => ({ kind, ...tally(FINDINGS[kind], (one) => one.findings.includes(kind)) }))
    .filter(({ order }) => order);
  const orderOf = (kind: FindingKind) => findings.find((finding) => finding.kind === kind)?.order;

  const unsettled = tally('', ({ ending }) => ending.repeats === 'storing changes').order;
  const unending = unsettled ?? orderOf('never-ends');
  // Where rounds are counted, the simplest order that never ends has all of them. A run by itself is cut to one turn.
  let fights = unending && !unsettled ? fightsAlong(graph, []) : [];
  if (unending && fights.length === 0) fights = fightsAlong(graph, unending);
  const doubts = coverage.doubts(complete ? 'every-order' : 'part');
  const isCutFight = fights.length > 0 && doubts.some(({ kind }) => kind === 'rounds');
  const examples: Partial<Record<SearchDoubt['kind'], readonly string[]>> = {
    'step-error': orderOf('step-error'),
    rounds: fights[0]?.order ?? unending,
    'never-settles': unending,
  };

  return {
    complete,
    bounded: graph.isBounded,
    endless: !!unsettled || isCutFight,
    orders: total(counted.map(({ paths }) => paths)).orders,
    checks,
    findings,
    fights,
    neverAccepted: complete ? coverage.alwaysRefused() : [],
    leaks: [...new Set(counted.flatMap(({ ending }) => ending.leaks))].map((id) =>
      tally(id, ({ ending }) => ending.leaks.includes(id)),
    ),
    outcomes: outcomesOf(graph, counted, orders),
    doubts: doubts.map((doubt) => ({ ...doubt, order: examples[doubt.kind] })),
    hasCycles: count.cycles.size > 0,
    isUndercounted: count.isUndercounted,
    canAllBeRun: orders.canAllBeRun,
  };
}
