// What a search's passes add up to: fails, holds, or not proved and why.
import { counted, listed, numeral } from '../../text/wording.ts';
import { verdictOf } from '../../trace/trace.ts';
import { builtInClients } from '../format/built-in-clients.ts';
import { allSteps, type Scenario } from '../format/scenario.ts';
import type { Pass } from './pass.ts';
import type { Report, SearchDoubt } from './report.ts';
import type { Tallies } from './tallies.ts';

/** What would make a search of this scenario smaller. */
function waysToShrink({ graph }: Pass): string[] {
  const { scenario } = graph.machine;
  const { interchangeable, versions, clock } = graph.machine.distinctions;
  const steps = scenario.clients.flatMap((client) => allSteps(client.steps));
  const hasDistinctCopies = scenario.clients.some(({ index, family }) => index > 2 && !interchangeable.has(family));
  const hasOwnChoice = scenario.stated.concurrency && scenario.server.concurrency !== 'locked';
  const ways = [
    scenario.clients.length > 2 ? 'fewer clients' : 'fewer steps',
    graph.isBounded && `\`rounds\` below ${scenario.rounds}`,
    scenario.faults.length > 0 && 'fewer faults, or faults for fewer `clients`',
    steps.some((step) => step.kind === 'retry' && step.attempts > 3) && 'fewer `attempts`',
    hasDistinctCopies && 'copies that are not told apart by `client`, `index` or their names',
    hasOwnChoice && '`concurrency: locked`',
    (versions || clock === 'absolute') &&
      builtInClients(scenario.server).length === 0 &&
      'no watch steps, and no expression that looks at a version, a uid or a time',
  ];
  return ways.filter((way) => way !== false);
}

function budgetDoubt(pass: Pass, lead: string): SearchDoubt {
  const switches = pass.switchesCovered;
  const most = switches === 0 ? 'no switch' : `up to ${numeral(switches)} ${switches === 1 ? 'switch' : 'switches'}`;
  const covered =
    switches < 0
      ? 'It did not even cover the orders in which each client runs to its end.'
      : `It covered every order with ${most} away from a client that could go on.`;
  return { kind: 'budget', message: `${lead} ${covered} To shrink it, try: ${waysToShrink(pass).join('; ')}.` };
}

/** Checks hold under `locked`, which nobody chose. These are the reasons not to say so of a real server. */
function realServerDoubts(pass: Pass, locked: Tallies): SearchDoubt[] {
  const { checks, doubts, complete } = pass.tallies();
  const concurrency = 'optimistic';
  const failed = checks.find(({ order }, index) => order && !locked.checks[index]?.order);
  const choice = 'Close the gap, or set `server.concurrency` to `locked` to leave such orders out.';
  if (failed) {
    const message = `“${failed.name}” holds under the default \`locked\` policy, but fails under \`optimistic\`, where a write can come between another's check and its store, as on a real server. ${choice}`;
    return [{ kind: 'real-server', message, order: failed.order, concurrency }];
  }
  // A request that is never sent here, or a namespace that never exists, would have been noticed under `locked`.
  const further = doubts.map((doubt): SearchDoubt => ({
    ...doubt,
    message: `Under \`optimistic\`: ${doubt.message}`,
    concurrency,
  }));
  if (complete || further.length > 0) return further;
  return [
    budgetDoubt(
      pass,
      'The search is complete under `locked`, but the budget ran out under `optimistic`, which behaves as a real server does.',
    ),
  ];
}

function controllersAssumed({ controllers, workloads }: Scenario['server']): string | false {
  if (!workloads && controllers.length === 0) return false;
  const named =
    controllers.length > 0
      ? `${new Intl.ListFormat('en').format(controllers)} ${controllers.length > 1 ? 'each race' : 'races'} with everyone else.`
      : '';
  const together = `The ${named ? 'other ' : ''}built-in controllers act as one client, in a fixed order, and others can move between any two of their writes. To let one race the rest, name it in \`server.controllers\`.`;
  return [
    named,
    workloads && together,
    'Built-in controllers see the store without lag, and their timers do not keep a run going.',
  ]
    .filter(Boolean)
    .join(' ');
}

function assumptionsOf(
  { stated, rounds, recorded, clients, warnings, server }: Scenario,
  { bounded, hasCycles, isUndercounted, endless, doubts }: Tallies,
): string[] {
  const isCut = doubts.some(({ kind }) => kind === 'rounds');
  const background = [...new Set(clients.flatMap((client) => (client.background ? client.family : [])))];
  const bound = `Loops were followed for ${counted(rounds, 'round')}`;
  const whose =
    background.length > 0
      ? `, which is all that ${listed(background)} ever ${background.length > 1 ? 'get' : 'gets'} in the background`
      : ' while others could move';
  const assumptions = [
    ...warnings.map(({ message }) => message),
    bounded && stated.rounds && `${bound}, as \`rounds\` says. Longer runs were not tried.`,
    bounded && !stated.rounds && !isCut && `${bound}${whose}. \`rounds\` sets how many.`,
    hasCycles &&
      !endless &&
      'A loop may go round any number of times. Orders with a round that changes nothing are covered, but not counted.',
    isUndercounted &&
      'So many loops go round at once that the counts are only lower bounds. Every order is still covered.',
    controllersAssumed(server),
    recorded &&
      'These steps were recorded, with the values that were sent then. The search judges the recording, not the program, which may send other values in another order. To try the program itself, use `kuberace explore --client NAME=COMMAND`.',
  ];
  return assumptions.filter((assumption) => assumption !== false);
}

export function reportOn(own: Pass, real: Pass | undefined, states: number): Report {
  const tallies = own.tallies();
  const { hasCycles: _hasCycles, isUndercounted: _isUndercounted, canAllBeRun: _canAllBeRun, ...found } = tallies;
  const isUnfinished = !found.complete && !found.endless;
  const doubts = [
    ...(isUnfinished ? [budgetDoubt(own, `The search hit its budget after ${counted(states, 'state')}.`)] : []),
    ...found.doubts,
    ...(real ? realServerDoubts(real, tallies) : []),
  ];
  const verdict = verdictOf(
    found.checks.some(({ order }) => order),
    doubts,
  );
  return { verdict, ...found, doubts, assumptions: assumptionsOf(own.graph.machine.scenario, tallies), states };
}
