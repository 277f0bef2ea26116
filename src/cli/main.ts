#!/usr/bin/env node
import { fstatSync, writeFileSync } from 'node:fs';
import { UsageError } from './usage-error.ts';

type Command = (args: string[]) => Promise<number>;

/** Each is loaded on demand, so that `serve` does not wait for the explorer. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./serve.ts')).serve],
  ['run', async () => (await import('./run.ts')).run],
  ['explore', async () => (await import('./explore.ts')).explore],
  ['grade', async () => (await import('./grade.ts')).grade],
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

/** Node would exit with 1, which says that a check failed. */
function giveUp(error: unknown): never {
  const { code, syscall, message, stack } = error as NodeJS.ErrnoException;
  const isExplained = error instanceof UsageError || code?.startsWith?.('ERR_PARSE_ARGS') || syscall;
  console.error(`kuberace: ${isExplained ? message : (stack ?? String(error))}`);
  process.exit(2);
}

/** Node writes to a file once, and does not notice if a filling disk took only part. */
function writeWhole(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    return done(error as Error);
  }
  done();
}

if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeWhole;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may go away before the output ends.
  if (error.code !== 'EPIPE') giveUp(new UsageError(`cannot write the output: ${error.message}`));
});
process.stderr.on('error', () => {});
process.on('uncaughtException', giveUp);

process.exitCode = await main(process.argv.slice(2)).catch(giveUp);
