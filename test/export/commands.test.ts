// A kubectl step exports as itself, and real kubectl then does what the run did.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scriptOf } from '../../src/scenario/export/script.ts';
import { shellScript } from '../../src/scenario/export/shell.ts';
import { parseScenario } from '../../src/scenario/index.ts';
import { scratch } from '../support/cli.ts';
import { configMap, testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const canRun = optionalProgram('kubectl') && optionalProgram('jq');

const exported = (scenario) => shellScript(scriptOf(parseScenario(JSON.stringify(scenario)), undefined), 'kubectl');

async function run(script, options?) {
  const { cluster, kubeconfig } = await testServer(options);
  const cwd = scratch({ kubeconfig, 'run.sh': script });
  const env = { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: 'kubeconfig' };
  const { stdout } = await promisify(execFile)('sh', ['run.sh'], { cwd, env });
  return { cluster, lines: stdout.trim().split('\n') };
}

const given = [configMap('c', { a: '0', b: '0' })];

test.runIf(canRun)(
  'commands that race are run as they were typed, with the versions of that cluster',
  async () => {
    const alice = [
      { kubectl: 'get cm c -o yaml', as: 'read' },
      { kubectl: 'replace -f -', from: 'read', set: { 'data.a': '1' } },
      { kubectl: 'edit cm/c', set: { 'data.a': "it's $HOME", 'data.b': null } },
    ];
    const bob = [{ kubectl: "annotate cm c note='a b'" }, { kubectl: 'apply -f -', body: configMap('c', { a: '2' }) }];
    const order = ['alice', 'bob', 'bob', 'alice', 'alice', 'bob', 'bob', 'alice'];
    const { cluster, lines } = await run(exported({ given, clients: { alice, bob }, order }));
    expect(lines.slice(1)).toEqual([
      'alice: kubectl get cm c -o yaml: accepted',
      "bob: kubectl annotate cm c note='a b': accepted",
      'alice: kubectl replace -f -: refused',
      'bob: kubectl apply -f -: accepted',
      'alice: kubectl edit cm/c: accepted',
    ]);
    expect((await cluster.get('cm/c')).data).toEqual({ a: "it's $HOME" });
  },
  60_000,
);

test('a command that loses to a write between its requests is sent request by request', () => {
  const clients = { alice: [{ kubectl: 'replace -f -', body: given[0] }], bob: [{ kubectl: 'label cm c a=b' }] };
  const script = exported({ given, clients, order: ['alice', 'bob', 'bob', 'alice'] });
  expect(script).toContain("# alice's kubectl replace -f - would not do the same if it ran alone");
  expect(script).toMatch(/'alice PUT configmap\/c' refused/);
  expect(script).toContain('\n  label cm c a=b\n');
});

test.runIf(canRun)(
  "a rollout leaves the controllers' writes to the cluster",
  async () => {
    const commands = [
      'create deployment web --image=nginx:1',
      'rollout status deploy/web',
      'set image deploy/web nginx=nginx:2',
    ];
    const script = exported({
      server: { workloads: true },
      clients: { alice: commands.map((kubectl) => ({ kubectl })) },
    });
    expect((await run(script, { workloads: true })).lines).toEqual(
      commands.map((line) => `alice: kubectl ${line}: accepted`),
    );
  },
  60_000,
);

test.runIf(canRun)(
  "a script sends a client's requests and commands as its user",
  async () => {
    const steps = [{ get: 'cm/c' }, { patch: 'cm/c', body: { data: { a: '1' } } }, { kubectl: 'delete cm c' }];
    const { lines } = await run(exported({ given, clients: { ann: { user: { name: 'ann', groups: ['a'] }, steps } } }));
    expect(lines.slice(1).map((line) => line.split(': ').at(-1))).toEqual(['refused', 'refused', 'refused']);
  },
  60_000,
);
