import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { reportText, startSearch } from '../scenario/index.ts';
import { LIMITS } from '../text/limits.ts';
import { SCENARIO_FLAGS, scenarioFrom, wholeNumber } from './scenario-input.ts';
import { searchWithProgress } from './search-progress.ts';
import { UsageError } from './usage-error.ts';
import { EXIT_CODES } from './verdict.ts';

const USAGE = `Usage: kuberace explore FILE|LINK [options]

Tries every order of a scenario, and of any programs beside it. A FILE of - is standard input.

  --budget N            stop after N states (default ${LIMITS.budget})
  --concurrency POLICY  locked, unlocked or optimistic, instead of the scenario's own
  --json                print the report as JSON

Programs are shell commands, each with a KUBECONFIG of its own. The first four flags may be repeated.

  --client NAME=COMMAND      races until it ends
  --background NAME=COMMAND  races until the others have ended, and is taken to be idle when it is silent
  --before COMMAND           runs before each order
  --after COMMAND            runs after each order, and fails it by failing
  --budget N                 stop after N orders (default 200)
  --order LIST               run only this order
  --shard K/N                run part K of N
  --random-seed N            picks the random orders of a search that does not fit its budget
  --quiet MS                 the silence that counts as idleness (default 300)
  --timeout SECONDS          how long a program may take to move or end (default 30)

Exit codes: 0 every check holds, 1 a check fails, 2 bad input, 3 not proved: the report says why.`;

const TEXT = { type: 'string' } as const;
const COMMANDS = { type: 'string', multiple: true } as const;
const PROGRAM_SETTINGS = { order: TEXT, shard: TEXT, 'random-seed': TEXT, quiet: TEXT, timeout: TEXT };
const PROGRAMS = { client: COMMANDS, background: COMMANDS, before: COMMANDS, after: COMMANDS };
const FLAGS = { ...SCENARIO_FLAGS, ...PROGRAMS, ...PROGRAM_SETTINGS, budget: TEXT };

export async function explore(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  if (Object.keys(PROGRAMS).some((flag) => flag in values))
    return (await import('./explore-programs.ts')).explorePrograms(positionals, values);
  const misplaced = Object.keys(PROGRAM_SETTINGS).find((flag) => flag in values);
  if (misplaced) throw new UsageError(`--${misplaced} is for programs. Give --client or --background too.`);
  const budget = wholeNumber('--budget', values.budget, 1, LIMITS.maxBudget);
  const search = startSearch(await scenarioFrom(positionals, values.concurrency), { budget });
  const report = searchWithProgress(search, values.json ? process.stderr : process.stdout);
  console.log(values.json ? printJson(report, undefined, 2) : reportText(report));
  return EXIT_CODES[report.verdict];
}
