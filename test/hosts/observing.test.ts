// What a test can see of the code under test, and answer for itself.
import { describe, expect, test } from 'vitest';
import { caller, CONFIG_MAPS, configMap, eventsOf, HOSTS, testCluster } from '../support/hosts.ts';

const THEME = `${CONFIG_MAPS}/theme`;
const PROXY = '/api/v1/namespaces/default/services/web/proxy';

describe.for(Object.keys(HOSTS))('%s', (host) => {
  async function start() {
    const { cluster, fetch } = await HOSTS[host]({ seed: configMap('theme', { colour: 'red' }) });
    return { cluster, fetch, call: caller(fetch) };
  }

  test("requests are listed with their answers, without the test's own", async () => {
    const { cluster, call } = await start();
    await call('PATCH', `${THEME}?fieldManager=ui`, { data: { colour: 'green' } });
    await cluster.delete('cm/theme');
    await call('GET', THEME);
    expect(cluster.requests).toMatchObject([
      { verb: 'patch', name: 'theme', query: { fieldManager: 'ui' }, body: { data: { colour: 'green' } }, status: 200 },
      { verb: 'get', path: THEME, body: undefined, status: 404, response: { reason: 'NotFound' } },
    ]);
  });

  test('a hold shows its request, and then its answer', async () => {
    const { cluster, call } = await start();
    const hold = cluster.hold({ verb: 'patch' });
    const held = call('PATCH', THEME, { data: { colour: 'green' } });
    expect((await hold.reached).body).toEqual({ data: { colour: 'green' } });
    await cluster.delete('cm/theme');
    expect(await hold.release()).toMatchObject({ status: 404, response: (await held).body });
  });

  test('a held event keeps back those behind it, but not other watches', async () => {
    const { cluster, fetch } = await start();
    const watch = async (query) => eventsOf(await fetch(`${CONFIG_MAPS}?watch=1${query}`));
    const [all, others] = [await watch(''), await watch('&fieldSelector=metadata.name=other')];
    await all();
    const hold = cluster.holdEvents({ resource: 'configmaps', name: 'theme' });
    const seen = [];
    const both = (async () => seen.push((await all()).type, (await all()).type))();
    await cluster.delete('cm/theme');
    await cluster.create(configMap('other'));
    expect(await hold.reached).toMatchObject({ type: 'DELETED', object: { metadata: { name: 'theme' } } });
    expect([(await others()).type, ...seen]).toEqual(['ADDED']);
    hold.release();
    await both;
    expect(seen).toEqual(['DELETED', 'ADDED']);
  });

  test('a route answers with any bytes, may pass a request on, and can be removed', async () => {
    const { cluster, fetch } = await start();
    const bytes = Uint8Array.of(0xff, 0, 0xfe);
    const rule = cluster.route(
      `${PROXY}/*`,
      async (request) => new Response(await request.arrayBuffer(), { status: 202 }),
    );
    cluster.route(/proxy|configmaps/, ({ method }) =>
      method === 'DELETE' ? new Response(null, { status: 204 }) : undefined,
    );
    const echo = await fetch(`${PROXY}/a/b?c`, { method: 'POST', body: bytes });
    expect([echo.status, new Uint8Array(await echo.arrayBuffer())]).toEqual([202, bytes]);
    expect((await fetch(THEME, { method: 'DELETE' })).status).toBe(204);
    expect((await fetch(THEME)).status).toBe(200);
    rule.remove();
    expect((await fetch(`${PROXY}/a/b`)).status).toBe(404);
  });
});

test('waitFor gives each request once, whether it came before or after', async () => {
  const cluster = testCluster();
  await cluster.fetch(`${CONFIG_MAPS}/a`);
  const waits = [cluster.waitFor({ verb: 'get' }), cluster.waitFor({ verb: 'get' })];
  await cluster.fetch(CONFIG_MAPS);
  await cluster.fetch(`${CONFIG_MAPS}/b`);
  expect((await Promise.all(waits)).map(({ name }) => name)).toEqual(['a', 'b']);
  await expect(cluster.waitFor({ verb: 'get' }, { timeout: 0 })).rejects.toThrow(`GET ${CONFIG_MAPS}/b`);
});

test('an event that is held when its watch is dropped is never delivered', async () => {
  const cluster = testCluster({ seed: configMap('a') });
  const hold = cluster.holdEvents({});
  const first = eventsOf(await cluster.fetch(`${CONFIG_MAPS}?watch=1`))();
  await hold.reached;
  cluster.dropWatches();
  expect(await first).toBeUndefined();
});
