// Runs the built command line, as users do.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A folder with these files, which goes with the test. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kuberace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

function launch(args, options) {
  const child = spawn(process.execPath, [resolve('dist/lib/cli.js'), ...args], options);
  onTestFinished(() => void child.kill());
  return { child, exited: once(child, 'close').then(([code]) => code), stderr: text(child.stderr) };
}

export async function runCli(args, options?) {
  const { child, exited, stderr } = launch(args, options);
  return { stdout: await text(child.stdout), stderr: await stderr, code: await exited };
}

/** Starts a command that listens, and waits for its URL. */
export async function startCli(args, options?) {
  const { child, exited, stderr } = launch([...args, '--port', '0'], options);
  const output = await Promise.race([
    once(child.stdout, 'data'),
    stderr.then((error) => Promise.reject(new Error(error))),
  ]);
  const interrupt = () => child.kill('SIGINT') && exited;
  return { url: /http:\/\/[^/\s]+/.exec(String(output))[0], output: String(output), interrupt };
}
