import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { runScenario } from '../scenario/index.ts';
import { timelineText } from '../trace/explain/timeline-text.ts';
import { orderFrom, SCENARIO_FLAGS, scenarioFrom, wholeNumber } from './scenario-input.ts';
import { EXIT_CODES } from './verdict.ts';

const USAGE = `Usage: kuberace run FILE|LINK [options]

Runs one order of a scenario and prints its timeline. A FILE of - is standard input.

  --order A,B,…         take this order instead of the scenario's own
  --seed N              take a random order, the same for the same N
  --concurrency POLICY  locked, unlocked or optimistic, instead of the scenario's own
  --json                print the trace as JSON

Exit codes: 0 every check holds, 1 a check fails, 2 bad input, 3 not proved: the timeline says why.`;

const FLAGS = { ...SCENARIO_FLAGS, order: { type: 'string' }, seed: { type: 'string' } } as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const seed = wholeNumber('--seed', values.seed, 0, 2 ** 32 - 1);
  const order = orderFrom(values.order);
  const { trace } = runScenario(await scenarioFrom(positionals, values.concurrency), { order, seed });
  console.log(values.json ? printJson(trace) : timelineText(trace));
  return EXIT_CODES[trace.verdict ?? 'not-proved'];
}
