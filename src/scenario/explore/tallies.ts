// What one graph shows: its orders counted by check, finding, leak and outcome, each with the simplest.
import { groupBy } from '../../json/group-by.ts';
import { type Doubt, type FindingKind, FINDINGS, type Trace } from '../../trace/trace.ts';
import { runScenario } from '../run/run.ts';
import { itemAt } from '../run/world.ts';
import type { Ending } from './endings.ts';
import type { Graph } from './graph.ts';
import { Orders } from './orders.ts';
import { type Count, countPaths, firstPathTo, type Paths, serialResults, total } from './paths.ts';
import type { Outcome, Report, SearchDoubt, Tally } from './report.ts';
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
    const isSwapped = new Set(group.map(({ ending }) => ending.casting)).size > 1;
    return { ...sum, ...itemAt(group, sum.index), isSwapped };
  });
  const summaries = summarise(
    groups.map(({ ending }) => ending),
    checkName,
  );
  const outcomes = groups.map(({ orders: count, path, ending, findings, isSwapped }, at): Outcome => {
    const { failed, leaks, hasRefusal } = ending;
    const order = path ? orders.of(path) : [];
    return {
      summary: [...itemAt(summaries, at), ...(isSwapped ? ['or the same with the clients swapped'] : [])],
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

/** It takes a run to name a fight, since a search keeps no record of who wrote what. This is the first that shows one. */
function runWithFight({ machine }: Graph, orders: readonly (readonly string[])[]): Trace | undefined {
  for (const order of orders) {
    const { trace } = runScenario(machine.scenario, { order });
    if (trace.findings.some(({ kind }) => kind === 'fight')) return trace;
  }
  return undefined;
}

const isAboutEnding = ({ kind }: Doubt) => kind === 'rounds' || kind === 'never-settles';

function countEndings(graph: Graph, count: Count): Counted[] {
  const serial = graph.isComplete ? serialResults(graph, count) : undefined;
  return [...count.byEnding].map(([ending, paths]) => {
    const isRace = serial && !ending.hasFault && !ending.repeats && !serial.has(ending.result);
    return { ending, paths, findings: isRace ? [...ending.findings, 'not-serial'] : ending.findings };
  });
}

export function talliesOf(graph: Graph): Tallies {
  const { isComplete: complete, machine } = graph;
  const { scenario, coverage } = machine;
  const count = countPaths(graph);
  const all = countEndings(graph, count);
  const orders = new Orders(graph);
  function tally(name: string, among: readonly Counted[], applies: (one: Counted) => boolean): Tally {
    const { orders: failing, path } = total(among.filter(applies).map(({ paths }) => paths));
    return { name, failing, order: path && orders.of(path) };
  }
  const simplest = (applies: (one: Counted) => boolean) => tally('', all, applies).order;
  const neverEnds = ({ findings }: Counted) => findings.includes('never-ends');

  const unsettled = simplest(({ ending }) => ending.repeats === 'storing changes');
  const unending = unsettled ?? simplest(neverEnds);
  // Where rounds are counted, an order that never ends has all of them. A run that is left to itself is cut to one turn.
  const suspects = [(unending ?? graph.isCut) && [], unending].filter((order) => !!order);
  const fight = runWithFight(graph, unsettled ? [unsettled] : suspects);
  // A loop that the graph did not follow to its end has been judged only by that run.
  const fightDoubts = unending ? [] : (fight?.doubts ?? []).filter(isAboutEnding);
  const doubts = [...coverage.doubts(complete ? 'every-order' : 'part'), ...fightDoubts];
  const isCutFight = !!fight && !unsettled && doubts.some(isAboutEnding);
  // Where the default happened to cut a fight off is of no interest.
  const shown = isCutFight ? all.filter((one) => !neverEnds(one)) : all;

  const checks = scenario.checks.map(({ name }, index): Tally => {
    const ended = tally(name, all, ({ ending }) => ending.failed.includes(index));
    if (ended.order) return ended;
    if (fight?.checks[index]?.result === 'fails') return { name, failing: '1', order: fight.order };
    // An `always` check may have failed in an order that has not been followed to its end.
    const node = graph.firstFailures.get(index);
    return node ? { name, failing: '1', order: orders.of(firstPathTo(node)) } : ended;
  });
  const examples: Partial<Record<SearchDoubt['kind'], readonly string[]>> = {
    'step-error': simplest(({ findings }) => findings.includes('step-error')),
    rounds: fight?.order ?? unending,
    'never-settles': unending ?? fight?.order,
  };
  const leaks = new Set(shown.flatMap(({ ending }) => ending.leaks));
  return {
    complete,
    bounded: graph.isBounded,
    endless: !!unsettled || isCutFight,
    orders: total(all.map(({ paths }) => paths)).orders,
    checks,
    findings: (Object.keys(FINDINGS) as FindingKind[])
      .map((kind) => ({ kind, ...tally(FINDINGS[kind], shown, ({ findings }) => findings.includes(kind)) }))
      .filter(({ order }) => order),
    fights:
      fight?.findings.flatMap(({ kind, message }) => (kind === 'fight' ? { message, order: fight.order } : [])) ?? [],
    neverAccepted: complete ? coverage.alwaysRefused() : [],
    leaks: [...leaks].map((id) => tally(id, shown, ({ ending }) => ending.leaks.includes(id))),
    outcomes: outcomesOf(graph, shown, orders),
    doubts: doubts.map((doubt) => ({ ...doubt, order: examples[doubt.kind] })),
    hasCycles: count.cycles.size > 0,
    isUndercounted: count.isUndercounted,
    canAllBeRun: orders.canAllBeRun,
  };
}
