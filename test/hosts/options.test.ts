import { expect, test } from 'vitest';
import { createCluster } from '../../src/hosts/index.ts';
import { createHandlers } from '../../src/hosts/msw/index.ts';
import { startServer } from '../../src/hosts/node/index.ts';
import { configMap, testCluster } from '../support/hosts.ts';

test.for([
  [() => createCluster({ controller: true }), 'no option "controller". Did you mean `controllers`?'],
  [() => createCluster({ controllers: 'scheduler' }), 'controllers takes true, false or an array of names'],
  [() => createCluster({ port: 0 }), 'no option "port"'],
  [() => createCluster('kind: List'), 'needs an object of options'],
  [() => startServer({ allowOrigin: ['*'] }), 'Did you mean `allowOrigins`?'],
  [(cluster) => createHandlers(cluster, { prefix: '/k8s' }), 'no option "prefix"'],
  [(cluster) => cluster.get('ns/default', 'shop'), 'get needs an object of options, not "shop"'],
  [(cluster) => cluster.list('pods', { limit: 1 }), 'list has no option "limit"'],
  [(cluster) => cluster.list('pods', { labelSelector: { app: 'web' } }), 'labelSelector takes a string'],
  [(cluster) => cluster.create(configMap('a'), { dryRun: true }), 'create has no option "dryRun"'],
  [(cluster) => cluster.patch('cm/a', {}, { type: 'apply' }), 'type takes merge, json, strategic'],
  [(cluster) => cluster.delete('cm/a', { cascade: 'orphan' }), 'delete has no option "cascade"'],
  [(cluster) => cluster.delete(configMap('a')), 'The target of delete takes a string'],
  [(cluster) => cluster.fail({}, { status: 503 }), 'fail has no option "status"'],
  [(cluster) => cluster.route('api/v1', () => {}), 'a path that starts with /'],
])('%s is refused', async ([call, message]) => {
  await expect(async () => call(testCluster())).rejects.toThrow(message);
});

test('a list takes a field selector', async () => {
  const cluster = testCluster({ seed: [configMap('a'), configMap('b')] });
  expect(await cluster.list('configmaps', { fieldSelector: 'metadata.name!=a' })).toMatchObject([
    { metadata: { name: 'b' } },
  ]);
});

test('a deletion takes a grace period and a propagation policy', async () => {
  const spec = { nodeName: 'node-1', containers: [{ name: 'web', image: 'web' }] };
  const cluster = testCluster({
    seed: [configMap('a'), { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web' }, spec }],
  });
  await cluster.delete('pod/web', { gracePeriodSeconds: 5 });
  expect((await cluster.get('pod/web')).metadata.deletionGracePeriodSeconds).toBe(5);
  await cluster.delete('pod/web', { gracePeriodSeconds: 0 });
  expect(await cluster.list('pods')).toEqual([]);
  await cluster.delete('cm/a', { propagationPolicy: 'Orphan' });
  expect((await cluster.get('cm/a')).metadata.finalizers).toEqual(['orphan']);
});
