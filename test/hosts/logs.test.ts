import { on } from 'node:events';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { HOSTS, linesOf, testCluster, testServer } from '../support/hosts.ts';

const LOG = '/api/v1/namespaces/default/pods/web/log';
const AT = '2024-01-01T00:00:00Z';
const RUNNING = { state: { running: { startedAt: AT } } };
const CRASHED = { terminated: { exitCode: 1, startedAt: AT, finishedAt: AT } };

const statusOf = (status) => ({
  phase: 'Running',
  containerStatuses: [{ name: 'web', image: 'web', imageID: '', ready: true, restartCount: 0, ...status }],
});
const pod = (status = RUNNING, names = ['web']) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web', annotations: { 'kuberace/log': 'starting\n' } },
  spec: { nodeName: 'node-1', containers: names.map((name) => ({ name, image: 'web' })) },
  status: statusOf(status),
});
const read = async (cluster, query = '') => (await cluster.fetch(`${LOG}?${query}`)).text();

describe.for(Object.keys(HOSTS))('%s', (host) => {
  test('a followed log gives its tail, then each line as it is written, and ends with its container', async () => {
    const { cluster, fetch } = await HOSTS[host]({ seed: pod() });
    cluster.writeLog('pod/web', 'one\ntwo');
    const lines = linesOf(await fetch(`${LOG}?follow=true&tailLines=1`));
    const next = async () => (await lines.next()).value;
    expect(await next()).toBe('two');
    cluster.writeLog('pod/web', 'größer');
    expect(await next()).toBe('größer');
    await cluster.patch('pod/web', { metadata: { annotations: { 'kuberace/log': 'starting\nannotated' } } });
    expect(await next()).toBe('annotated');
    await cluster.patch('pod/web/status', { status: statusOf({ state: CRASHED }) });
    expect(await next()).toBeUndefined();
  });
});

test.for([
  ['', 'starting\né\n'],
  ['tailLines=0', ''],
  ['tailLines=9', 'starting\né\n'],
  ['limitBytes=10', 'starting\n'],
  ['limitBytes=3&follow=true', 'sta'],
  ['sinceSeconds=600', 'é\n'],
  ['sinceTime=2024-01-01T00:00:01Z', 'é\n'],
  ['timestamps=true&limitBytes=39', '2024-01-01T00:00:00.000000000Z starting'],
])('?%s gives %j', async ([query, expected]) => {
  const cluster = testCluster({ seed: pod() });
  cluster.writeLog('pod/web', 'é');
  expect(await read(cluster, query)).toBe(expected);
});

test.for([
  [pod(RUNNING, ['web', 'proxy']), '', 'a container name must be specified for pod web, choose one of: [web proxy]'],
  [pod(), 'container=db', 'container db is not valid for pod web'],
  [pod(), 'previous=true', 'previous terminated container "web" in pod "web" not found'],
  [pod(), 'limitBytes=0', 'PodLogOptions "web" is invalid: limitBytes: Invalid value: 0: must be greater than 0'],
  [
    pod({ state: { waiting: { reason: 'ImagePullBackOff' } } }),
    '',
    'container "web" in pod "web" is waiting to start: trying and failing to pull image',
  ],
])('refusal %#', async ([seed, query, message]) => {
  expect(JSON.parse(await read(testCluster({ seed }), query)).message).toBe(message);
});

test('a restart makes the log the previous one, and a container that keeps crashing repeats it', async () => {
  const cluster = testCluster({ seed: pod() });
  const become = (status) => cluster.patch('pod/web/status', { status: statusOf({ lastState: CRASHED, ...status }) });
  cluster.writeLog('pod/web', 'panic');
  await become({ ...RUNNING, restartCount: 1 });
  expect([await read(cluster), await read(cluster, 'previous=true')]).toEqual(['starting\n', 'starting\npanic\n']);
  await become({ state: { waiting: { reason: 'CrashLoopBackOff' } }, restartCount: 4 });
  expect(await read(cluster, 'follow=true')).toBe('starting\npanic\n');
});

test('a line cannot be written where there is no log', () => {
  const cluster = testCluster({ seed: pod({ state: { waiting: { reason: 'ContainerCreating' } } }) });
  expect(() => cluster.writeLog('pod/web', 'x')).toThrow('is waiting to start: ContainerCreating');
  expect(() => cluster.writeLog('pod/db', 'x')).toThrow('There is no pod/db');
});

test.for([
  [
    [],
    [
      ['', true],
      ['starting\n', true],
    ],
  ],
  [
    ['base64.binary.k8s.io'],
    [
      ['', false],
      [btoa('starting\n'), false],
    ],
  ],
])('over a WebSocket with the subprotocols %j', async ([protocols, expected]) => {
  const { url } = await testServer({ seed: pod() });
  const socket = new WebSocket(url.replace('http', 'ws') + LOG, protocols);
  const messages = [];
  for await (const [data, isBinary] of on(socket, 'message', { close: ['close'] }))
    messages.push([String(data), isBinary]);
  expect(messages).toEqual(expected);
});
