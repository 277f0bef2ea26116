import { expect, test } from 'vitest';
import { createCluster, StatusError } from '../../src/hosts/index.ts';
import { decodeLink, parseScenario, runScenario } from '../../src/scenario/index.ts';
import { CONFIG_MAPS, caller, configMap, testCluster } from '../support/hosts.ts';

test('fetch takes a path, a URL or a Request', async () => {
  const { fetch } = testCluster();
  const url = 'https://any.test/api/v1/namespaces/default';
  for (const input of [
    '/api/v1/namespaces/default',
    'api/v1/namespaces/default',
    url,
    new URL(url),
    new Request(url),
  ]) {
    expect((await (await fetch(input)).json()).metadata.name).toBe('default');
  }
});

test('each user is a field manager, and a refusal is thrown with its code', async () => {
  const cluster = testCluster();
  const first = await cluster.as('alice').apply(configMap('theme', { colour: 'red' }));
  const conflict = await cluster
    .as('bob')
    .apply(configMap('theme', { colour: 'blue' }))
    .catch((error) => error);
  expect(conflict).toBeInstanceOf(StatusError);
  expect(conflict).toMatchObject({ code: 409, reason: 'Conflict', message: expect.stringContaining('"alice"') });

  const forced = await cluster.as('team/bob').apply(configMap('theme', { colour: 'blue' }), { force: true });
  expect(forced.metadata.managedFields.map(({ manager }) => manager)).toEqual(['team/bob']);
  await expect(cluster.put(first)).rejects.toMatchObject({ code: 409 });
  await expect(cluster.create({ apiVersion: 'v1', kind: 'Widget', metadata: {} })).rejects.toThrow('no kind "Widget"');
});

test('targets are spelled as for kubectl, in any namespace', async () => {
  const cluster = testCluster({ seed: { ...configMap('a'), metadata: { name: 'a', namespace: 'shop' } } });
  const namespace = 'shop';
  await cluster.patch('cm/a', [{ op: 'add', path: '/metadata/labels', value: { tier: 'front' } }], {
    namespace,
    type: 'json',
  });
  const listed = await cluster.list('configmaps', { namespace, labelSelector: 'tier in (front)' });
  expect(listed).toMatchObject([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }]);
  expect(await cluster.list('configmaps')).toEqual([]);
  await cluster.delete('/api/v1/namespaces/shop/configmaps/a');
  await expect(cluster.get('configmap/a', { namespace })).rejects.toMatchObject({ reason: 'NotFound' });
});

test('a seed is stored whole or not at all, and shares nothing with its caller', async () => {
  const manifest = configMap('a', { n: '1' });
  const cluster = testCluster({
    seed: [manifest, '\uFEFF# saved\r\n---\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: { name: b }\r\n'],
  });
  manifest.data.n = '2';
  expect(() => cluster.seed([configMap('c'), configMap('Not A Name')])).toThrow('metadata.name');
  expect((await cluster.list('cm')).map(({ metadata, data }) => [metadata.name, data])).toEqual([
    ['a', { n: '1' }],
    ['b', undefined],
  ]);
});

test('controllers are off unless asked for', async () => {
  const seed = { ...configMap('a'), metadata: { name: 'a', namespace: 'shop' } };
  const [plain, controlled] = [testCluster({ seed }), testCluster({ seed, controllers: true })];
  await Promise.all([plain.delete('ns/shop'), controlled.delete('ns/shop')]);
  await expect.poll(() => controlled.get('ns/shop').catch(({ code }) => code)).toBe(404);
  expect((await plain.get('ns/shop')).status.phase).toBe('Terminating');
});

test('a wrong option is refused with the choices', () => {
  expect(() => createCluster({ concurrency: 'lock' })).toThrow(
    'concurrency takes locked, unlocked, optimistic; not "lock".',
  );
  expect(() => createCluster({ controllers: ['gc'] })).toThrow('garbage-collector');
});

test('the link replays a conflict, and carries no credentials', async () => {
  const cluster = testCluster({ seed: configMap('theme', { colour: 'red' }) });
  const headers = { authorization: 'Bearer hunter2' };
  const read = await (await cluster.fetch(`${CONFIG_MAPS}/theme`, { headers })).json();
  await cluster.as('bob').patch('cm/theme', { data: { colour: 'blue' } });
  cluster.seed(configMap('late'));
  await caller(cluster.fetch)('PUT', `${CONFIG_MAPS}/theme`, { ...read, data: { colour: 'green' } });

  const link = await cluster.link('https://play.test/kuberace/');
  expect(link).toMatch(/^https:\/\/play\.test\/kuberace\/#v1\./);
  const { source, order } = decodeLink(link);
  expect(source).not.toContain('hunter2');
  const { requests } = runScenario(parseScenario(source), { order }).trace;
  expect(requests.map(({ client, response }) => `${client} ${response.status}`)).toEqual([
    'client 200',
    'bob 200',
    'seed 201',
    'client 409',
  ]);
});
