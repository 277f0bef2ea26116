import { CoreV1Api, makeInformer } from '@kubernetes/client-node';
import { expect, test } from 'vitest';
import { explore } from '../../src/explore/index.ts';
import { configMap, failureOf } from './support.ts';
import { runOperator } from './tenant-operator.ts';

const DEFINITION = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: tenants.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Tenant, plural: tenants }
  versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]`;

const tenant = (name) => ({ apiVersion: 'example.com/v1', kind: 'Tenant', metadata: { name } });
const seed = [DEFINITION, tenant('a'), tenant('b'), configMap('registry', { tenants: '' })];

const race =
  (bug) =>
  async ({ cluster, start, settled }) => {
    void start('operator', ({ kubeConfig, signal }) => runOperator(kubeConfig, signal, bug));
    void start('alice', ({ client }) => client.delete('tenants/a'));
    await settled();
    const { tenants } = (await cluster.get('cm/registry')).data;
    if (bug !== 'stale cache') expect(tenants, 'the registry').toBe('b');
    expect(await cluster.list('secrets', { labelSelector: 'tenant=b' }), "b's secrets").toHaveLength(1);
  };

test.for([
  ['lost update', 'the registry'],
  ['late finalizer', 'the registry'],
  ['stale cache', "b's secrets"],
])('an operator with a %s fails', async ([bug, assertion]) => {
  const error = await failureOf({ seed, budget: 300 }, race(bug));
  expect(error.kind).toBe('assertion');
  expect(error.message).toContain(assertion);
  expect((await failureOf({ seed, order: error.order }, race(bug))).timeline).toBe(error.timeline);
});

test('its fix raises no false alarm in 1,000 orders, faults included', { timeout: 600_000 }, async () => {
  const faults = ['lost-response', 500, 'dropped-watch', 'restart'].map((kind) => ({ kind, clients: ['operator'] }));
  expect(await explore({ seed, faults }, race())).toMatchObject({ runs: 1000, complete: false, coverage: 'sample' });
});

test('an informer that is never stopped is reported', async () => {
  const error = await failureOf({}, ({ start }) =>
    start('careless', async ({ kubeConfig }) => {
      const list = () => kubeConfig.makeApiClient(CoreV1Api).listPodForAllNamespaces();
      await makeInformer(kubeConfig, '/api/v1/pods', list).start();
    }),
  );
  expect(error).toMatchObject({
    kind: 'leak',
    message: expect.stringContaining('careless left a watch of pods running'),
  });
});

test('a search of an informer can be complete, and sees its cache both fresh and stale', async () => {
  const seen = new Set();
  const { complete } = await explore({}, async ({ start, settled }) => {
    void start('alice', ({ client }) => client.create(configMap('a')));
    void start('reader', async ({ kubeConfig, signal }) => {
      const api = kubeConfig.makeApiClient(CoreV1Api);
      const informer = makeInformer(kubeConfig, '/api/v1/configmaps', () => api.listConfigMapForAllNamespaces());
      signal.addEventListener('abort', () => void informer.stop());
      await informer.start();
      const { items } = await api.listConfigMapForAllNamespaces();
      seen.add(`${informer.list().length} of ${items.length}`);
    });
    await settled();
  });
  expect([complete, seen]).toEqual([true, new Set(['0 of 0', '0 of 1', '1 of 1'])]);
});
