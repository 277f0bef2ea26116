// The flags with which `kuberace explore` races real programs. Commands come from here alone, never from a file or a link.
import { CLIENT_NAME } from '../explore/execution/names.ts';
import { DEFAULTS, MOST, shardOf } from '../explore/options.ts';
import type { Program } from '../explore/programs/program-clients.ts';
import { outputText, programReportText } from '../explore/programs/report-text.ts';
import { BeforeFailed } from '../explore/programs/run-programs.ts';
import { searchPrograms } from '../explore/programs/search-programs.ts';
import { checkValue, OptionError } from '../hosts/cluster/options.ts';
import { printJson } from '../json/text.ts';
import { counted, numeral } from '../text/wording.ts';
import { orderFrom, printWarnings, scenarioFrom, wholeNumber } from './scenario-input.ts';
import { UsageError } from './usage-error.ts';
import { EXIT_CODES } from './verdict.ts';

export interface ProgramFlags {
  readonly client?: string[];
  readonly background?: string[];
  readonly before?: string[];
  readonly after?: string[];
  readonly budget?: string;
  readonly order?: string;
  readonly shard?: string;
  readonly quiet?: string;
  readonly timeout?: string;
  readonly 'random-seed'?: string;
  readonly concurrency?: string;
  readonly json?: boolean;
}

const BUDGET = 200;
const QUIET_MS = 300;
const TIMEOUT_SECONDS = 30;
const MAX_PROGRAMS = 20;

function programOf(flag: 'client' | 'background', text: string): Program {
  const [, name, command] = /^([^=]*)=(.*\S.*)$/s.exec(text) ?? [];
  if (name === undefined || command === undefined) throw new UsageError(`--${flag} takes NAME=COMMAND, not "${text}".`);
  checkValue(`The NAME of --${flag}`, name, CLIENT_NAME);
  return { name, command, isBackground: flag === 'background' };
}

function programsOf(flags: ProgramFlags): Program[] {
  const programs = (['background', 'client'] as const).flatMap((flag) =>
    (flags[flag] ?? []).map((text) => programOf(flag, text)),
  );
  if (programs.length > MAX_PROGRAMS) throw new UsageError(`at most ${MAX_PROGRAMS} programs can race.`);
  return programs;
}

function showProgress(orders: number, failing: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${counted(orders, 'order')} so far, ${numeral(failing)} failing`);
}

async function searchAndReport(positionals: readonly string[], flags: ProgramFlags): Promise<number> {
  const programs = programsOf(flags);
  const guests = programs.map(({ name }) => name);
  const scenario = await scenarioFrom(positionals, flags.concurrency, { guests });
  printWarnings(scenario);
  const names = ['before', 'after', ...scenario.clients.map(({ name }) => name), ...guests];
  const twice = guests.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw new UsageError(`the name ${twice} is taken. Give each program one of its own.`);
  const report = await searchPrograms({
    scenario,
    programs,
    before: flags.before ?? [],
    after: flags.after ?? [],
    faults: scenario.faults,
    rounds: scenario.rounds,
    maxSteps: DEFAULTS.maxSteps,
    budget: wholeNumber('--budget', flags.budget, 1, MOST.budget) ?? BUDGET,
    quiet: wholeNumber('--quiet', flags.quiet, 1, MOST.timeout) ?? QUIET_MS,
    timeout: (wholeNumber('--timeout', flags.timeout, 1, MOST.timeout / 1000) ?? TIMEOUT_SECONDS) * 1000,
    randomSeed: wholeNumber('--random-seed', flags['random-seed'], 0, 2 ** 31) ?? 1,
    shard: shardOf(flags.shard, '--shard'),
    order: orderFrom(flags.order),
    onProgress: showProgress,
  });
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  console.log(flags.json ? printJson(report, undefined, 2) : programReportText(report));
  return EXIT_CODES[report.verdict];
}

export async function explorePrograms(positionals: readonly string[], flags: ProgramFlags): Promise<number> {
  try {
    return await searchAndReport(positionals, flags);
  } catch (error) {
    if (error instanceof OptionError) throw new UsageError(error.message);
    if (error instanceof BeforeFailed) throw new UsageError(`--before failed.\n${outputText(error.output)}`);
    throw error;
  }
}
