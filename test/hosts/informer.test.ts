import { CoreV1Api, KubeConfig, makeInformer } from '@kubernetes/client-node';
import { expect, onTestFinished, test } from 'vitest';
import { CONFIG_MAPS, configMap, testServer } from '../support/hosts.ts';

test('an informer from @kubernetes/client-node stays in step across writes, a dropped watch and a compaction', async () => {
  const { cluster, kubeconfig } = await testServer({ seed: configMap('seeded', { n: '0' }) });
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  const api = config.makeApiClient(CoreV1Api);
  const namespace = 'default';
  const informer = makeInformer(config, CONFIG_MAPS, () => api.listNamespacedConfigMap({ namespace }));
  const errors = [];
  informer.on('error', (error) => errors.push(error));
  await informer.start();
  onTestFinished(() => informer.stop());
  const cached = () => Object.fromEntries(informer.list().map(({ metadata, data }) => [metadata.name, data.n]));
  expect(cached()).toEqual({ seeded: '0' });

  const made = await api.createNamespacedConfigMap({ namespace, body: configMap('made', { n: '1' }) });
  await api.replaceNamespacedConfigMap({
    namespace,
    name: 'made',
    body: { metadata: made.metadata, data: { n: '2' } },
  });
  await expect.poll(cached).toEqual({ seeded: '0', made: '2' });

  cluster.dropWatches();
  await cluster.delete('cm/seeded');
  await expect.poll(cached, { timeout: 10_000 }).toEqual({ made: '2' });

  const rewatch = cluster.hold({ verb: 'watch' });
  cluster.dropWatches();
  await rewatch.reached;
  await cluster.patch('cm/made', { data: { n: '3' } });
  cluster.compact();
  await rewatch.release();
  await expect.poll(cached, { timeout: 10_000 }).toEqual({ made: '3' });
  expect(errors).toEqual([]);
});
