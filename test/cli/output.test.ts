import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';

const inShell = (script, ...args) => spawnSync('sh', ['-c', script, process.execPath, ...args], { encoding: 'utf8' });
const RUN = '"$0" dist/lib/cli.js run src/ui/starters/first-race.yaml --json';

test.runIf(existsSync('/dev/full'))('a full disk is not a failed check', () => {
  const { status, stderr } = inShell(`${RUN} > /dev/full`);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^kuberace: cannot write the output: ENOSPC.*\n$/)]);
});

test.runIf(process.platform !== 'win32')('nor is output that only partly fits taken as written', () => {
  const { status, stderr } = inShell(`ulimit -f 1; ${RUN} > "$1"`, join(scratch(), 'trace.json'));
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write the output')]);
});
