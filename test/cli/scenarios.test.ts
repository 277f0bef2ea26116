// `run` and `explore`, as built.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodeLink } from '../../src/scenario/index.ts';
import { counter } from '../scenario/support.ts';
import { runCli, scratch } from '../support/cli.ts';

const FILES = {
  'racy.yaml': counter(3, false),
  'fixed.yaml': counter(3, true),
  'broken.yaml': readFileSync('test/scenario/proofs/step-error.yaml', 'utf8'),
  'mistaken.yaml': 'version: 1\nclients:\n  alice:\n    - gte: pods',
  'custom.yaml': `given: [${readFileSync('test/cli/widget-definition.json', 'utf8').replace(/\s*\n\s*/g, ' ')}]
clients: { alice: [{ create: widgets, body: { apiVersion: example.com/v1, kind: Widget, metadata: { name: gear }, size: 11 } }] }`,
};

test.for([
  ['run fixed.yaml', 0, 'No increment is lost'],
  ['run racy.yaml', 1, 'lost update'],
  ['run custom.yaml', 0, '422'],
  ['explore fixed.yaml', 0, '498'],
  ['explore racy.yaml', 1, '48 orders: configmap/counter data.count = "1"'],
  ['explore fixed.yaml --budget 5', 3, 'budget'],
  ['explore broken.yaml', 3, 'Line 10'],
  ['run broken.yaml', 3, 'Line 10'],
  ['explore mistaken.yaml', 2, 'mistaken.yaml: Line 4'],
  ['run missing.yaml', 2, 'cannot read missing.yaml'],
])('%s exits with %i', async ([line, exitCode, words]) => {
  const { code, stdout, stderr } = await runCli(line.split(' '), { cwd: scratch(FILES) });
  expect([code, exitCode === 2 ? stderr : stdout]).toEqual([exitCode, expect.stringContaining(words)]);
});

test("a link's order is the one that runs", async () => {
  const order = ['writer-1', 'writer-1', 'writer-2', 'writer-2'];
  const linkWith = (given?) => `https://example.com/#${encodeLink({ source: counter(2, false), order: given })}`;
  expect([(await runCli(['run', linkWith(order)])).code, (await runCli(['run', linkWith()])).code]).toEqual([0, 1]);
});
