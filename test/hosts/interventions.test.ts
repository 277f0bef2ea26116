import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { caller, CONFIG_MAPS, configMap, HOSTS, testCluster } from '../support/hosts.ts';

const seed = configMap('theme', { colour: 'red' });
const THEME = `${CONFIG_MAPS}/theme`;
const REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';

describe.for(Object.keys(HOSTS))('%s', (host) => {
  async function start() {
    const { cluster, fetch } = await HOSTS[host]({ seed });
    return { cluster, fetch, call: caller(fetch) };
  }

  test('a hold forces a conflict, and catches one request only', async () => {
    const { cluster, call } = await start();
    const { body } = await call('GET', THEME);
    const hold = cluster.hold({ verb: 'update', resource: 'configmaps', name: 'theme' });
    const held = call('PUT', THEME, { ...body, data: { colour: 'green' } });
    await hold.reached;
    expect((await call('PUT', THEME, { ...body, data: { colour: 'blue' } })).status).toBe(200);
    await hold.release();
    expect((await held).body).toMatchObject({ code: 409, reason: 'Conflict' });
  });

  test('release resolves once the held write is stored', async () => {
    const { cluster, call } = await start();
    const hold = cluster.hold({ verb: 'patch' });
    const held = call('PATCH', THEME, { data: { colour: 'green' } });
    await hold.reached;
    expect((await cluster.get('cm/theme')).data.colour).toBe('red');
    await hold.release();
    expect((await cluster.get('cm/theme')).data.colour).toBe('green');
    await held;
  });

  test('an injected error stores nothing and wears off', async () => {
    const { cluster, fetch, call } = await start();
    cluster.fail({ verb: 'delete' }, { code: 429, times: 2 });
    expect((await fetch(THEME, { method: 'DELETE' })).headers.get('retry-after')).toBe('1');
    expect((await call('DELETE', THEME)).body).toMatchObject({ kind: 'Status', code: 429, reason: 'TooManyRequests' });
    expect((await call('DELETE', THEME)).status).toBe(200);
  });

  test('a denial answers 403, shows in access reviews, and can be removed', async () => {
    const { cluster, call } = await start();
    const can = async (verb, namespace = 'default') => {
      const resourceAttributes = { verb, resource: 'configmaps', namespace };
      return (await call('POST', REVIEWS, { spec: { resourceAttributes } })).body.status.allowed;
    };
    const rule = cluster.deny({ verb: ['create', 'delete'], namespace: 'default' });
    expect((await call('DELETE', THEME)).body).toMatchObject({
      code: 403,
      message:
        'configmaps "theme" is forbidden: User "admin" cannot delete resource "configmaps" in API group "" in the namespace "default"',
    });
    expect([await can('delete'), await can('get'), await can('delete', 'other')]).toEqual([false, true, true]);
    expect(await can('*')).toBe(false);
    await cluster.as('bob').create(configMap('other'));
    rule.remove();
    expect(await can('delete')).toBe(true);
  });
});

test('a held request that its sender aborts is never stored', async () => {
  const cluster = testCluster({ seed });
  const hold = cluster.hold({ verb: 'delete' });
  const sender = new AbortController();
  const held = cluster.fetch(THEME, { method: 'DELETE', signal: sender.signal });
  await hold.reached;
  sender.abort();
  await expect(held).rejects.toMatchObject({ name: 'AbortError' });
  await hold.release();
  expect(await cluster.list('configmaps')).toHaveLength(1);
});

test('a delay lasts as long as it was told to', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const cluster = testCluster({ seed });
  cluster.delay({ verb: 'get' }, 5000);
  const answered = vi.fn();
  void cluster.fetch(THEME).then(answered);
  await vi.advanceTimersByTimeAsync(4999);
  expect(answered).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(answered).toHaveBeenCalled();
});

test('a resource and its subresources are matched apart', async () => {
  const cluster = testCluster();
  cluster.deny({ resource: 'namespaces/status' });
  expect((await cluster.fetch('/api/v1/namespaces/default')).status).toBe(200);
  expect((await cluster.fetch('/api/v1/namespaces/default/status')).status).toBe(403);
});

test.for([
  [{ verb: 'put' }, '"put" is not a verb'],
  [{ resource: 'ConfigMap' }, 'Did you mean "configmaps"?'],
  [{ resource: 'widgets' }, 'no resource "widgets"'],
  [{ method: 'PUT' }, 'no field "method"'],
  [{ resource: 'pods/logs' }, 'Did you mean `log`?'],
  [{ group: 'apps/v1' }, 'no API group "apps/v1"'],
  [{ verb: [] }, 'an array of one or more'],
  [{ name: /theme/ }, 'name takes a string; not /theme/'],
  [() => true, 'needs an object of fields, not a function'],
  ['delete', 'needs an object of fields, not "delete"'],
  [undefined, 'needs an object of fields'],
])('the match %j, which could never match, is refused', ([match, message]) => {
  for (const call of ['hold', 'holdEvents', 'deny', 'fail', 'delay'])
    expect(() => testCluster()[call](match)).toThrow(message);
});
