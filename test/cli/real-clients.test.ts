// These run where the programs are on PATH, or named by KUBERACE_KUBECTL and KUBERACE_HELM.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const KUBECTL = optionalProgram('kubectl');
const HELM = optionalProgram('helm');

/** The program gets a home of its own, so it can see no cluster but this one. */
async function start(program, files = {}) {
  const { cluster, kubeconfig } = await testServer();
  const cwd = scratch({ kubeconfig, ...files });
  const env = { HOME: cwd, KUBECONFIG: 'kubeconfig' };
  return { cluster, run: async (line) => (await promisify(execFile)(program, line.split(' '), { cwd, env })).stdout };
}

const pod = (env) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'PodTemplate',
    metadata: { name: 'web' },
    template: { spec: { containers: [{ name: 'web', image: 'web:1', env }] } },
  });

test.skipIf(!KUBECTL)('kubectl creates over protobuf, merges by OpenAPI, and asks what it may do', async () => {
  const { cluster, run } = await start(KUBECTL, {
    'first.json': pod([{ name: 'A' }]),
    'list.json': `{ "apiVersion": "v1", "kind": "List", "items": [${pod([{ name: 'B' }])}] }`,
  });
  await run('create secret generic login --from-literal=user=shop');
  expect((await cluster.get('secret/login')).data).toEqual({ user: btoa('shop') });

  await run('apply -f first.json');
  const containers = [{ name: 'web', env: [{ name: 'THEIRS' }] }];
  await cluster.patch('podtemplate/web', { template: { spec: { containers } } }, { type: 'strategic' });
  await run('apply -f list.json');
  expect(await run('get podtemplate web -o jsonpath={..env[*].name}')).toBe('THEIRS B');

  cluster.deny({ verb: 'delete' });
  expect(await run('auth can-i get secrets')).toBe('yes\n');
  await expect(run('auth can-i delete secrets')).rejects.toMatchObject({ stdout: 'no\n' });
});

test.skipIf(!HELM)('Helm installs, upgrades, rolls back and uninstalls a chart', async () => {
  const { cluster, run } = await start(HELM);
  const replicas = async () => (await cluster.list('deployments')).map(({ spec }) => spec.replicas);
  await run('create web');
  for (const [line, expected] of [
    ['install web ./web', [1]],
    ['upgrade web ./web --set replicaCount=3', [3]],
    ['rollback web 1', [1]],
    ['uninstall web', []],
  ]) {
    await run(line);
    expect(await replicas()).toEqual(expected);
  }
});
