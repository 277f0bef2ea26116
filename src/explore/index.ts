// `kuberace/explore`: tries the orders of real functions.
import {
  BOOLEAN,
  checkOptions,
  checkValue,
  COUNT,
  type Expectation,
  OptionError,
  TEXT,
  TEXTS,
} from '../hosts/cluster/options.ts';
import { CLUSTER_OPTIONS, startHost } from '../hosts/cluster/start.ts';
import type { ClusterOptions } from '../hosts/types.ts';
import { printJson } from '../json/text.ts';
import { counted } from '../text/wording.ts';
import { Execution, type ExecutionEnding } from './execution/execution.ts';
import { describeOrder, errorFor } from './failure-report.ts';
import { outside } from './functions/context.ts';
import { withPatches } from './functions/patches.ts';
import { runBody } from './functions/run-body.ts';
import { clusterOptionsIn, DEFAULTS, faultsOf, fromOneTo, MOST, shardOf } from './options.ts';
import type { Execute, Failure } from './search/ending.ts';
import { following, shrink } from './search/replay.ts';
import { entriesOf } from './search/scheduler.ts';
import { sampleText, search } from './search/search.ts';
import type { ExploreOptions, ExploreResult, Order } from './types.ts';

export { ExploreError } from './explore-error.ts';
export type { ClientTools, ExploreOptions, ExploreResult, Fault, Order } from './types.ts';

const OWN_OPTIONS: Record<Exclude<keyof ExploreOptions, keyof ClusterOptions>, Expectation> = {
  faults: ['an array', Array.isArray],
  budget: fromOneTo(MOST.budget),
  order: TEXTS,
  shard: TEXT,
  randomSeed: COUNT,
  skipIndependent: BOOLEAN,
  rounds: fromOneTo(MOST.rounds),
  maxSteps: fromOneTo(MOST.maxSteps),
  timeout: fromOneTo(MOST.timeout),
  playgroundUrl: ['a URL', (value) => URL.canParse(String(value))],
};

const TIMEOUT_MS = 2000;
const SHRINK_ATTEMPTS = 200;

type Body = (order: Order) => unknown;

function executor(options: ExploreOptions, body: Body): Execute<ExecutionEnding> {
  const { rounds = DEFAULTS.rounds, maxSteps = DEFAULTS.maxSteps, timeout = TIMEOUT_MS } = options;
  const settings = { faults: faultsOf(options.faults), rounds, maxSteps };
  const clusterOptions = clusterOptionsIn(options);
  const stillAt = Math.floor(Date.now() / 1000) * 1000;
  return async (choose) => {
    const ending = await runBody(
      new Execution(startHost(clusterOptions, { stillAt }), settings, choose),
      body,
      timeout,
    );
    // A mistake in how the body calls us is no finding about an order.
    if (ending.failure?.cause instanceof OptionError) throw ending.failure.cause;
    return ending;
  };
}

function nondeterminism(how: string): Failure {
  const advice = 'Look for randomness, real I/O, or state that outlives the body.';
  const message = `The code behaves differently on the same order: ${how}. ${advice}`;
  return { kind: 'nondeterminism', message, origin: 'nondeterminism', isSlow: true };
}

/** The failure in its simplest order, once it is known to come again. */
async function confirmed(execute: Execute<ExecutionEnding>, found: ExecutionEnding): Promise<ExecutionEnding> {
  const { failure, history } = found;
  if (!failure || failure.isSlow) return found;
  const again = await execute(following(entriesOf(history)));
  if (again.failure?.origin === failure.origin) return shrink(execute, again, SHRINK_ATTEMPTS);
  const how = `it failed once with "${failure.message}", and ${again.failure ? 'failed otherwise' : 'passed'} the next time`;
  return { ...found, failure: { ...nondeterminism(how), cause: failure.cause } };
}

function throwIfFailed(ending: ExecutionEnding, { playgroundUrl }: ExploreOptions): void {
  if (!ending.failure) return;
  const failing = describeOrder(ending, playgroundUrl);
  const again = `To run this order again, give explore the option\n  order: ${printJson(failing.order)}`;
  const remarks = ending.failure.origin === 'endless' ? [] : [...ending.doubts, again];
  throw errorFor(ending.failure, failing, remarks);
}

async function runOne(
  execute: Execute<ExecutionEnding>,
  order: readonly string[],
  options: ExploreOptions,
): Promise<ExploreResult> {
  const ending = await execute(following(order));
  throwIfFailed(ending, options);
  const fits = entriesOf(ending.history).join().startsWith(order.join());
  const summary = `The one order that was asked for passes.${fits ? '' : ' Some of its entries could not move, and were skipped.'}`;
  return { complete: false, coverage: 'order', runs: 1, summary };
}

async function runAll(execute: Execute<ExecutionEnding>, options: ExploreOptions): Promise<ExploreResult> {
  const { budget = DEFAULTS.budget, skipIndependent = true, randomSeed = 1 } = options;
  const shard = shardOf(options.shard);
  let failed: ExecutionEnding | undefined;
  const movers = new Set<string>();
  const covered = await search(execute, {
    budget,
    shard,
    skipIndependent,
    randomSeed,
    onEnding(ending, divergence) {
      for (const { chosen } of ending.history) movers.add(chosen.client);
      if (divergence) failed = { ...ending, failure: nondeterminism(divergence) };
      else if (ending.failure) failed = ending;
      return !failed;
    },
  });
  if (failed) throwIfFailed(await confirmed(execute, failed), options);

  const absent = faultsOf(options.faults).flatMap(({ clients = [] }) => clients.filter((name) => !movers.has(name)));
  const doubts = [...covered.doubts, ...absent.map((name) => `A fault names ${name}, which never moved.`)];
  const { runs, isExhausted } = covered;
  const coverage = !isExhausted || doubts.length > 0 ? 'sample' : shard.total > 1 ? 'shard' : 'complete';
  const assumption = skipIndependent ? ', if clients affect each other only through the cluster' : '';
  const summary =
    coverage === 'complete'
      ? `Every order passes${assumption}. That took ${counted(runs, 'run')}.`
      : `No failure in ${counted(runs, 'run')}. ${sampleText({ ...covered, doubts }, shard)}`;
  return { complete: coverage === 'complete', coverage, runs, summary };
}

/**
 * Runs `body` once for each order of its clients' requests, watch events and timers, each time on a new cluster.
 * If an order fails, it throws an `ExploreError` with the simplest such order that it could find.
 * @example
 * const { complete } = await explore({ seed }, async ({ cluster, start, settled }) => {
 *   for (const name of ['alice', 'bob']) start(name, ({ client }) => increment(client));
 *   await settled();
 *   expect((await cluster.get('cm/counter')).data.count).toBe('2');
 * });
 */
export async function explore(options: ExploreOptions, body: (order: Order) => unknown): Promise<ExploreResult> {
  checkOptions('explore', options, { ...CLUSTER_OPTIONS, ...OWN_OPTIONS });
  checkValue('The second argument of explore', body, ['a function', (value) => typeof value === 'function']);
  const execute = executor(options, body);
  return outside(() =>
    withPatches(() => (options.order ? runOne(execute, options.order, options) : runAll(execute, options))),
  );
}
