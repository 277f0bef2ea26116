import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allStored, handle, mergePatch, seedObjects } from '../../src/apiserver/index.ts';
import { clone, equal, freeze, freezeSharing } from '../../src/json/json.ts';
import { CORE, deployment, DEPLOYMENTS, request, server } from './client.ts';

const isDeeplyFrozen = (value) =>
  typeof value !== 'object' || !value || (Object.isFrozen(value) && Object.values(value).every(isDeeplyFrozen));

test('stored objects are frozen throughout, and a seeded manifest stays its owner’s', () => {
  const api = server();
  const manifest = deployment('web');
  api.cluster = seedObjects(api.cluster, [manifest]);
  manifest.spec.template.spec.containers[0].image = 'changed';
  api.send('PATCH', `${DEPLOYMENTS}/web`, { spec: { replicas: 2 } });
  expect(api.send('GET', `${DEPLOYMENTS}/web`).body.spec.template.spec.containers[0].image).toBe('web:1');
  expect(allStored(api.cluster).every(({ object }) => isDeeplyFrozen(object))).toBe(true);
});

test('a request leaves the cluster that it was given as it was, and gives the same answer again', () => {
  const { cluster } = server();
  const before = JSON.stringify(cluster);
  const create = request('POST', `${CORE}/configmaps`, { metadata: { generateName: 'a-' } });
  expect(handle(cluster, create).response).toEqual(handle(structuredClone(cluster), create).response);
  expect(JSON.stringify(cluster)).toBe(before);
});

test.each(['application/merge-patch+json', 'application/strategic-merge-patch+json', 'application/apply-patch+yaml'])(
  '__proto__ and constructor are ordinary keys in %s',
  (type) => {
    const api = server();
    api.send('POST', `${CORE}/configmaps`, { metadata: { name: 'a' } });
    const body = '{"apiVersion":"v1","kind":"ConfigMap","data":{"__proto__":"x","constructor":"y"}}';
    const patch = {
      method: 'PATCH',
      path: `${CORE}/configmaps/a?fieldManager=m`,
      headers: { 'content-type': type },
      body,
    };
    expect(handle(api.cluster, patch).response.body).toContain('"data":{"__proto__":"x","constructor":"y"}');
  },
);

test('versions of an object share what did not change', () => {
  const api = server();
  api.send('POST', DEPLOYMENTS, deployment('web'));
  const stored = (name) => allStored(api.cluster).find(({ ref }) => ref.name === name).object;
  const before = stored('web');

  api.send('PUT', `${DEPLOYMENTS}/web`, mergePatch(before, { spec: { replicas: 2 } }));
  expect(stored('web').spec.template).toBe(before.spec.template);
  expect([before.spec.replicas, stored('web').spec.replicas]).toEqual([1, 2]);
});

test('sharing never changes a value', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, ''),
      fc.array(tie('tree'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('0', 'length', '__proto__'), tie('tree')),
    ),
  }));
  const property = fc.property(tree, tree, (value, earlier) => {
    const shared = freezeSharing(clone(value), freeze(clone(earlier)));
    expect(equal(shared, value) && isDeeplyFrozen(shared)).toBe(true);
  });
  fc.assert(property, { seed: 7, numRuns: 2000 });
});

test('a large field set has its steps in order', () => {
  const api = server();
  const keys = Array.from({ length: 20_000 }, (_, n) => `key-${n}`);
  const data = Object.fromEntries(keys.map((key) => [key, '']));
  const { body } = api.send('POST', `${CORE}/configmaps`, { metadata: { name: 'a' }, data });
  const steps = Object.keys(body.metadata.managedFields[0].fieldsV1['f:data']);
  expect(steps).toEqual(['.', ...keys.map((key) => `f:${key}`).sort()]);
});
