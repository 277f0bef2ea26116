// `kuberace explore --client`: the search, and what it found.
import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { counted, numeral } from '../../text/wording.ts';
import type { Verdict } from '../../trace/trace.ts';
import { describeOrder, type FailingOrder } from '../failure-report.ts';
import type { Execute } from '../search/ending.ts';
import { following, isSimpler, shrink } from '../search/replay.ts';
import { type Shard, WHOLE } from '../search/scheduler.ts';
import { type Coverage, sampleText, search } from '../search/search.ts';
import { type CommandOutput, killEveryCommand } from './command.ts';
import { type ProgramEnding, type ProgramRace, runPrograms } from './run-programs.ts';

export interface ProgramSearch extends ProgramRace {
  readonly budget: number;
  readonly shard: Shard;
  readonly randomSeed: number;
  /** Runs only this one. */
  readonly order?: readonly string[];
  readonly onProgress?: (orders: number, failing: number) => void;
}

export interface ProgramReport {
  readonly verdict: Verdict;
  readonly summary: string;
  readonly complete: boolean;
  /** How many different orders were run, and how many of them failed. */
  readonly orders: number;
  readonly failing: number;
  /** The simplest order of each way to fail. */
  readonly failures: readonly (FailingOrder & { message: string; orders: number; outputs: readonly CommandOutput[] })[];
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Each attempt starts every program again. */
const SHRINK_ATTEMPTS = 15;

/** Gives `action` a folder. Neither it nor any command outlives this process, even if that is interrupted. */
async function withCleanUp<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'kuberace-'));
  function cleanUp(): void {
    killEveryCommand();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  const exit = (signal: NodeJS.Signals) => process.exit(128 + constants.signals[signal]);
  process.on('exit', cleanUp);
  for (const signal of SIGNALS) process.on(signal, exit);
  try {
    return await action(folder);
  } finally {
    cleanUp();
    process.off('exit', cleanUp);
    for (const signal of SIGNALS) process.off(signal, exit);
  }
}

/** What the orders so far have shown. An order that is run twice counts once. */
class Tally {
  readonly orders = new Set<string>();
  readonly failures = new Map<string, { simplest: ProgramEnding; readonly orders: Set<string> }>();
  /** The clients that have ended with 0 at least once, and the last output of each. */
  readonly succeeded = new Set<string>();
  readonly lastOutputs = new Map<string, CommandOutput>();

  get failing(): number {
    return new Set([...this.failures.values()].flatMap(({ orders }) => [...orders])).size;
  }

  add(ending: ProgramEnding): void {
    const order = ending.history.map(({ chosen }) => chosen.entry).join();
    this.orders.add(order);
    for (const output of ending.outputs) {
      if (output.exitCode === 0) this.succeeded.add(output.name);
      if (output.exitCode) this.lastOutputs.set(output.name, output);
    }
    if (!ending.failure) return;
    const known = this.failures.get(ending.failure.origin) ?? { simplest: ending, orders: new Set() };
    if (isSimpler(ending, known.simplest)) known.simplest = ending;
    known.orders.add(order);
    this.failures.set(ending.failure.origin, known);
  }

  /** A client that fails in every order has most likely not done what it was meant to. */
  get doubts(): string[] {
    return [...this.lastOutputs.values()]
      .filter(({ name }) => !this.succeeded.has(name) && name !== 'after')
      .map(({ name, exitCode, output }) => {
        const lastLine = output.trim().split('\n').at(-1);
        return `${name} never succeeds: it exits with ${exitCode}${lastLine ? ` (${lastLine})` : ''}.`;
      });
  }
}

async function cover(execute: Execute<ProgramEnding>, setting: ProgramSearch, tally: Tally): Promise<Coverage> {
  if (setting.order) {
    tally.add(await execute(following(setting.order)));
    return { runs: 1, isExhausted: true, preemptions: -1, randomRuns: 0, doubts: ['Only the given order was run.'] };
  }
  return search(execute, {
    ...setting,
    // Programs can share files, and every order is counted.
    skipIndependent: false,
    onEnding(ending) {
      tally.add(ending);
      setting.onProgress?.(tally.orders.size, tally.failing);
      // Counting on is worth the time only if the count can become exact.
      return !ending.failure || (!ending.failure.isSlow && ending.doubts.length === 0);
    },
  });
}

function summaryOf(
  setting: ProgramSearch,
  { orders, failing }: Tally,
  coverage: Coverage,
  isComplete: boolean,
): string {
  const all = counted(orders.size, 'order');
  if (failing > 0) return `It fails in ${numeral(failing)} of ${all}${isComplete ? '' : ' tried'}.`;
  if (isComplete && setting.scenario.checks.length + setting.after.length === 0)
    return `Nothing was checked in its ${all}. Give the scenario \`checks\`, or give --after.`;
  if (isComplete) return `It holds in every order: there ${orders.size === 1 ? 'is' : 'are'} ${numeral(orders.size)}.`;
  return `Not proved: no failure in ${all}. ${sampleText(coverage, setting.shard)}`;
}

export function searchPrograms(setting: ProgramSearch): Promise<ProgramReport> {
  return withCleanUp(async (folder) => {
    const execute: Execute<ProgramEnding> = (choose) => runPrograms(setting, folder, choose);
    const tally = new Tally();
    const covered = await cover(execute, setting, tally);
    const coverage = { ...covered, doubts: [...covered.doubts, ...tally.doubts] };
    const complete = covered.isExhausted && covered.doubts.length === 0 && setting.shard.total === WHOLE.total;
    const holds = complete && coverage.doubts.length === 0;

    const failures = [];
    for (const { simplest, orders } of tally.failures.values()) {
      const isSimplestKnown = complete || setting.order || simplest.failure?.isSlow;
      const ending = isSimplestKnown ? simplest : await shrink(execute, simplest, SHRINK_ATTEMPTS);
      failures.push({
        ...describeOrder(ending),
        message: ending.failure?.message ?? '',
        orders: orders.size,
        outputs: ending.outputs,
      });
    }
    const { failing } = tally;
    const summary = summaryOf(setting, tally, coverage, failing > 0 ? complete : holds);
    const verdict = failing > 0 ? 'fails' : holds ? 'holds' : 'not-proved';
    return { verdict, summary, complete, orders: tally.orders.size, failing, failures };
  });
}
