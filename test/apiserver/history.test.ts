import { expect, test } from 'vitest';
import { bookmark, compact } from '../../src/apiserver/index.ts';
import { CORE, server } from './client.ts';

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
