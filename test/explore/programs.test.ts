import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { runCli, scratch } from '../support/cli.ts';
import { optionalProgram } from '../support/programs.ts';

const [KUBECTL, HELM, JQ, CURL] = ['kubectl', 'helm', 'jq', 'curl'].map(optionalProgram);
const SLOW = { timeout: 300_000 };

const counter = (expected, more = '') => `
version: 1
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: '0' } }
checks:
  - { name: No increment is lost, finally: "object('cm/counter').data.count == '${expected}'" }
${more}`;

const BLIND = `n=$(kubectl get cm counter -o jsonpath='{.data.count}')
kubectl patch cm counter -p "{\\"data\\":{\\"count\\":\\"$((n + 1))\\"}}"`;
const RETRYING = `until kubectl get cm counter -o json | jq '.data.count |= (tonumber + 1 | tostring)' | kubectl replace -f -; do :; done`;

/** A program of one request, which finds the server in its kubeconfig. */
const curl = (args) =>
  `curl -sS -H 'content-type: application/merge-patch+json' "$(grep -o 'http://[0-9.:]*' "$KUBECONFIG")/api/v1/namespaces/default/configmaps/counter" ${args}`;
const setCount = (count) => curl(`-X PATCH -d '{"data":{"count":"${count}"}}'`);

async function exploreIn(files, args, env = {}) {
  const cwd = scratch(files);
  const folders = [KUBECTL, HELM, JQ, CURL].filter(Boolean).map(dirname);
  const PATH = [...folders, process.env.PATH].join(':');
  return { cwd, ...(await runCli(['explore', 'race.yaml', ...args], { cwd, env: { PATH, HOME: cwd, ...env } })) };
}

const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

describe.skipIf(!KUBECTL || !JQ)('two kubectl scripts', () => {
  const both = ['--client', 'a=sh add.sh', '--client', 'b=sh add.sh'];

  test('that read and patch lose an update in 18 of 20 orders', SLOW, async () => {
    const { stdout, code } = await exploreIn({ 'race.yaml': counter(2), 'add.sh': BLIND }, both);
    expect(stdout).toContain('It fails in 18 of 20 orders.');
    expect(stdout).toContain('a exited with 0: sh add.sh\n  configmap/counter patched');
    expect(code).toBe(1);
  });

  test('that replace in a loop hold in all 6', SLOW, async () => {
    const { stdout, code } = await exploreIn({ 'race.yaml': counter(2), 'add.sh': RETRYING }, [...both, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'holds', complete: true, orders: 6, failing: 0 });
    expect(code).toBe(0);
  });
});

test.skipIf(!HELM)(
  'a Helm upgrade that is killed before any of its last 8 requests blocks the next',
  SLOW,
  async () => {
    const args = ['--before', 'test -d chart || helm create chart; helm install d ./chart'];
    args.push('--client', 'ci=helm upgrade d ./chart', '--after', 'helm upgrade d ./chart');
    const { stdout, code } = await exploreIn({ 'race.yaml': 'version: 1\nfaults: [stop]' }, args);
    expect(stdout).toContain('another operation (install/upgrade/rollback) is in progress');
    expect(stdout).toContain('It fails in 8 of 12 orders.');
    expect(code).toBe(1);
  },
);

describe.skipIf(!CURL)('a program', () => {
  test("races a scenario's own client, and the order that fails can be run again", async () => {
    const rival = 'clients:\n  bob:\n    - { patch: cm/counter, set: { data.count: "7" } }';
    const run = (...more) =>
      exploreIn({ 'race.yaml': counter(1, rival) }, ['--client', `a=${setCount(1)}`, '--json', ...more]);
    expect(JSON.parse((await run()).stdout)).toMatchObject({
      orders: 2,
      failing: 1,
      failures: [{ order: ['a', 'bob'] }],
    });
    expect([(await run('--order', 'a,bob')).code, (await run('--order', 'bob,a')).code]).toEqual([1, 3]);
  });

  test('in the background gives no proof, and is ended with its children', async () => {
    const background = `watcher=sleep 300 & echo $! >> pids; ${curl('')}; wait`;
    const args = ['--background', background, '--client', `a=${setCount(1)}`, '--quiet', '50', '--budget', '3'];
    const { stdout, code, cwd } = await exploreIn({ 'race.yaml': counter(1) }, args);
    expect(stdout).toMatch(/no failure in 1 order\..*watcher runs in the background/);
    expect(code).toBe(3);
    expect(readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n').filter(isRunning)).toEqual([]);
  });

  test('in the background has its first events before the race, and later ones as steps', async () => {
    const watch = curl('').replace('/counter"', '?watch=1"');
    const args = ['--background', `watcher=${watch}`, '--client', `a=${setCount(1)}`, '--quiet', '100', '--json'];
    const { stdout } = await exploreIn({ 'race.yaml': counter(2) }, args);
    expect(JSON.parse(stdout).failures[0].order).toEqual(['a', 'watcher:deliver:configmaps']);
  });

  test('that is restarted starts again', async () => {
    const files = { 'race.yaml': counter(1, 'faults: [{ kind: restart, clients: [a] }]') };
    const { stdout, cwd } = await exploreIn(files, ['--client', `a=echo >> starts; ${curl('')}; ${setCount(1)}`]);
    expect(stdout).toContain('It holds in every order: there are 2.');
    expect(readFileSync(join(cwd, 'starts'), 'utf8')).toBe('\n\n\n');
  });
});

test.for([
  [['--client', 'a=no-such-program', '--after', 'true'], 3, 'a never succeeds: it exits with 127'],
  [['--client', 'a=true'], 0, 'Nothing was checked'],
  [['--client', 'a=sleep 30', '--timeout', '1'], 1, 'a hangs'],
  [['--client', 'a=true', '--after', 'echo why; false'], 1, 'after exited with 1: echo why; false\n  why'],
  [['--client', 'a=true', '--before', 'echo why; false'], 2, '--before failed.'],
  [['--client', './deploy.sh'], 2, '--client takes NAME=COMMAND'],
  [['--client', 'a=true', '--client', 'a=true'], 2, 'the name a is taken'],
])('%j exits with %i', async ([args, expected, message]) => {
  const { stdout, stderr, code } = await exploreIn({ 'race.yaml': 'version: 1' }, args);
  expect(stdout + stderr).toContain(message);
  expect(code).toBe(expected);
});

test('nothing in the environment leads a program to another cluster', async () => {
  const env = { KUBECONFIG: 'mine', KUBERNETES_SERVICE_HOST: 'x', KUBERNETES_MASTER: 'x', HELM_KUBEAPISERVER: 'x' };
  const { cwd } = await exploreIn(
    { 'race.yaml': 'version: 1' },
    ['--client', 'a=env > env; cp "$KUBECONFIG" config'],
    env,
  );
  expect(readFileSync(join(cwd, 'env'), 'utf8')).not.toMatch(/=(x|mine)$/m);
  expect(readFileSync(join(cwd, 'config'), 'utf8').match(/server: .*/g)).toEqual([
    expect.stringContaining('//127.0.0.1:'),
  ]);
});

test('Ctrl-C ends every process', async () => {
  const cwd = scratch({ 'race.yaml': 'version: 1' });
  const args = ['explore', 'race.yaml', '--client', 'a=sleep 300 & echo $! > new; mv new pid; wait'];
  const child = spawn(process.execPath, [resolve('dist/lib/cli.js'), ...args], { cwd });
  const pid = await vi.waitFor(() => readFileSync(join(cwd, 'pid'), 'utf8').trim(), { timeout: 30_000 });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false));
});
