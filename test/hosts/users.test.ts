import { once } from 'node:events';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { getResponse } from 'msw';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { createHandlers } from '../../src/hosts/msw/index.ts';
import { CONFIG_MAPS, configMap, grant, testCluster, testServer } from '../support/hosts.ts';

const ROBOT = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'robot' } };
const seed = [configMap('a'), grant('view', 'ann'), grant('edit', 'editors', 'Group'), ROBOT];

async function tokenFor(cluster, name) {
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"spec":{}}' };
  return (await (await cluster.fetch(`/api/v1/namespaces/default/serviceaccounts/${name}/token`, init)).json()).status
    .token;
}

test('a name alone is still the administrator, and a user may do what roles allow', async () => {
  const cluster = testCluster({ seed });
  const ann = cluster.as({ user: 'ann' });
  expect(await ann.list('configmaps')).toHaveLength(1);
  await expect(ann.delete('cm/a')).rejects.toThrow('User "ann" cannot delete resource "configmaps"');
  expect((await ann.fetch('/api/v1/namespaces/default/secrets')).status).toBe(403);
  await cluster.as('ann').create(configMap('b'));
  const made = await cluster.as({ user: { name: 'bob', groups: ['editors'] } }).create(configMap('c', { n: '1' }));
  expect(made.metadata.managedFields[0].manager).toBe('bob');
});

test.for([[{}], [{ user: '' }], [{ user: { username: 'ann' } }], [{ name: 'ann' }], ['ann', { user: 'ann' }]])(
  'as(%j) is refused rather than taken for the administrator',
  (args) => expect(() => testCluster().as(...args)).toThrow(TypeError),
);

test('a match names a user, however the request says who it is from', async () => {
  const cluster = testCluster({ seed });
  cluster.fail({ user: 'ann' }, { code: 503, times: 3 });
  const handlers = createHandlers(cluster, { user: 'ann' });
  const responses = [
    await cluster.fetch(CONFIG_MAPS),
    await cluster.fetch(CONFIG_MAPS, { headers: { 'impersonate-user': 'ann' } }),
    await cluster.as({ user: 'ann' }).fetch(CONFIG_MAPS),
    await getResponse(handlers, new Request(`http://app.test${CONFIG_MAPS}`)),
  ];
  expect(responses.map(({ status }) => status)).toEqual([200, 503, 503, 503]);
  expect(cluster.requests.map(({ user }) => user)).toEqual(['admin', 'ann', 'ann', 'ann']);
});

test('a refused request uses up no error, and reaches no route', async () => {
  const cluster = testCluster({ seed });
  const { fetch } = cluster.as({ user: 'ann' });
  const denial = cluster.deny({ user: 'ann', verb: 'list' });
  cluster.fail({ verb: 'list' }, { code: 503 });
  cluster.route('/apis/shop.example/*', () => new Response('secret'));
  expect((await fetch(CONFIG_MAPS)).status).toBe(403);
  denial.remove();
  expect((await fetch('/apis/shop.example/v1/orders')).status).toBe(403);
  expect((await fetch(CONFIG_MAPS)).status).toBe(503);
});

test('a token counts as a subprotocol too, and is worth nothing once its account is gone', async () => {
  const { cluster, url } = await testServer({ seed });
  const token = await tokenFor(cluster, 'robot');
  const protocols = [
    `base64url.bearer.authorization.k8s.io.${Buffer.from(token).toString('base64url')}`,
    'binary.k8s.io',
  ];
  const open = () => once(new WebSocket(`${url.replace('http', 'ws')}${CONFIG_MAPS}?watch=1`, protocols), 'open');
  await expect(open()).rejects.toThrow('403');
  await cluster.delete('sa/robot');
  await expect(open()).rejects.toThrow('401');
  expect((await fetch(`${url}/openapi/v3`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(401);
});

test('with TLS, the kubeconfig trusts the server and is the administrator', async () => {
  const { url, kubeconfig } = await testServer({ seed, tls: true });
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  expect([url.startsWith('https:'), config.getCurrentCluster().skipTLSVerify]).toEqual([true, false]);
  expect((await config.makeApiClient(CoreV1Api).listSecretForAllNamespaces()).items).toEqual([]);
});
