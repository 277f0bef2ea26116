#!/usr/bin/env node
import { UsageError } from './usage-error.ts';

type Command = (args: string[]) => Promise<number>;

/** Each is loaded on demand, so that `serve` does not wait for the explorer. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./serve.ts')).serve],
  ['run', async () => (await import('./run.ts')).run],
  ['explore', async () => (await import('./explore.ts')).explore],
  ['replay', async () => (await import('./replay.ts')).replay],
]);

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined || name.startsWith('-') || name === 'help') {
    const { playground } = await import('./playground.ts');
    return playground(name === 'help' ? ['--help'] : process.argv.slice(2));
  }
  const load = COMMANDS.get(name);
  if (!load)
    throw new UsageError(`there is no command "${name}". The commands are ${[...COMMANDS.keys()].join(', ')}.`);
  return (await load())(args);
}

// A reader such as `head` may go away before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!(error instanceof UsageError) && !code?.startsWith('ERR_PARSE_ARGS')) throw error;
  console.error(`kuberace: ${message}`);
  process.exitCode = 2;
}
