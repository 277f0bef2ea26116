import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { explore as tryEveryOrder, reportText } from '../scenario/index.ts';
import { LIMITS } from '../text/limits.ts';
import { SCENARIO_FLAGS, scenarioFrom, wholeNumber } from './scenario-input.ts';

const USAGE = `Usage: kuberace explore FILE|LINK [options]

Tries every order of a scenario. A FILE of - is standard input.

  --budget N            stop after N states (default ${LIMITS.budget})
  --concurrency POLICY  locked, unlocked or optimistic, instead of the scenario's own
  --json                print the report as JSON

Exit codes: 0 every check holds, 1 a check fails, 2 bad input, 3 the search hit its budget first.`;

const FLAGS = { ...SCENARIO_FLAGS, budget: { type: 'string' } } as const;

export async function explore(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const budget = wholeNumber('--budget', values.budget, 1, LIMITS.maxBudget);
  const report = tryEveryOrder(await scenarioFrom(positionals, values.concurrency), { budget });
  console.log(values.json ? printJson(report, undefined, 2) : reportText(report));
  if (report.checks.some(({ failing }) => failing !== '0')) return 1;
  return report.complete ? 0 : 3;
}
