import { expect, test } from 'vitest';
import { decodeLink } from '../../src/scenario/index.ts';
import { answers, bodyOf, reportOf, traceOf } from '../scenario/support.ts';
import { configMap, testCluster } from '../support/hosts.ts';

const savedFrom = async (cluster) => decodeLink(await cluster.link()).source;

test('a recorded conflict is saved as a race, which other orders avoid', async () => {
  const cluster = testCluster({ seed: configMap('theme', { colour: 'red' }) });
  const [alice, bob] = [cluster.as('alice'), cluster.as('bob')];
  const read = await alice.get('cm/theme');
  await bob.patch('cm/theme', { data: { size: 'large' } });
  await expect(alice.put({ ...read, data: { colour: 'blue' } })).rejects.toMatchObject({ code: 409 });

  const source = await savedFrom(cluster);
  expect(answers(traceOf(source))).toEqual(['alice get 200', 'bob patch 200', 'alice put 409']);
  const { requests } = traceOf(source, { order: ['bob', 'alice', 'alice'] });
  expect(bodyOf(requests[2].response).data).toEqual({ colour: 'blue', size: 'large' });
  expect(reportOf(source).orders).toBe('3');
});

test('generated names, uids and text that looks like a template keep their meaning', async () => {
  const cluster = testCluster();
  const owner = await cluster.create({ ...configMap(undefined), metadata: { generateName: 'owner-' } });
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: owner.metadata.name, uid: owner.metadata.uid }];
  const data = { text: '${{ 1 + 1 }}', on: 'no' };
  await cluster.as('system:bob').create({ ...configMap('child', data), metadata: { name: 'child', ownerReferences } });

  const made = traceOf(await savedFrom(cluster)).requests.map(({ response }) => bodyOf(response));
  expect(made.at(-1)).toMatchObject({
    data,
    metadata: { ownerReferences: [{ name: owner.metadata.name, uid: made[0].metadata.uid }] },
  });
});
