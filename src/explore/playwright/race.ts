// The `race` fixture. A page cannot be steered step by step, so each run changes one thing at one point.
import type { Browser, TestInfo } from '@playwright/test';
import { controlsOf } from '../../hosts/cluster/controls.ts';
import { checkOptions, type Expectation, OptionError, TEXTS } from '../../hosts/cluster/options.ts';
import { CLUSTER_OPTIONS, startHost } from '../../hosts/cluster/start.ts';
import { attachTimeline } from '../../hosts/playwright/attach-timeline.ts';
import { attachCluster, type KuberaceOptions } from '../../hosts/playwright/index.ts';
import type { ClusterOptions } from '../../hosts/types.ts';
import { printJson } from '../../json/text.ts';
import { describeOrder, errorFor } from '../failure-report.ts';
import { clusterOptionsIn, fromOneTo, MOST } from '../options.ts';
import { type Failure, failureOf } from '../search/ending.ts';
import { Interferer } from './interferer.ts';
import { orderOf, type Point, pointOf } from './points.ts';
import type { Race, RaceFixtures, RaceOptions, RaceResult } from './types.ts';

const FAULTS = ['lost-response', 'late-event'];
const BUDGET = 100;

const OWN_OPTIONS: Record<Exclude<keyof RaceOptions, keyof ClusterOptions>, Expectation> = {
  rival: ['a function', (value) => typeof value === 'function'],
  faults: [
    `an array of ${FAULTS.join(' and ')}`,
    (value) => Array.isArray(value) && value.every((kind) => FAULTS.includes(String(kind))),
  ],
  order: TEXTS,
  budget: fromOneTo(MOST.budget),
};

export interface RaceSetting extends KuberaceOptions {
  readonly browser: Browser;
  readonly testInfo: TestInfo;
}

type Body = (fixtures: RaceFixtures) => unknown;

const UNDISTURBED = 'Nothing comes between the requests of the page';

/** Throws if the body does. */
async function runAt(point: Point, options: RaceOptions, body: Body, setting: RaceSetting): Promise<Interferer> {
  const { browser, apiPrefix, user, clusterOptions, playgroundUrl, testInfo } = setting;
  const host = startHost({ ...clusterOptions, ...clusterOptionsIn(options) });
  const cluster = controlsOf(host);
  const interferer = new Interferer(host, point, options.rival);
  let failure: Failure | undefined;
  const context = await browser.newContext();
  try {
    await attachCluster(cluster, context, { apiPrefix, user });
    await body({ page: await context.newPage(), context, cluster, settled: interferer.settled });
  } catch (error) {
    failure = failureOf(error);
  } finally {
    await context.close();
    cluster.stop();
  }
  if (interferer.rivalError) failure = failureOf(interferer.rivalError.cause, 'The rival');
  if (failure?.cause instanceof OptionError) throw failure.cause;
  if (!failure) return interferer;

  await attachTimeline(host, testInfo, setting);
  const order = orderOf(point);
  const failing = { ...describeOrder({ host, history: [], remarks: interferer.remarks }, playgroundUrl), order };
  const neverActed =
    options.rival &&
    !interferer.hasRivalActed &&
    'The rival had not acted yet. `await settled()` makes sure that it has.';
  const again = `To run this point again, give race the option\n  order: ${printJson(order)}`;
  const message = `${interferer.happened ?? UNDISTURBED}:\n\n${failure.message}`;
  throw errorFor({ ...failure, message }, failing, [neverActed || '', again]);
}

async function race(options: RaceOptions, body: Body, setting: RaceSetting): Promise<RaceResult> {
  checkOptions('race', options, { ...CLUSTER_OPTIONS, ...OWN_OPTIONS });
  const { rival, faults = [], order, budget = BUDGET } = options;
  if (!rival && faults.length === 0) throw new OptionError('race needs a rival or some faults.');
  const { testInfo } = setting;
  const timeForOneRun = testInfo.timeout;
  const points: string[] = [];
  let runs = 0;
  async function run(point: Point): Promise<Interferer> {
    const started = Date.now();
    const interferer = await runAt(point, options, body, setting);
    runs++;
    // Each run gets the test's whole time-out.
    if (timeForOneRun > 0) testInfo.setTimeout(testInfo.timeout + Date.now() - started);
    return interferer;
  }

  const first = await run(order ? pointOf(order) : {});
  points.push(first.happened ?? UNDISTURBED);
  if (order) return { runs, points, triedEveryPoint: false };
  const hasLateEvents = faults.includes('late-event') && first.hasWatched;
  const kinds: (keyof Point | false | undefined)[] = [
    rival && 'rival',
    faults.includes('lost-response') && 'lostResponse',
    hasLateEvents && rival && 'lateRival',
    hasLateEvents && 'lateEvent',
  ];
  for (const kind of kinds.filter((wanted) => wanted !== false && wanted !== undefined)) {
    // A page need not send the same requests each time, so the points end with the first that a run does not reach.
    for (let number = 1; ; number++) {
      if (runs >= budget) return { runs, points, triedEveryPoint: false };
      const { happened } = await run({ [kind]: number });
      if (!happened) break;
      points.push(happened);
    }
  }
  return { runs, points, triedEveryPoint: true };
}

export const raceIn =
  (setting: RaceSetting): Race =>
  (options, body) =>
    race(options, body, setting);
