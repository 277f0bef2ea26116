// These run where the programs are on PATH, or named by KUBERACE_KUBECTL and KUBERACE_HELM.
import { once } from 'node:events';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import { deployment, grant, testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const KUBECTL = optionalProgram('kubectl');
const HELM = optionalProgram('helm');

/** The program gets a home of its own, so it can see no cluster but this one. */
async function start(program, files = {}, options = {}) {
  const { cluster, kubeconfig } = await testServer(options);
  const cwd = scratch({ kubeconfig, ...files });
  const env = { HOME: cwd, KUBECONFIG: 'kubeconfig' };
  const launch = (line) => promisify(execFile)(program, line.split(' '), { cwd, env });
  return { cluster, launch, run: async (line) => (await launch(line)).stdout };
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

test.skipIf(!KUBECTL)('over TLS, kubectl sends a token and is held to its roles', { timeout: 60_000 }, async () => {
  const { run } = await start(KUBECTL, {}, { tls: true, seed: grant('view', 'robot', 'ServiceAccount') });
  await run('create serviceaccount robot');
  const token = `--token=${(await run('create token robot')).trim()}`;
  expect(await run(`get serviceaccounts -o name ${token}`)).toBe('serviceaccount/robot\n');
  await expect(run(`get secrets ${token}`)).rejects.toThrow('User "system:serviceaccount:default:robot" cannot list');
});

describe('with workloads', { timeout: 60_000 }, () => {
  const node = (name) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name } });
  const running = (...others) => start(KUBECTL, {}, { workloads: true, seed: [deployment('web', 3), ...others] });
  const images = 'get pods -o jsonpath={..spec.containers[0].image}';

  test.skipIf(!HELM)('helm install --wait ends when the pods are ready, and fails if they never are', async () => {
    const { cluster, run } = await start(HELM, {}, { workloads: true });
    await run('create web');
    await run('install web ./web --wait --set replicaCount=2');
    expect((await cluster.get('deploy/web')).status.readyReplicas).toBe(2);
    cluster.setPodFate({ image: 'nginx:broken' }, 'pull-error');
    await expect(run('upgrade web ./web --wait --timeout 2s --set image.tag=broken')).rejects.toThrow('UPGRADE FAILED');
  });

  test.skipIf(!KUBECTL)('kubectl follows a rollout, waits for it, and undoes it', async () => {
    const { cluster, run } = await running();
    expect(await run('wait deploy/web --for=condition=Available')).toContain('condition met');
    cluster.controllers.pause();
    await run('set image deploy/web web=web:2');
    await expect(run('rollout status deploy/web --timeout=1s')).rejects.toThrow('timed out');
    cluster.controllers.resume();
    expect(await run('rollout status deploy/web')).toContain('successfully rolled out');

    await run('rollout undo deploy/web');
    await cluster.settled();
    expect(await run(images)).toBe('web:1 web:1 web:1');
  });

  test.skipIf(!KUBECTL)('kubectl shows logs and usage', async () => {
    const { cluster, launch, run } = await running();
    await cluster.settled();
    cluster.writeLog('deploy/web', 'one\ntwo');
    await cluster.setUsage('deploy/web', { cpu: '250m', memory: '64Mi' });
    expect(await run('top pods --no-headers')).toMatch(/^(web-\S+ +250m +64Mi *\n){3}$/);
    expect(await run('top nodes')).toMatch(/node-1 +750m/);

    const following = launch('logs deploy/web --follow --tail=1');
    await once(following.child.stdout, 'data');
    cluster.writeLog('deploy/web', 'three');
    await once(following.child.stdout, 'data');
    await cluster.delete('deploy/web');
    expect((await following).stdout).toBe('two\nthree\n');
  });

  test.skipIf(!KUBECTL)('kubectl drains a node within a disruption budget', async () => {
    const { cluster, run } = await running(node('a'), node('b'));
    await run('create pdb web --selector=app=web --max-unavailable=3');
    await cluster.settled();
    expect(await run('get pods -o jsonpath={..nodeName}')).toContain('a');
    expect(await run('drain a')).toContain('node/a drained');
    await cluster.settled();
    expect(await run('get pods -o jsonpath={..nodeName}')).toBe('b b b');

    await run('patch pdb web -p {"spec":{"maxUnavailable":0}}');
    await expect(run('drain b --timeout=2s')).rejects.toThrow("violate the pod's disruption budget");
  });
});
