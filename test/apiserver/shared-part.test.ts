// A draft takes a stored pod spec that it equals, and with it what is known of that. No answer may show it.
import { expect, test } from 'vitest';
import { allStored, bootstrap, handle, mergePatch, seedObjects, warningsOf } from '../../src/apiserver/index.ts';
import { listResources } from '../../src/apiserver/routing/catalog.ts';
import { play } from '../../tools/conformance/play.ts';
import { generate } from '../../tools/differential/generate.ts';
import { deployment, DEPLOYMENTS, request, server } from './client.ts';

const SHARING = listResources(bootstrap())
  .map(({ strategy }) => strategy)
  .filter(({ sharedPart }) => sharedPart);

function handleWithoutSharing(cluster, sent) {
  const paths = SHARING.map(({ sharedPart }) => sharedPart);
  for (const strategy of SHARING) strategy.sharedPart = undefined;
  try {
    return handle(cluster, sent);
  } finally {
    for (const [index, strategy] of SHARING.entries()) strategy.sharedPart = paths[index];
  }
}

const withTemplate = (name, template) => mergePatch(deployment(name), { spec: { template } });

test('workloads that were sent the same pod spec hold one', () => {
  const api = server();
  for (const name of ['a', 'b']) api.send('POST', DEPLOYMENTS, deployment(name));
  const [a, b] = allStored(api.cluster).flatMap(({ object }) => object.spec?.template?.spec ?? []);
  expect(a.containers[0].image).toBe('web:1');
  expect(b).toBe(a);
});

test.for(SHARING.map(({ kind }) => kind))('a %s is answered as it would be without sharing', async (kind) => {
  for (let seed = 0; seed < 25; seed++) {
    let [cluster, plain] = [bootstrap(), bootstrap()];
    async function send(sent) {
      const [ours, expected] = [handle(cluster, sent), handleWithoutSharing(plain, sent)];
      [cluster, plain] = [ours.cluster, expected.cluster];
      expect(ours.response, `seed ${seed}`).toEqual(expected.response);
      return ours.response;
    }
    await play({ send, pause: async () => {} }, generate(seed, [kind]));
  }
});

test('a pod spec that passes only because it is stored is refused in a new object', () => {
  const labelSelector = { matchExpressions: [{ key: 'app', operator: 'In', values: ['not a value'] }] };
  const podAffinity = { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector, topologyKey: 'zone' }] };
  const legacy = (name) => withTemplate(name, { spec: { affinity: { podAffinity } } });
  const api = server();
  api.cluster = seedObjects(api.cluster, [mergePatch(legacy('old'), { metadata: { uid: 'saved' } })]);
  expect(api.send('PATCH', `${DEPLOYMENTS}/old`, { spec: { replicas: 2 } }).status).toBe(200);
  expect(api.send('POST', DEPLOYMENTS, legacy('new')).status).toBe(422);
});

test('a shared pod spec is warned about each time, and by the annotations beside it', () => {
  let cluster = bootstrap();
  function warningsFor(name, template) {
    const created = handle(cluster, request('POST', DEPLOYMENTS, withTemplate(name, template)));
    ({ cluster } = created);
    return warningsOf(created.response);
  }
  const annotations = { 'container.seccomp.security.alpha.kubernetes.io/web': 'unconfined' };
  expect([warningsFor('a', {}), warningsFor('b', {})]).toEqual([[], []]);
  expect(warningsFor('c', { metadata: { annotations } })).toEqual([expect.stringContaining('seccompProfile')]);
  for (const name of ['d', 'e', 'f']) {
    expect(warningsFor(name, { spec: { imagePullSecrets: [{}] } })).toEqual([expect.stringContaining('empty name')]);
  }
});

test('an empty list inside a pod spec that is otherwise the stored one still takes its field', () => {
  const volumesWith = (items) => [{ name: 'v', projected: { sources: [{ configMap: { name: 'c', items } }] } }];
  const withItems = (items?) => withTemplate('a', { spec: { volumes: volumesWith(items) } });
  const api = server();
  api.send('POST', `${DEPLOYMENTS}?fieldManager=one`, withItems());
  const { metadata } = api.send('PUT', `${DEPLOYMENTS}/a?fieldManager=two`, withItems([])).body;
  expect(metadata.managedFields.map(({ manager }) => manager)).toEqual(['one', 'two']);
});
