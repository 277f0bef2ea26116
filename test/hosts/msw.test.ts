import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket as NodeWebSocket } from 'ws';
import { ApiPrefix } from '../../src/hosts/cluster/prefix.ts';
import { createHandlers } from '../../src/hosts/msw/index.ts';
import { CONFIG_MAPS, configMap, eventsOf, HOSTS, testCluster } from '../support/hosts.ts';

test('the handlers join an existing set-up and leave its own routes alone', async () => {
  const cluster = testCluster();
  const login = http.get('http://app.test/api/login', () => HttpResponse.text('welcome'));
  const server = setupServer(...createHandlers(cluster), login);
  server.listen({ onUnhandledRequest: 'error' });
  onTestFinished(() => server.close());

  const next = eventsOf(await fetch(`http://app.test${CONFIG_MAPS}?watch=1`));
  await cluster.create(configMap('a'));
  expect(await next()).toMatchObject({ type: 'ADDED' });
  expect(await (await fetch('http://app.test/api/login')).text()).toBe('welcome');
});

test('a WebSocket watch gets one message for each event, and closes when it is dropped', async () => {
  // Node 20 has no WebSocket for msw to replace.
  vi.stubGlobal('WebSocket', NodeWebSocket);
  const cluster = testCluster({ seed: [configMap('a'), configMap('b')] });
  const server = setupServer(...createHandlers(testCluster({ seed: configMap('overridden') }), { apiPrefix: '/k8s' }));
  server.use(...createHandlers(cluster, { apiPrefix: '/k8s' }));
  server.listen({ onUnhandledRequest: 'error' });
  onTestFinished(() => server.close());

  const socket = new WebSocket(`ws://app.test/k8s${CONFIG_MAPS}?watch=1`);
  const seen = [];
  socket.onmessage = ({ data }) => seen.push(JSON.parse(data).object.metadata.name);
  socket.onclose = ({ code }) => seen.push(code);
  await expect.poll(() => seen).toEqual(['a', 'b']);
  cluster.dropWatches();
  await expect.poll(() => seen).toEqual(['a', 'b', 1000]);
});

test.for([
  ['/', 'http://app.test/api/v1/pods?watch=1', '/api/v1/pods?watch=1'],
  ['/', 'http://app.test/api?timeout=32s', '/api?timeout=32s'],
  ['/', 'http://app.test/api/v1beta', undefined],
  ['/', 'http://app.test/version.js', undefined],
  ['/api/kubernetes/', 'wss://app.test/api/kubernetes/apis/apps/v1', '/apis/apps/v1'],
  ['k8s', 'http://app.test/k8s/version', '/version'],
  ['/k.s', 'http://app.test/k8s/version', undefined],
  ['https://api.test:6443/c/1', 'wss://api.test:6443/c/1/api/v1/pods', '/api/v1/pods'],
  ['https://api.test:6443', 'https://app.test/api/v1/pods', undefined],
])('behind the prefix %s, %s is %s', ([given, url, path]) => {
  const prefix = new ApiPrefix(given);
  expect(prefix.pattern.test(url) ? prefix.strip(url) : undefined).toBe(path);
});

test('a quiet watch starts with an empty chunk, which makes msw 3 send its headers', async () => {
  const { fetch } = await HOSTS.msw();
  const reader = (await fetch(`${CONFIG_MAPS}?watch=1`)).body.getReader();
  expect(await reader.read()).toEqual({ done: false, value: new Uint8Array() });
});
