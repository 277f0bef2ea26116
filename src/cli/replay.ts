import { parseArgs } from 'node:util';
import { printJson } from '../json/text.ts';
import { ReplayError } from '../replay/error.ts';
import { replayText } from '../replay/replay-text.ts';
import { agrees, type Replay, replayScenario } from '../replay/replay.ts';
import { orderFrom, printWarnings, SCENARIO_FLAGS, scenarioFrom } from './scenario-input.ts';
import { UsageError } from './usage-error.ts';

const USAGE = `Usage: kuberace replay FILE|LINK --kubeconfig FILE [options]

Sends a scenario's run to a real cluster, in a scratch namespace that it removes afterwards,
and prints where the cluster's answers differ from the fake's.

  --kubeconfig FILE     the cluster to use. $KUBECONFIG and ~/.kube/config are never read
  --context NAME        this context instead of the file's current one
  --allow-outside       allow cluster-scoped objects, further namespaces and cluster-wide reads
  --order A,B,…         take this order instead of the scenario's own
  --concurrency POLICY  locked or optimistic, instead of the scenario's own
  --json                print the result as JSON

Exit codes: 0 every answer agrees, 1 one differs, 2 bad input or a failure, 3 the run hit a limit first.`;

const FLAGS = {
  ...SCENARIO_FLAGS,
  kubeconfig: { type: 'string' },
  context: { type: 'string' },
  'allow-outside': { type: 'boolean' },
  order: { type: 'string' },
} as const;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function exitCodeOf({ comparisons, stopped, leftovers }: Replay): number {
  if (stopped?.by === 'failure' || leftovers.length > 0) return 2;
  if (stopped?.by === 'signal') return 130;
  if (!comparisons.every(agrees)) return 1;
  return stopped ? 3 : 0;
}

export async function replay(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const { kubeconfig, context } = values;
  if (!kubeconfig) throw new UsageError('name the cluster with --kubeconfig FILE. A replay never uses a default one.');
  const scenario = await scenarioFrom(positionals, values.concurrency);
  printWarnings(scenario);
  const order = orderFrom(values.order) ?? scenario.order;

  const interruption = new AbortController();
  // Every signal is caught, not just the first: npm passes on a Ctrl-C that the terminal has sent already.
  const interrupt = () => {
    if (!interruption.signal.aborted) console.error('Stopping, and removing what the replay made…');
    interruption.abort();
  };
  try {
    const result = await replayScenario(
      { ...scenario, order },
      {
        kubeconfig,
        context,
        allowOutside: values['allow-outside'],
        signal: interruption.signal,
        onStart({ server, namespace }) {
          for (const signal of SIGNALS) process.on(signal, interrupt);
          console.error(`Replaying on ${server}, in the namespace ${namespace}`);
        },
      },
    );
    console.log(values.json ? printJson(result) : replayText(result));
    return exitCodeOf(result);
  } catch (error) {
    throw error instanceof ReplayError ? new UsageError(error.message) : error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
