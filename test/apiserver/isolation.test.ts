import { expect, test } from 'vitest';
import { allStored, handle, seedObjects } from '../../src/apiserver/index.ts';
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
