import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { version } from '../../package.json' with { type: 'json' };
import { PLAYGROUND_PORT } from '../hosts/cluster/playground.ts';
import { serveSite } from '../hosts/node/site.ts';
import { interrupted, LISTEN_FLAGS, listenAsAsked, listenUsage, SITE } from './listening.ts';
import { UsageError } from './usage-error.ts';

const USAGE = `Usage: kuberace [options]          Serve the playground.
       kuberace serve              Serve a fake cluster to kubectl, Helm and other clients.
       kuberace run FILE|LINK      Run one order of a scenario and print its timeline.
       kuberace explore FILE|LINK  Try every order of a scenario, or of real programs.
       kuberace grade LESSON       Check a lesson, or grade an attempt at it.
       kuberace replay FILE|LINK   Send a run to a real cluster and print where the answers differ.

${listenUsage(PLAYGROUND_PORT)}
  --version              Print the version.

Each command has its own --help.`;

export async function playground(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { ...LISTEN_FLAGS, version: { type: 'boolean' } } });
  if (values.help || values.version) {
    console.log(values.help ? USAGE : version);
    return 0;
  }
  if (!existsSync(join(SITE, 'index.html'))) throw new UsageError(`${SITE} has no playground. Run "npm run build".`);
  const listener = await listenAsAsked(serveSite(SITE), values, PLAYGROUND_PORT);
  const stopped = interrupted();
  console.log(`The playground is at ${listener.url}/`);
  await stopped;
  await listener.stop();
  return 0;
}
