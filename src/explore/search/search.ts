// Spends a budget of executions: on every order if they fit, else on few preemptions and then on random orders.
import { counted, shorten } from '../../text/wording.ts';
import { DepthFirst } from './depth-first.ts';
import type { Ending, Execute } from './ending.ts';
import { FewPreemptions } from './few-preemptions.ts';
import { RandomOrders } from './random.ts';
import { type Decision, firstOption, type Option, type Scheduler, type Shard } from './scheduler.ts';

export interface SearchSettings<E extends Ending> {
  readonly budget: number;
  readonly shard: Shard;
  readonly skipIndependent: boolean;
  readonly randomSeed: number;
  /** Sees each execution, and how it left the earlier one that it was to repeat, if it did. False ends the search. */
  onEnding(ending: E, divergence: string | undefined): boolean;
}

export interface Coverage {
  readonly runs: number;
  /** No order of the shard is left. */
  readonly isExhausted: boolean;
  /** Otherwise every order with up to this many preemptions was run, if it is not negative. */
  readonly preemptions: number;
  readonly randomRuns: number;
  readonly doubts: readonly string[];
}

/** The shares of the budget after which a scheduler gives way to the next. */
const DEPTH_FIRST_SHARE = 0.5;
const PREEMPTIONS_SHARE = 0.8;
/** Early guesses at the number of orders are rough, and far too high where many are skipped. */
const LEAST_RUNS = 20;
const OVERESTIMATE = 1000;

const isSame = (a: Option, b: Option) => a.entry === b.entry && a.action === b.action && a.body === b.body;

function bodiesText(before: string, now: string): string {
  let at = 0;
  while (at < before.length && before[at] === now[at]) at++;
  const around = (body: string) => shorten(body.slice(Math.max(0, at - 30)));
  return `its body had …${around(before)} before, and …${around(now)} now`;
}

function divergenceOf(expected: readonly Option[], found: readonly Option[]): string | undefined {
  const missing = expected.find((option) => !found.some((other) => isSame(option, other)));
  const added = found.find((option) => !expected.some((other) => isSame(option, other)));
  if (!missing) return added && `${added.client} is ready for ${added.action}, and was not before`;
  if (added?.client !== missing.client)
    return `${missing.client} was ready for ${missing.action} before, and is not now`;
  if (added.action !== missing.action)
    return `${missing.client} was ready for ${missing.action} before, and for ${added.action} now`;
  return `${missing.client} sends ${missing.action}, but ${bodiesText(missing.body ?? '', added.body ?? '')}`;
}

async function runOrder<E extends Ending>(execute: Execute<E>, scheduler: Scheduler, prefix: readonly Decision[]) {
  let divergence: string | undefined;
  function compare(depth: number, options: readonly Option[]): void {
    const expected = prefix[depth];
    const difference = expected && divergenceOf(expected.options, options);
    divergence ??= difference && `after ${counted(depth, 'step')}, ${difference}`;
  }
  const ending = await execute((options, history) => {
    compare(history.length, options);
    const wanted = prefix[history.length]?.chosen.entry;
    if (wanted === undefined && !divergence) return scheduler.choose(options, history);
    return options.find(({ entry }) => entry === wanted) ?? firstOption(options);
  });
  compare(ending.history.length, []);
  if (!divergence) scheduler.record(ending.history);
  return { ending, divergence };
}

export async function search<E extends Ending>(execute: Execute<E>, settings: SearchSettings<E>): Promise<Coverage> {
  const { budget, shard } = settings;
  const doubts = new Set<string>();
  let [runs, isStopped, hasDiverged] = [0, false, false];

  /** Says whether the scheduler ran out of orders. */
  async function spend(scheduler: Scheduler, mayGoOn: () => boolean): Promise<boolean> {
    for (let prefix = scheduler.next(); prefix; prefix = scheduler.next()) {
      if (isStopped || runs >= budget || !mayGoOn()) return false;
      const { ending, divergence } = await runOrder(execute, scheduler, prefix);
      runs++;
      for (const doubt of ending.doubts) doubts.add(doubt);
      if (divergence) doubts.add(`The same order went differently a second time: ${divergence}.`);
      hasDiverged ||= Boolean(divergence);
      isStopped = !settings.onEnding(ending, divergence);
    }
    return true;
  }

  // Both systematic schedulers build on earlier orders, which is of no use once one has not repeated.
  const depthFirst = new DepthFirst(settings.skipIndependent, shard);
  function mayFinish(): boolean {
    const leeway = runs < budget * DEPTH_FIRST_SHARE ? OVERESTIMATE : 1;
    return runs < Math.min(LEAST_RUNS, budget * DEPTH_FIRST_SHARE) || runs <= leeway * budget * depthFirst.progress;
  }
  const fewPreemptions = new FewPreemptions(shard);
  const isExhausted =
    (await spend(depthFirst, () => !hasDiverged && mayFinish())) ||
    (await spend(fewPreemptions, () => !hasDiverged && runs < budget * PREEMPTIONS_SHARE));
  const systematicRuns = runs;
  if (!isExhausted) await spend(new RandomOrders(settings.randomSeed, `shard ${shard.current}`), () => true);
  const preemptions = hasDiverged ? -1 : fewPreemptions.covered;
  return { runs, isExhausted, preemptions, randomRuns: runs - systematicRuns, doubts: [...doubts] };
}

/** What was covered, for a search that is not of every order. */
export function sampleText({ isExhausted, preemptions, randomRuns, doubts }: Coverage, shard: Shard): string {
  const part = `shard ${shard.current} of ${shard.total}`;
  if (isExhausted && doubts.length === 0) return `That is all of ${part}. Only all shards together are complete.`;
  if (isExhausted) return ['That is no proof.', ...doubts].join(' ');
  const covered = [
    preemptions >= 0 && `every order with up to ${counted(preemptions, 'preemption')}`,
    randomRuns > 0 && counted(randomRuns, 'random order'),
  ].filter(Boolean);
  const sample = `That is a sample${shard.total > 1 ? ` of ${part}` : ''}, and no proof`;
  return [covered.length > 0 ? `${sample}: it holds ${covered.join(', and ')}.` : `${sample}.`, ...doubts].join(' ');
}
