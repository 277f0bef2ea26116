import { hostOf } from '../../src/hosts/cluster/controls.ts';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { CONFIG_MAPS, configMap, eventsOf, HOSTS, testCluster } from '../support/hosts.ts';

describe.for(Object.keys(HOSTS))('%s', (host) => {
  test('a watch streams each change until it is dropped, and resumes from its version', async () => {
    const { cluster, fetch } = await HOSTS[host]({ seed: configMap('a') });
    const next = eventsOf(await fetch(`${CONFIG_MAPS}?watch=1`));
    expect(await next()).toMatchObject({ type: 'ADDED', object: { metadata: { name: 'a' } } });
    const { metadata } = await cluster.patch('cm/a', { data: { n: '1' } });
    expect(await next()).toMatchObject({ type: 'MODIFIED', object: { data: { n: '1' } } });

    cluster.dropWatches();
    await cluster.delete('cm/a');
    expect(await next()).toBeUndefined();
    const resumed = eventsOf(await fetch(`${CONFIG_MAPS}?watch=true&resourceVersion=${metadata.resourceVersion}`));
    expect(await resumed()).toMatchObject({ type: 'DELETED' });
  });

  test('a watch from before a compaction gets 410 and ends', async () => {
    const { cluster, fetch } = await HOSTS[host]({ seed: [configMap('a'), configMap('b')] });
    cluster.compact();
    const next = eventsOf(await fetch(`${CONFIG_MAPS}?watch=1&resourceVersion=2`));
    expect(await next()).toMatchObject({ type: 'ERROR', object: { code: 410 } });
    expect(await next()).toBeUndefined();
  });
});

test('a watch gets a bookmark each minute, and another as it ends at its timeout', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const cluster = testCluster();
  const next = eventsOf(await cluster.fetch(`${CONFIG_MAPS}?watch=1&allowWatchBookmarks=true&timeoutSeconds=90`));
  const { metadata } = await cluster.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'elsewhere' } });
  await vi.advanceTimersByTimeAsync(90_000);
  expect(await next()).toMatchObject({
    type: 'BOOKMARK',
    object: { metadata: { resourceVersion: metadata.resourceVersion } },
  });
  expect(await next()).toMatchObject({ type: 'BOOKMARK' });
  expect(await next()).toBeUndefined();
  expect(vi.getTimerCount()).toBe(0);
});

test('large events come in small batches, with none lost, so a watcher that does not read holds little', async () => {
  const cluster = testCluster();
  const { stream } = await hostOf(cluster).send({ method: 'GET', path: `${CONFIG_MAPS}?watch=1` });
  const names = ['a', 'b', 'c', 'd', 'e'];
  for (const name of names) await cluster.create(configMap(name, { text: 'x'.repeat(200_000) }));
  const batches = [];
  for await (const batch of stream) {
    if (batches.push(batch.map(({ event }) => event.object.metadata.name)) === 3) break;
  }
  expect(batches).toEqual([['a', 'b'], ['c', 'd'], ['e']]);
});
