import { expect, onTestFinished, test } from 'vitest';
import { controlsOf } from '../../src/hosts/cluster/controls.ts';
import { startHost } from '../../src/hosts/cluster/start.ts';
import { configMap } from '../support/hosts.ts';

async function afterWrites(count, padding) {
  const host = startHost({ seed: configMap('a') });
  onTestFinished(host.lifetime.end);
  const feed = host.log.feed(host.lifetime)[Symbol.asyncIterator]();
  await feed.next();
  const cluster = controlsOf(host);
  for (let n = 1; n <= count; n++) await cluster.put(configMap('a', { n: String(n), padding }));
  return { start: (await feed.next()).value, kept: host.log.exchanges.length };
}

test('the log keeps 2,000 requests, and a reader that fell behind starts again from what they found', async () => {
  const { start, kept } = await afterWrites(2010, '');
  expect([kept, start.type, start.dropped]).toEqual([2000, 'start', 10]);
  expect(start.objects.find(({ kind }) => kind === 'ConfigMap').data.n).toBe('10');
});

test('it keeps fewer when they are large', async () => {
  expect((await afterWrites(12, 'x'.repeat(990_000))).kept).toBe(8);
});

test('what was given is what the first request found, whatever was created, changed and deleted since', async () => {
  const host = startHost({ seed: [configMap('changed', { n: '0' }), configMap('deleted'), configMap('made-again')] });
  onTestFinished(host.lifetime.end);
  const cluster = controlsOf(host);
  const { given } = host.log;

  for (const n of ['1', '2']) await cluster.put(configMap('changed', { n }));
  for (const name of ['deleted', 'made-again']) await cluster.delete(`configmap/${name}`);
  for (const name of ['made-again', 'new']) await cluster.create(configMap(name));
  cluster.seed([configMap('seeded'), configMap('seeded-too')]);
  cluster.compact();
  await cluster.get('configmap/new');
  expect(host.log.given).toEqual(given);
});
