import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { reportText, startSearch } from '../scenario/index.ts';
import { LIMITS } from '../text/limits.ts';
import { SCENARIO_FLAGS, scenarioFrom, wholeNumber } from './scenario-input.ts';
import { searchWithProgress } from './search-progress.ts';
import { EXIT_CODES } from './verdict.ts';

const USAGE = `Usage: kuberace explore FILE|LINK [options]

Tries every order of a scenario. A FILE of - is standard input.

  --budget N            stop after N states (default ${LIMITS.budget})
  --concurrency POLICY  locked, unlocked or optimistic, instead of the scenario's own
  --json                print the report as JSON

Exit codes: 0 every check holds, 1 a check fails, 2 bad input, 3 not proved: the report says why.`;

const FLAGS = { ...SCENARIO_FLAGS, budget: { type: 'string' } } as const;

export async function explore(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const budget = wholeNumber('--budget', values.budget, 1, LIMITS.maxBudget);
  const search = startSearch(await scenarioFrom(positionals, values.concurrency), { budget });
  const report = searchWithProgress(search, values.json ? process.stderr : process.stdout);
  console.log(values.json ? printJson(report, undefined, 2) : reportText(report));
  return EXIT_CODES[report.verdict];
}
