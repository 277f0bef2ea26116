import { expect, test } from 'vitest';
import { hostOf } from '../../src/hosts/cluster/controls.ts';
import { decodeLink, parseScenario } from '../../src/scenario/index.ts';
import { toScenario } from '../../src/scenario/recording/to-scenario.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { placed, traceRecording } from '../../src/trace/recording.ts';
import { splitLane } from '../../src/trace/split-lane.ts';
import { answers, bodyOf, kindsOf, reportOf, traceOf } from '../scenario/support.ts';
import { configMap, testCluster } from '../support/hosts.ts';

const savedFrom = async (cluster) => decodeLink(await cluster.link()).source;
const ignore = () => {};

function recordingOf(cluster, change = (exchange, _index) => exchange) {
  const { log } = hostOf(cluster);
  return { concurrency: 'locked', objects: placed(log.given), exchanges: log.exchanges.map(change) };
}

test('a recorded conflict is saved as a race, which other orders avoid', async () => {
  const cluster = testCluster({ seed: configMap('theme', { colour: 'red' }) });
  const [alice, bob] = [cluster.as('alice'), cluster.as('bob')];
  const read = await alice.get('cm/theme');
  await bob.patch('cm/theme', { data: { size: 'large' } });
  await expect(alice.put({ ...read, data: { colour: 'blue' } })).rejects.toMatchObject({ code: 409 });

  const source = await savedFrom(cluster);
  expect(answers(traceOf(source))).toEqual(['alice get 200', 'bob patch 200', 'alice put 409']);
  const { requests } = traceOf(source, { order: ['bob', 'alice', 'alice'] });
  expect(bodyOf(requests[2].response).data).toEqual({ colour: 'blue', size: 'large' });
  expect(reportOf(source).orders).toBe('3');
});

test('generated names, uids and text that looks like a template keep their meaning', async () => {
  const cluster = testCluster();
  const owner = await cluster.create({ ...configMap(undefined), metadata: { generateName: 'owner-' } });
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: owner.metadata.name, uid: owner.metadata.uid }];
  const data = { text: '${{ 1 + 1 }}', on: 'no' };
  await cluster.as('system:bob').create({ ...configMap('child', data), metadata: { name: 'child', ownerReferences } });

  const made = traceOf(await savedFrom(cluster)).requests.map(({ response }) => bodyOf(response));
  expect(made.at(-1)).toMatchObject({
    data,
    metadata: { ownerReferences: [{ name: owner.metadata.name, uid: made[0].metadata.uid }] },
  });
});

test('injected errors keep their status and their message, and store nothing', async () => {
  const cluster = testCluster({ seed: configMap('theme', { n: '0' }) });
  const path = '/api/v1/namespaces/default/configmaps/theme';
  const headers = { 'content-type': 'application/merge-patch+json' };
  const injected = [403, 409, 503, 503, 404, 429].map((code, index) => ({ code, message: `error ${index}` }));
  for (const failure of injected) {
    cluster.fail({ verb: 'patch' }, failure);
    await cluster.fetch(path, { method: 'PATCH', headers, body: '{"data": {"n": "1"}}' });
  }
  cluster.deny({ verb: 'get' });
  await cluster.fetch(path);

  const { requests, notices } = traceOf(await savedFrom(cluster));
  expect(requests.map(({ response }) => bodyOf(response))).toMatchObject([
    ...injected,
    { code: 403, message: expect.stringContaining('cannot get') },
  ]);
  expect([requests.flatMap(({ changes }) => changes), notices]).toEqual([[], []]);
});

test('a version that came from a watch adds no request, and can still be stale or fresh', async () => {
  const cluster = testCluster({ seed: configMap('theme', { n: '0' }) });
  const [event] = (await (await cluster.fetch('/api/v1/configmaps?watch=1&timeoutSeconds=1')).text()).split('\n');
  await cluster.as('bob').patch('cm/theme', { data: { n: '1' } });
  await cluster
    .as('app')
    .put({ ...JSON.parse(event).object, data: { n: '2' } })
    .catch(ignore);

  const source = await savedFrom(cluster);
  expect(answers(traceOf(source))).toEqual(['bob patch 200', 'app put 409']);
  expect(answers(traceOf(source, { order: ['bob', 'app', 'app'] }))).toEqual(['bob patch 200', 'app put 200']);
});

test('a lost response is saved as one', async () => {
  const cluster = testCluster();
  for (const _ of [1, 2]) await cluster.as('app').create(configMap('once')).catch(ignore);
  const recording = recordingOf(cluster, (exchange, index) =>
    index ? exchange : { ...exchange, fault: 'lost-response' },
  );
  for (const { requests } of [traceRecording(recording), traceOf(toScenario(recording, 'Lost').source)])
    expect(requests.map(({ response, fault }) => [response.status, fault])).toEqual([
      [201, 'lost-response'],
      [409, undefined],
    ]);
});

test('a copy is saved as one, a body written by hand is not, and the search says what it judges', async () => {
  const cluster = testCluster({ seed: configMap('theme', { a: '0', b: '0', c: '0' }) });
  const [alice, bob] = [cluster.as('alice'), cluster.as('bob')];
  const { metadata, ...read } = await alice.get('cm/theme');
  const { resourceVersion } = (await bob.get('cm/theme')).metadata;
  await bob.put({ ...configMap('theme', { a: '1' }), metadata: { name: 'theme', resourceVersion } });
  await alice.put({ ...read, metadata: { ...metadata, resourceVersion: undefined }, data: { ...read.data, b: '2' } });

  const source = await savedFrom(cluster);
  expect(source.match(/from: .*/g)).toEqual(['from: configmap1']);
  const report = reportOf(source);
  expect([kindsOf(report)[0], report.assumptions.join()]).toEqual(['lost-update', expect.stringContaining('--client')]);
});

test("a program's workers are split by what was under way at once, and a retry stays with its worker", async () => {
  const cluster = testCluster({ seed: configMap('theme', { n: '0' }) });
  const app = cluster.as('app');
  const write = (read, n) => app.put({ ...read, data: { n } }).catch(ignore);
  const [first, second] = [await app.get('cm/theme'), await app.get('cm/theme')];
  await write(first, '1');
  await write(second, '2');
  await write(await app.get('cm/theme'), '2');
  await app.delete('cm/theme');

  const recording = recordingOf(cluster);
  const clientsOf = (mode) => {
    const numbers = splitLane(traceRecording(recording).requests, recording.exchanges, mode);
    return recording.exchanges.map((_, index) => numbers.get(index));
  };
  expect([clientsOf('concurrent'), clientsOf('all')]).toEqual([
    [1, 2, 2, 1, 1, 1, 1],
    [1, 2, 2, 1, 1, 1, 3],
  ]);
});

test('a user whom RBAC refused is saved with the roles that it had, and no others', async () => {
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  const binding = (name) => ({
    apiVersion,
    kind: 'RoleBinding',
    metadata: { name },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
    subjects: [{ kind: 'Group', name }],
  });
  const cluster = testCluster({ seed: [binding('viewers'), binding('strangers')] });
  const ann = cluster.as({ user: { name: 'ann', groups: ['viewers'] } });
  await ann.list('pods');
  await ann.list('secrets').catch(ignore);

  const source = await savedFrom(cluster);
  const trace = traceOf(source);
  expect([answers(trace), explain(trace, 1).headline]).toEqual([
    ['ann list 200', 'ann list 403'],
    'No role lets ann list secrets in default',
  ]);
  expect(parseScenario(source).given.map(({ metadata }) => metadata.name)).toEqual(['viewers']);
});

test('an answer that a scenario cannot give is left out, and not shown as a 404', async () => {
  const cluster = testCluster({ workloads: true });
  cluster.route('/apis/example.com/*', () => Response.json({}));
  for (const path of ['example.com/v1/things', 'metrics.k8s.io/v1beta1/nodes', 'apps/v1/deployments'])
    expect((await cluster.fetch(`/apis/${path}`)).status).toBe(200);
  const source = await savedFrom(cluster);
  expect(traceOf(source).requests.filter(({ response }) => response.status >= 400)).toEqual([]);
  expect(source).toContain('Left out: 2 requests');
});
