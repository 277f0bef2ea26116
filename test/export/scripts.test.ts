// Exported scripts are run, where their programs are on PATH.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { scriptOf } from '../../src/scenario/export/script.ts';
import { shellScript } from '../../src/scenario/export/shell.ts';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { timelineSvg } from '../../src/ui/export/svg.ts';
import { answers, COUNTER, traceOf } from '../scenario/support.ts';
import { scratch } from '../support/cli.ts';
import { testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const scenario = parseScenario(readFileSync('test/export/hostile.yaml', 'utf8'));

describe.for(['curl', 'kubectl'])('a %s script', (tool) => {
  const canRun = optionalProgram(tool) && optionalProgram('jq');

  test.runIf(canRun)('repeats the run with its text as data, and stops on a second go', async () => {
    const { cluster, url, kubeconfig } = await testServer();
    const cwd = scratch({ kubeconfig, 'run.sh': shellScript(scriptOf(scenario, undefined), tool) });
    const env = { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: 'kubeconfig', SERVER: url };
    const run = () => promisify(execFile)('sh', ['run.sh'], { cwd, env });

    const { stdout } = await run();
    expect(stdout.match(/^bob \w+ .*: (409|refused)$/gm)).toHaveLength(3);
    const { data } = await cluster.get('cm/notes', { namespace: 'shop' });
    expect(Object.entries(data)).toEqual([
      ['__proto__', 'kept'],
      ['first', scenario.given[0].data.first],
      ['second', '@/etc/hostname $HOME \\n'],
      ['third', "'"],
    ]);
    expect(readdirSync(cwd)).not.toContain('pwned');
    await expect(run()).rejects.toMatchObject({ code: 2, stdout: expect.not.stringContaining('bob') });
  });

  async function copying(large) {
    const { cluster, url, kubeconfig } = await testServer();
    const given = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { large } }];
    const me = [
      { get: 'cm/a', as: 'read' },
      { put: 'cm/a', from: 'read', set: { 'data.more': `${large}!` } },
    ];
    const script = scriptOf(parseScenario(JSON.stringify({ given, clients: { me } })), undefined);
    const cwd = scratch({ kubeconfig, 'run.sh': shellScript(script, tool) });
    const env = { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: 'kubeconfig', SERVER: url };
    return { cluster, run: () => promisify(execFile)('sh', ['run.sh'], { cwd, env }) };
  }

  test.runIf(canRun)('carries an object of over 128 kB', async () => {
    const { cluster, run } = await copying('x'.repeat(200_000));
    await run();
    expect((await cluster.get('cm/a')).data.more).toHaveLength(200_001);
  });

  test.runIf(canRun)('stops when the answer that a request is built from did not come', async () => {
    const { cluster, run } = await copying('x');
    cluster.fail({ verb: 'get', resource: 'configmaps' }, { code: 403 });
    await expect(run()).rejects.toMatchObject({
      code: 2,
      stdout: expect.not.stringContaining('PUT'),
      stderr: expect.stringContaining('cannot be built'),
    });
  });
});

test("a run on the unlocked server is exported with today's answers, and says so", () => {
  const unlocked = parseScenario(readFileSync('src/lessons/34-parallel-patches.yaml', 'utf8'));
  expect(answers(runScenario(unlocked).trace)).toEqual(['alice patch 200', 'bob patch 409']);
  const { calls, notes } = scriptOf(unlocked, undefined);
  expect([calls.map(({ status }) => status), notes]).toEqual([[200, 200], [expect.stringContaining('No real server')]]);
});

test('a script says when its starting objects cannot exist today', () => {
  const lesson = parseScenario(readFileSync('src/lessons/16-label-that-crashed-the-scheduler.yaml', 'utf8'));
  const pod = { apiVersion: 'v1', kind: 'Pod', ...lesson.clients[0].steps[1].body };
  const source = { server: { quirks: lesson.server.quirks }, given: [pod], clients: { me: [{ get: 'pod/picky' }] } };
  const script = scriptOf(parseScenario(JSON.stringify(source)), undefined);
  expect(shellScript(script, 'curl')).toMatch(/^# A starting object cannot exist on today's .*labelSelector.*\n#/m);
});

test('the picture cuts no text without an ellipsis', () => {
  const long = 'x'.repeat(200);
  const svg = timelineSvg(
    traceOf(`${COUNTER}\nclients: { me: [{ patch: cm/counter, set: { data.count: ${long} } }] }`),
    'Long',
  );
  expect(svg).toMatch(/>count: x+…</);
  expect(svg).not.toMatch(/x<\/text>/);
});
