import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { BUILT_IN_LESSONS } from '../lessons/index.ts';
import { parseScenario, runScenario } from '../scenario/index.ts';
import {
  flawsOf,
  type Grade,
  grade as gradeAttempt,
  type Lesson,
  parseLesson,
  readAttempt,
} from '../scenario/lesson/index.ts';
import { counted, printable } from '../text/wording.ts';
import { timelineText } from '../trace/explain/timeline-text.ts';
import { printWarnings, readInput } from './scenario-input.ts';
import { UsageError } from './usage-error.ts';

const USAGE = `Usage: kuberace grade LESSON [ATTEMPT] [--json]

Checks a lesson: that its claims are true, that its challenge fails as given, and that its solution passes.
With ATTEMPT, grades the clients or the order of that file instead.

Each is a file, a link, or - for standard input. LESSON may also be a built-in lesson's name, such as lost-update.

Exit codes: 0 it passes, 1 it does not, 2 bad input.`;

const FLAGS = { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const;

function checkLesson(lesson: Lesson, json: boolean | undefined): number {
  const flaws = flawsOf(lesson);
  const claims = lesson.runs.flatMap((run) => run.claims).length;
  const challenge = lesson.challenge ? ' The challenge fails as given, and its solution passes.' : '';
  const lines =
    flaws.length > 0 ? flaws.map((flaw) => `✗ ${flaw}`) : [`✓ ${counted(claims, 'claim')}, none false.${challenge}`];
  const verdict = flaws.length > 0 ? 'failed' : 'passed';
  console.log(json ? printJson({ verdict, flaws }, undefined, 2) : lines.map(printable).join('\n'));
  return Number(flaws.length > 0);
}

function gradeText({ headline, details, counterexample }: Grade): string {
  const verdict = [headline, ...details.map((detail) => `  ${detail}`)].map(printable).join('\n');
  if (!counterexample) return verdict;
  const scenario = parseScenario(counterexample.source);
  const { order, concurrency = scenario.server.concurrency } = counterexample;
  const { trace } = runScenario({ ...scenario, server: { ...scenario.server, concurrency } }, { order });
  return `${verdict}\n\nAn order that shows it:\n${timelineText(trace)}`;
}

export async function grade(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const [named, attempted, extra] = positionals;
  if (named === undefined || extra !== undefined) throw new UsageError('give a lesson, and at most one attempt.');
  const builtIn = BUILT_IN_LESSONS.find(({ name }) => name === named);
  const lesson = builtIn ? parseLesson(builtIn.source) : await readInput(named, ({ source }) => parseLesson(source));
  printWarnings(...lesson.runs.map(({ scenario }) => scenario));
  if (attempted === undefined) return checkLesson(lesson, values.json);

  const { challenge } = lesson;
  if (!challenge) throw new UsageError('this lesson has no challenge to attempt.');
  const attempt = await readInput(attempted, ({ source, order }) => {
    const scenario = readAttempt(challenge, source);
    return order ? { ...scenario, order } : scenario;
  });
  const result = gradeAttempt(challenge, attempt);
  console.log(values.json ? printJson(result, undefined, 2) : gradeText(result));
  return Number(result.verdict !== 'passed');
}
