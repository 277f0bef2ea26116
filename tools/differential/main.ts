import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { type Answer, type Case, type Step, writeTopic } from '../conformance/cases.ts';
import { type Fault, grade } from '../conformance/grade.ts';
import { inParallel } from '../conformance/parallel.ts';
import { play } from '../conformance/play.ts';
import { coreTarget, type Target, urlTarget } from '../conformance/targets.ts';
import { startWebhookServer, type WebhookServer } from '../conformance/webhook-server.ts';
import { workloadsTarget } from '../conformance/workloads-target.ts';
import { compareCommands } from '../kubectl/differential.ts';
import { generateAccess } from './access/index.ts';
import { generateWebhooks } from './admission/webhooks.ts';
import { REFRESH_MS } from './admission/writes.ts';
import { generate } from './generate.ts';
import { shrink } from './shrink.ts';
import { generateWorkloads } from './workloads.ts';

const USAGE = `Usage: npm run differential -- [options]

Sends seeded random sequences of ten requests to a real kube-apiserver and to the fake, and compares the answers.

  --sequences N   How many (2000, or 200 with --workloads or --webhooks)
  --seed N        The first sequence's seed; the next ones count up (the time, so that each run is fresh)
  --kind KIND     Only this kind; may be repeated. MadeUp and TwoVersions are custom kinds with random schemas
  --rbac          Try random roles, quotas, disruption budgets and policies instead, with authorization on
  --webhooks      Try random admission and conversion webhooks instead, and compare the reviews that one local server gets
  --kubectl       Run random commands with real kubectl instead (100 sequences), and compare what kuberace's sends and prints
  --workloads     Change workloads under the real controllers instead, and compare where they come to rest
  --slow          Send each request in a second of its own and the applies again, and compare managedFields' order and times
  --exact         Count a difference in wording too
  --shrink N      Shrink this many disagreements, each of another sort (10)
  --keep FILE     Write the sequences that agree as recordings
  --out FILE      Where the shrunk cases go, as recordings (differential.json)`;

/** Slow sequences mostly wait. */
const SLOW_AT_ONCE = 150;
const RBAC_AT_ONCE = 20;
const WORKLOADS_AT_ONCE = 20;

/** The real server, and how fast it is asked. */
interface Asking extends Pick<Case, 'slow'> {
  readonly real: Target;
  readonly workloads?: boolean;
  readonly webhooks?: WebhookServer;
}

interface Disagreement extends Case {
  readonly fault: Fault;
}

const isApply = ({ headers }: Step) => headers?.['content-type'] === 'application/apply-patch+yaml';

/** Faults that differ only in indexes and values are most likely one fault. */
const sortOf = ({ description }: Fault) =>
  (description.split('\n')[1] ?? '').replace(/: want (\d{3} )?.*got (\d{3} )?.*/, ' $1$2').replace(/\.\d+/g, '');

/** Nothing, if the server hangs up. A busy one gets further tries. */
async function answersOf(asking: Asking, steps: readonly Step[], tries = 3): Promise<Answer[] | undefined> {
  try {
    return await play(asking.real, { steps: [...steps], slow: asking.slow });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ECONNRESET') return undefined;
    if (tries === 1) throw error;
    return answersOf(asking, steps, tries - 1);
  }
}

async function compare(asking: Asking, steps: readonly Step[]): Promise<{ steps: Step[]; fault: Fault | undefined }> {
  const answers = await answersOf(asking, steps);
  // A request that makes the real server panic gets no answer, so only those before it can be compared.
  if (!answers) return compare(asking, steps.slice(0, -1));
  const recorded = steps.map((step, index) => ({ ...step, expect: answers[index] }));
  const spec = { steps: recorded, slow: asking.slow };
  const answered =
    asking.webhooks?.playOnFake(spec) ?? play(asking.workloads ? workloadsTarget() : coreTarget(true), spec);
  const fault = await answered.then(
    (fake) => grade({ steps: recorded }, fake),
    (error: Error): Fault => ({
      kind: 'behaviour',
      step: steps.length - 1,
      description: `the fake threw\n${error.stack}`,
    }),
  );
  return { steps: recorded, fault };
}

async function shrunk(asking: Asking, { name, steps, fault }: Disagreement): Promise<Case> {
  const isSameSort = (other: Fault | undefined) => other !== undefined && sortOf(other) === sortOf(fault);
  const questions = steps.slice(0, fault.step + 1).map((step) => ({ ...step, expect: undefined }));
  const stillDisagrees = async (candidate: Step[]) => isSameSort((await compare(asking, candidate)).fault);
  // Each try at a sequence of workloads, policies or webhooks takes many seconds, so that is only cut off at its fault.
  const small =
    asking.workloads || asking.webhooks || steps.some(({ after }) => after === REFRESH_MS)
      ? { steps: steps.slice(0, fault.step + 1), fault }
      : await compare(asking, await shrink(questions, stillDisagrees));
  const isShown = (step: Step) => (asking.workloads ? !step.settle : !step.statusOnly);
  console.log(`\n${name}`);
  for (const { method, path, headers, body } of small.steps.filter(isShown)) {
    console.log(`  ${method} ${path} ${Object.values(headers ?? {}).join(' ')} ${JSON.stringify(body) ?? ''}`);
  }
  console.log(`  ${(small.fault ?? fault).description}`);
  return { name, slow: asking.slow, steps: small.steps };
}

/** Runs this same command under `tools/real-apiserver`, which tells it where the server is. */
function againBesideRealServer(flags: readonly string[]): number {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  return spawnSync('tools/real-apiserver', [...flags, '--', ...command], { stdio: 'inherit' }).status ?? 1;
}

async function main(): Promise<number> {
  const { values } = parseArgs({
    options: {
      sequences: { type: 'string' },
      rbac: { type: 'boolean' },
      workloads: { type: 'boolean' },
      webhooks: { type: 'boolean' },
      keep: { type: 'string' },
      kubectl: { type: 'boolean' },
      seed: { type: 'string', default: String(Math.floor(Date.now() / 1000)) },
      kind: { type: 'string', multiple: true },
      slow: { type: 'boolean' },
      exact: { type: 'boolean' },
      shrink: { type: 'string', default: '10' },
      out: { type: 'string', default: 'differential.json' },
      help: { type: 'boolean' },
    },
  });
  const { APISERVER_URL: url, APISERVER_TOKEN: token } = process.env;
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  if (!url)
    return againBesideRealServer(values.workloads ? ['--workloads'] : values.rbac || values.webhooks ? ['--rbac'] : []);
  if (values.kubectl) return compareCommands(Number(values.seed), Number(values.sequences ?? 100));

  const webhooks = values.webhooks ? await startWebhookServer() : undefined;
  const real = webhooks?.serving(urlTarget(url, token)) ?? urlTarget(url, token);
  const asking = { real, slow: values.slow, workloads: values.workloads, webhooks };
  const atOnce = values.workloads
    ? WORKLOADS_AT_ONCE
    : values.slow
      ? SLOW_AT_ONCE
      : values.rbac || webhooks
        ? RBAC_AT_ONCE
        : undefined;
  const special =
    (values.workloads && generateWorkloads) || (webhooks && generateWebhooks) || (values.rbac && generateAccess);
  const sequenceFor = special || generate;
  const seeds = Array.from(
    { length: Number(values.sequences ?? (values.workloads || webhooks ? 200 : 2000)) },
    (_, index) => Number(values.seed) + index,
  );
  const found: Disagreement[] = [];
  const agreeing: Case[] = [];
  let cutShort = 0;
  async function tryOne(seed: number): Promise<void> {
    const { kind, steps: made } = sequenceFor(seed, values.kind);
    const questions = values.slow ? [...made, ...made.filter(isApply)] : made;
    const first = await compare(asking, questions);
    // A few answers depend on whether the real clock ticks between two requests, so a disagreement has to repeat.
    const { steps, fault } = first.fault?.kind === 'behaviour' ? await compare(asking, questions) : first;
    if (steps.length < questions.length) cutShort++;
    if (fault) found.push({ name: `${kind}, seed ${seed}`, steps, fault });
    else if (values.keep) agreeing.push({ name: `${kind}, seed ${seed}`, steps });
  }
  await inParallel(seeds, tryOne, atOnce);

  const counted = found.filter(({ fault }) => values.exact || fault.kind === 'behaviour');
  const sorts = [...new Map(counted.map((each) => [each.name.split(',')[0] + sortOf(each.fault), each])).values()];
  const cases: Case[] = [];
  await inParallel(sorts.slice(0, Number(values.shrink)), async (each) => void cases.push(await shrunk(asking, each)));
  webhooks?.stop();
  if (values.keep) writeTopic({ file: values.keep, cases: agreeing });
  if (cases.length > 0) writeTopic({ file: values.out, cases });
  console.log(`\n${counted.length} disagreements of ${sorts.length} sorts; ${cases.length} shrunk into ${values.out}`);
  const behaving = seeds.length - found.filter(({ fault }) => fault.kind === 'behaviour').length;
  console.log(
    `seeds ${seeds[0]} to ${seeds.at(-1)}: behaviour ${behaving}/${seeds.length}, exact ${seeds.length - found.length}/${seeds.length}`,
  );
  console.log(`${cutShort} of them end early, at a request that the real server hangs up on`);
  return counted.length > 0 ? 1 : 0;
}

process.exitCode = await main();
