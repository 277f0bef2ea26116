import { expect, test } from 'vitest';
import { bookmark, changesAfter, compact, handle, seedObjects } from '../../src/apiserver/index.ts';
import { CORE, request, server } from './client.ts';

const MAPS = `${CORE}/configmaps`;
const names = ({ events }) =>
  events.map(({ type, object }) => `${type} ${object.metadata.name ?? object.code ?? ''}`.trim());

function withMaps(list, options?) {
  const api = server(options);
  for (const name of list) api.send('POST', MAPS, { metadata: { name } });
  return api;
}

test('a watch hands over events one at a time without losing any', () => {
  const api = withMaps(['a']);
  let { watch } = api.send('GET', `${MAPS}?watch=1`);
  api.send('POST', MAPS, { metadata: { name: 'b' } });
  api.send('DELETE', `${MAPS}/a`);
  const seen = Array.from({ length: 4 }, () => {
    const polled = api.poll(watch, 1);
    watch = polled.watch;
    return names(polled);
  });
  expect(seen).toEqual([['ADDED a'], ['ADDED b'], ['DELETED a'], []]);
  expect(bookmark(watch).object.metadata.resourceVersion).toBe(String(api.cluster.revision));
});

test('sendInitialEvents ends the current state with an annotated bookmark', () => {
  const api = withMaps(['a', 'b']);
  const query = 'watch=1&sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true';
  const polled = api.poll(api.send('GET', `${MAPS}?${query}`).watch);
  expect(names(polled)).toEqual(['ADDED a', 'ADDED b', 'BOOKMARK']);
  expect(polled.events[2].object.metadata.annotations).toEqual({ 'k8s.io/initial-events-end': 'true' });
});

test('the history is bounded, and a watch from before it gets 410', () => {
  const api = withMaps(['a'], { historyLimit: 5 });
  const { watch } = api.send('GET', `${MAPS}?watch=1&resourceVersion=${api.cluster.revision}`);
  const write = (count) =>
    Array.from({ length: count }, () => api.send('PATCH', `${MAPS}/a`, { data: { n: `${api.cluster.revision}` } }));
  write(5);
  expect(api.poll(watch).events).toHaveLength(5);
  write(10);
  expect(names(api.poll(watch))).toEqual(['ERROR 410']);
  expect(api.poll(watch).ended).toBe(true);
});

test('a page from before a compaction gets 410 with a token that goes on inconsistently', () => {
  const api = withMaps(['a', 'b', 'c']);
  const first = api.send('GET', `${MAPS}?limit=1`).body;
  api.send('DELETE', `${MAPS}/b`);
  const rest = (token) => api.send('GET', `${MAPS}?continue=${token}`);
  expect(rest(first.metadata.continue).body.items.map((item) => item.metadata.name)).toEqual(['b', 'c']);
  api.cluster = compact(api.cluster);
  const refused = rest(first.metadata.continue);
  expect(refused.status).toBe(410);
  expect(rest(refused.body.metadata.continue).body.items.map((item) => item.metadata.name)).toEqual(['c']);
});

test('large objects fill the history long before there are a thousand changes', () => {
  const api = withMaps(['a']);
  for (let n = 0; n < 60; n++) api.send('PATCH', `${MAPS}/a`, { data: { text: `${n}`.padEnd(900_000) } });
  const kept = changesAfter(api.cluster.history, 0).length;
  expect(kept).toBeGreaterThan(10);
  expect(kept).toBeLessThan(40);
});

test('one request may make more changes than the history is meant to hold, and nobody who keeps up misses one', () => {
  const api = withMaps([], { historyLimit: 5 });
  const secrets = Array.from({ length: 30 }, (_, n) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: `s${n}` },
  }));
  api.cluster = seedObjects(api.cluster, secrets);
  const from = `watch=1&resourceVersion=${api.cluster.revision}`;
  const [ofMaps, ofSecrets] = [MAPS, `${CORE}/secrets`].map((path) => api.send('GET', `${path}?${from}`).watch);
  expect(handle(api.cluster, request('DELETE', `${CORE}/secrets`)).changes).toHaveLength(30);
  api.send('DELETE', `${CORE}/secrets`);
  api.send('POST', MAPS, { metadata: { name: 'a' } });
  expect(names(api.poll(ofMaps))).toEqual(['ADDED a']);
  expect(api.poll(ofSecrets).events).toHaveLength(30);
});

test('a watch and a paged list outlast any number of changes to another kind', () => {
  const api = withMaps(['a', 'b'], { historyLimit: 5 });
  const { metadata } = api.send('GET', `${MAPS}?limit=1`).body;
  for (let n = 0; n < 30; n++) api.send('POST', `${CORE}/secrets`, { metadata: { name: `s${n}` } });
  api.send('DELETE', `${MAPS}/b`);
  const { watch } = api.send('GET', `${MAPS}?watch=1&resourceVersion=${metadata.resourceVersion}`);
  expect(names(api.poll(watch))).toEqual(['DELETED b']);
  expect(api.send('GET', `${MAPS}?continue=${metadata.continue}`).body.items[0].metadata.name).toBe('b');
});

test('each page counts what remains of the list as it was at the first', () => {
  const api = withMaps(['a', 'b', 'c', 'd', 'e']);
  api.send('POST', '/api/v1/namespaces/kube-system/configmaps', { metadata: { name: 'elsewhere' } });
  const first = api.send('GET', `${MAPS}?limit=2`).body.metadata;
  api.send('POST', MAPS, { metadata: { name: 'f' } });
  const second = api.send('GET', `${MAPS}?limit=2&continue=${first.continue}`).body.metadata;
  expect([first.remainingItemCount, second.remainingItemCount]).toEqual([3, 1]);
});
