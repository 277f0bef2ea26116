import { expect, onTestFinished, test } from 'vitest';
import { controlsOf } from '../../src/hosts/cluster/controls.ts';
import { startHost } from '../../src/hosts/cluster/start.ts';
import { configMap } from '../support/hosts.ts';

async function afterWrites(count, padding) {
  const host = startHost({ seed: configMap('a') });
  onTestFinished(host.lifetime.end);
  const feed = host.journal.feed(host.lifetime)[Symbol.asyncIterator]();
  await feed.next();
  const cluster = controlsOf(host);
  for (let n = 1; n <= count; n++) await cluster.put(configMap('a', { n: String(n), padding }));
  return { start: (await feed.next()).value, kept: host.journal.exchanges.length };
}

test('the journal keeps 2,000 requests, and a reader that fell behind starts again from what they found', async () => {
  const { start, kept } = await afterWrites(2010, '');
  expect([kept, start.type, start.dropped]).toEqual([2000, 'start', 10]);
  expect(start.objects.find(({ kind }) => kind === 'ConfigMap').data.n).toBe('10');
});

test('it keeps fewer when they are large', async () => {
  expect((await afterWrites(12, 'x'.repeat(990_000))).kept).toBe(8);
});
