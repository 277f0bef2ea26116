// An answer follows from the cluster's contents and the request, and from nothing else in the process.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { bootstrap, handle, mergePatch, seedObjects } from '../../src/apiserver/index.ts';
import { isObject } from '../../src/json/json.ts';
import { play } from '../../tools/conformance/play.ts';
import { generate } from '../../tools/differential/generate.ts';
import { deployment, DEPLOYMENTS, server } from './client.ts';

const withTemplate = (name, template) => mergePatch(deployment(name), { spec: { template } });
const volumesWith = (items?) => [{ name: 'v', projected: { sources: [{ configMap: { name: 'c', items } }] } }];

/** Plays a random sequence against a new cluster of one copy of the server's code. */
async function answersTo(sequence, code, { alter = (request) => request, between = (cluster) => cluster } = {}) {
  let cluster = code.bootstrap();
  const answers: unknown[] = [];
  async function send(request) {
    const handled = code.handle(between(cluster), alter(request));
    cluster = handled.cluster;
    answers.push(handled.response);
    return handled.response;
  }
  await play({ send, pause: async () => {} }, sequence, 'one-namespace');
  return answers;
}

/** The objects that are most easily mistaken for the originals: they differ only in what decoding drops. */
function withEmpties(value) {
  if (Array.isArray(value)) return value.map(withEmpties);
  if (!isObject(value)) return value;
  const parts = Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withEmpties(part)]));
  return 'image' in value ? { args: [], env: [], ...parts } : 'labels' in value ? { annotations: {}, ...parts } : parts;
}

const nearlyTheSame = (request) =>
  request.body?.startsWith('{') && request.method === 'POST'
    ? { ...request, body: JSON.stringify(withEmpties(JSON.parse(request.body))) }
    : request;

test('a sequence gets the same answers whatever other clusters did before it', { timeout: 120_000 }, async () => {
  vi.resetModules();
  const other = await import('../../src/apiserver/index.ts');
  const kinds = fc.constantFrom(['Deployment'], ['Pod'], ['CronJob'], undefined);
  const sequences = fc.tuple(fc.nat(), kinds).map(([seed, only]) => generate(seed, only));
  const property = fc.asyncProperty(sequences, sequences, async (sequence, unrelated) => {
    await answersTo(unrelated, other);
    await answersTo(sequence, other, { alter: nearlyTheSame });
    expect(await answersTo(sequence, other)).toEqual(await answersTo(sequence, { bootstrap, handle }));
  });
  await fc.assert(property, { seed: 15, numRuns: 40 });
});

test('a copy of a cluster, which shares nothing and is not frozen, answers as the cluster does', async () => {
  for (let seed = 0; seed < 25; seed++) {
    const [sequence, code] = [generate(seed), { bootstrap, handle }];
    const copied = await answersTo(sequence, code, { between: structuredClone });
    expect(copied, `seed ${seed}`).toEqual(await answersTo(sequence, code));
  }
});

test('an empty list that one cluster was sent does not make a write to another count as a change', () => {
  const defaulted = server().send('POST', DEPLOYMENTS, withTemplate('web', { spec: { volumes: volumesWith() } })).body;
  const withSpec = (items?) => {
    const { spec } = structuredClone(defaulted.spec.template);
    spec.volumes[0].projected.sources[0].configMap.items = items;
    return withTemplate('web', { spec });
  };
  expect(server().send('POST', DEPLOYMENTS, withSpec([])).status).toBe(201);

  const api = server();
  const created = api.send('POST', `${DEPLOYMENTS}?fieldManager=one`, withSpec()).body;
  const again = mergePatch(withSpec(), { spec: { template: { metadata: { annotations: {} } } } });
  expect(api.send('PUT', `${DEPLOYMENTS}/web?fieldManager=two`, again).body).toEqual(created);
});

test('a pod spec that passes only because it is stored is refused in a new object', () => {
  const labelSelector = { matchExpressions: [{ key: 'app', operator: 'In', values: ['not a value'] }] };
  const podAffinity = { requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector, topologyKey: 'zone' }] };
  const legacy = (name) => withTemplate(name, { spec: { affinity: { podAffinity } } });
  const api = server();
  api.cluster = seedObjects(api.cluster, [mergePatch(legacy('old'), { metadata: { uid: 'saved' } })]);
  expect(api.send('PATCH', `${DEPLOYMENTS}/old`, { spec: { replicas: 2 } }).status).toBe(200);
  expect(api.send('POST', DEPLOYMENTS, legacy('new')).status).toBe(422);
});

test('an empty list inside a pod spec that is otherwise the stored one still takes its field', () => {
  const withItems = (items?) => withTemplate('a', { spec: { volumes: volumesWith(items) } });
  const api = server();
  api.send('POST', `${DEPLOYMENTS}?fieldManager=one`, withItems());
  const { metadata } = api.send('PUT', `${DEPLOYMENTS}/a?fieldManager=two`, withItems([])).body;
  expect(metadata.managedFields.map(({ manager }) => manager)).toEqual(['one', 'two']);
});
