import { describe, expect, test } from 'vitest';
import { startServer } from '../../src/hosts/node/index.ts';
import { CONFIG_MAPS, configMap, eventsOf, HOSTS, testCluster, testServer } from '../support/hosts.ts';
import { expectNoLeaks } from '../support/leaks.ts';

describe.for(Object.keys(HOSTS))('%s', (host) => {
  test('stopping ends every watch, hold and delay at once, and can be done twice', async () => {
    const { cluster, fetch, stop } = await HOSTS[host]({ controllers: true });
    const watch = async () => eventsOf(await fetch(`${CONFIG_MAPS}?watch=1&allowWatchBookmarks=true`));
    const watches = await Promise.all([watch(), watch(), watch()]);
    cluster.delay({ verb: 'list' }, 3_600_000);
    const holds = [cluster.hold({ verb: 'list' }), cluster.hold({ verb: 'get' })];
    const waiting = Promise.allSettled([fetch(CONFIG_MAPS), fetch(`${CONFIG_MAPS}/a`)]);
    await Promise.all(holds.map(({ reached }) => reached));
    void holds[0].release();
    const unreached = cluster.hold({ verb: 'delete' });

    await Promise.all([stop(), stop()]);
    await stop();

    for (const next of watches) expect(await next()).toBeUndefined();
    expect((await waiting).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    await expect(unreached.reached).rejects.toThrow('No request reached the hold on {"verb":"delete"}');
    await expect(cluster.get('ns/default')).rejects.toThrow('The cluster has stopped.');
    await expectNoLeaks();
  });
});

test('a watch leaves nothing running once its reader cancels or aborts', async () => {
  const cluster = testCluster();
  const reader = new AbortController();
  const next = eventsOf(await cluster.fetch(`${CONFIG_MAPS}?watch=1`, { signal: reader.signal }));
  const cancelled = await cluster.fetch(`${CONFIG_MAPS}?watch=1`);
  await expect(expectNoLeaks()).rejects.toThrow('A timer is still running');

  reader.abort();
  await cancelled.body.cancel();
  await expect(next()).rejects.toMatchObject({ name: 'AbortError' });
  await expectNoLeaks();
});

test('stopping drops a write between its read and its store', async () => {
  const cluster = testCluster({ seed: configMap('a'), concurrency: 'unlocked' });
  const write = cluster.patch('cm/a', { data: { n: '1' } });
  await cluster.get('cm/a');
  cluster.stop();
  await expect(write).rejects.toThrow('The cluster has stopped.');
  await expectNoLeaks();
});

test('a failed start leaves nothing running, and a stopped server starts again on its port', async () => {
  const first = await testServer({ seed: configMap('a') });
  const port = Number(new URL(first.url).port);
  await expect(startServer({ port, controllers: true })).rejects.toMatchObject({ code: 'EADDRINUSE' });
  await expect(startServer({ seed: configMap('Not A Name') })).rejects.toThrow('metadata.name');
  await first.stop();
  await expectNoLeaks();

  const second = await testServer({ port });
  expect((await (await fetch(second.url + CONFIG_MAPS)).json()).items).toEqual([]);
});
