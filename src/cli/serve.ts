import { parseArgs } from 'node:util';
import { idleObjectsIn, SeedError } from '../apiserver/index.ts';
import type { Host } from '../hosts/cluster/host.ts';
import { OptionError } from '../hosts/cluster/options.ts';
import { startHost } from '../hosts/cluster/start.ts';
import { overHttps } from '../hosts/node/call-webhook.ts';
import { LIVE_PATH, serveApiAndTimeline } from '../hosts/node/live.ts';
import type { ClusterOptions } from '../hosts/types.ts';
import { writeKubeconfig } from './kubeconfig-file.ts';
import { interrupted, LISTEN_FLAGS, listenAsAsked, listenUsage, SITE } from './listening.ts';
import { readSeeds, type Seed } from './seed-files.ts';
import { UsageError } from './usage-error.ts';

/** As for `kubectl proxy`. */
const DEFAULT_PORT = 8001;

const USAGE = `Usage: kuberace serve [options]

Serves a fake cluster and prints its URL. Open that in a browser for a live timeline.

  --kubeconfig FILE      Write a kubeconfig that points at it.
  --tls                  Serve HTTPS, with a new certificate that the kubeconfig trusts. Tokens need it.
  --concurrency POLICY   locked (default), unlocked or optimistic.
  --seed FILE|FOLDER     Start with these manifests. Repeatable.
  --controllers          Run the garbage collector, the namespace controller and the scheduler.
  --workloads            Run every controller and a pretend kubelet, so that workloads get ready pods.
${listenUsage(DEFAULT_PORT)}
  --allow-origin ORIGIN  Let pages from this origin call it. Repeatable; * allows any.
  --allow-webhook-host HOST
                         Call webhooks on this host too, and not only on loopback. Repeatable; * allows any.`;

const FLAGS = {
  ...LISTEN_FLAGS,
  kubeconfig: { type: 'string' },
  tls: { type: 'boolean' },
  concurrency: { type: 'string' },
  seed: { type: 'string', multiple: true },
  controllers: { type: 'boolean' },
  workloads: { type: 'boolean' },
  'allow-origin': { type: 'string', multiple: true },
  'allow-webhook-host': { type: 'string', multiple: true },
} as const;

function start(options: ClusterOptions, seeds: readonly Seed[]): Host {
  try {
    return startHost(options, { manifests: seeds.map(({ manifest }) => manifest) });
  } catch (error) {
    if (error instanceof SeedError) throw new UsageError(`${seeds[error.index]?.place}: ${error.message}`);
    throw error instanceof OptionError ? new UsageError(error.message) : error;
  }
}

function reportIdleSeeds({ engine: { cluster } }: Host, seeds: readonly Seed[]): void {
  const manifests = seeds.map(({ manifest }) => manifest);
  const idle = idleObjectsIn(cluster, manifests, { hasQuotaController: cluster.settings.workloads, hasUsers: true });
  for (const { index, message } of idle) console.error(`kuberace: ${seeds[index]?.place}: ${message}`);
}

export async function serve(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const concurrency = values.concurrency as ClusterOptions['concurrency'];
  const seeds = readSeeds(values.seed ?? []);
  const host = start({ concurrency, controllers: values.controllers, workloads: values.workloads }, seeds);
  reportIdleSeeds(host, seeds);
  host.engine.webhooks.reach = overHttps(host.engine, values['allow-webhook-host'] ?? [], '--allow-webhook-host');
  let listener;
  try {
    listener = await listenAsAsked(serveApiAndTimeline(host, SITE), values, DEFAULT_PORT);
    if (values.kubeconfig !== undefined) writeKubeconfig(values.kubeconfig, listener);
    const stopped = interrupted();
    // Scripts read the URL, so it is all that goes to standard output.
    console.log(listener.url);
    if (process.stderr.isTTY)
      console.error(`The live timeline is at ${listener.url}${LIVE_PATH}. Ctrl-C stops the server.`);
    await stopped;
    return 0;
  } finally {
    host.lifetime.end();
    await listener?.stop();
  }
}
