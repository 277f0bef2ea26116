import { parseArgs } from 'node:util';
import { type Case, readTopics, type Topic, writeTopic } from './cases.ts';
import { type Fault, grade } from './grade.ts';
import { inParallel } from './parallel.ts';
import { play } from './play.ts';
import { coreTarget, type Target, urlTarget } from './targets.ts';
import { workloadsTarget } from './workloads-target.ts';

const USAGE = `Usage: npm run conformance -- [FILE_OR_FOLDER...] [options]

Grades a server against recordings of a real kube-apiserver (by default, all of test/conformance/cases).

  --only TEXT     Only the cases whose name contains TEXT
  --url URL       Grade the server at URL instead of the one in this process
  --workloads     Run the controllers in this process, as test/conformance/workloads needs
  --without KEY   Leave KEY out of every comparison
  --quiet         Print the scores only
  --record        Fill in the files' answers from the server at --url or $APISERVER_URL:
                  tools/real-apiserver -- npm run conformance -- --record FILE`;

async function record(topics: readonly Topic[], cases: readonly Case[], target: Target): Promise<void> {
  await inParallel(cases, async (spec) => {
    const answers = await play(target, spec);
    spec.steps.forEach((step, index) => (step.expect = answers[index]));
  });
  topics.forEach(writeTopic);
  console.log(`recorded ${cases.length} cases`);
}

function score(faults: readonly (Fault | undefined)[]): string {
  const behaving = faults.filter((fault) => fault?.kind !== 'behaviour').length;
  const exact = faults.filter((fault) => !fault).length;
  return `behaviour ${behaving}/${faults.length}, exact ${exact}/${faults.length}`;
}

function report(topics: readonly Topic[], faults: ReadonlyMap<Case, Fault | undefined>, quiet: boolean): void {
  for (const { name, cases } of quiet ? [] : topics) {
    for (const spec of cases) {
      const fault = faults.get(spec);
      if (fault)
        console.log(`${fault.kind === 'wording' ? 'WORDING' : 'FAIL'} ${name}: ${spec.name}\n  ${fault.description}`);
    }
  }
  for (const { name, cases } of topics) {
    const played = cases.filter((spec) => faults.has(spec));
    if (played.length > 0) console.log(`${name.padEnd(24)} ${score(played.map((spec) => faults.get(spec)))}`);
  }
  console.log(score([...faults.values()]));
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: 'string', default: '' },
      url: { type: 'string' },
      without: { type: 'string' },
      quiet: { type: 'boolean', default: false },
      workloads: { type: 'boolean' },
      record: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const url = values.url ?? (values.record ? process.env.APISERVER_URL : undefined);
  const remote = url ? urlTarget(url, process.env.APISERVER_TOKEN) : undefined;
  if (values.help || (values.record && (!remote || positionals.length === 0))) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }

  const topics = readTopics(positionals);
  const cases = topics.flatMap((topic) => topic.cases).filter(({ name }) => name.includes(values.only));
  if (values.record && remote) return record(topics, cases, remote).then(() => 0);

  const faults = new Map<Case, Fault | undefined>();
  await inParallel(cases, async (spec) => {
    const fault = await play(remote ?? (values.workloads ? workloadsTarget() : coreTarget(spec.slow)), spec).then(
      (answers) => grade(spec, answers, values.without),
      (error: Error): Fault => ({ kind: 'behaviour', step: 0, description: error.stack ?? error.message }),
    );
    faults.set(spec, fault);
  });
  report(topics, faults, values.quiet);
  return cases.length > 0 && [...faults.values()].every((fault) => !fault) ? 0 : 1;
}

process.exitCode = await main();
