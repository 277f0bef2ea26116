import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { decodeLink, parseScenario } from '../../src/scenario/index.ts';
import { Placeholders, secretHolders } from '../../src/scenario/secrets/placeholders.ts';
import { secretsIn, withPlaceholders } from '../../src/scenario/secrets/source.ts';
import { answers, bodyOf, traceOf } from '../scenario/support.ts';
import { scratch } from '../support/cli.ts';
import { configMap, testCluster, testServer } from '../support/hosts.ts';
import { optionalProgram } from '../support/programs.ts';

const HELM = optionalProgram('helm');
const PASSWORD = 'correct-horse-9';
const ENCODED = btoa(PASSWORD);
const APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const secret = (name, rest = {}) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  data: { key: ENCODED },
  ...rest,
});
const savedFrom = async (cluster, options?) => decodeLink(await cluster.link(undefined, options)).source;
const givenIn = (source) => parseScenario(source).given.map(({ metadata }) => metadata.name);
const leaks = (text) => [PASSWORD, ENCODED].filter((value) => text.includes(value));

test.skipIf(!HELM)(
  'the link of a Helm install holds no Secret value, and no Secret that Helm did not get',
  async () => {
    const { cluster, kubeconfig } = await testServer({ seed: [secret('bystander')] });
    const cwd = scratch({ kubeconfig });
    const helm = (line) =>
      promisify(execFile)(HELM, line.split(' '), { cwd, env: { HOME: cwd, KUBECONFIG: 'kubeconfig' } });
    await helm('create web');
    const login = { ...secret('login'), data: { a: ENCODED }, stringData: { b: '{{ .Values.password }}' } };
    writeFileSync(join(cwd, 'web/templates/secret.yaml'), JSON.stringify(login));
    await helm(`install web ./web --set password=${PASSWORD}`);
    await helm('list -A');

    const source = await savedFrom(cluster);
    const { release } = (await cluster.get('secret/sh.helm.release.v1.web.v1')).data;
    expect([leaks(source), source.includes(release.slice(0, 12)), secretsIn(source), givenIn(source)]).toEqual([
      [],
      false,
      [],
      [],
    ]);
    expect(source).not.toContain('Answered differently');
    const { data } = bodyOf(traceOf(source).requests.findLast(({ label }) => label === 'secret/login').response);
    expect([atob(data.a), data.b]).toEqual([expect.stringMatching(/^placeholder-\d$/), data.a]);

    const kept = await savedFrom(cluster, { keepSecrets: true });
    expect([leaks(kept), secretsIn(kept)]).toEqual([
      [PASSWORD, ENCODED],
      ['secret/sh.helm.release.v1.web.v1', 'secret/login'],
    ]);
  },
);

test('only the objects that a list returned, as objects or as rows, are starting objects', async () => {
  const labelled = (name) => secret(name, { metadata: { name, labels: { owner: name } } });
  const cluster = testCluster({ seed: ['a', 'b', 'c', 'd'].map(labelled) });
  await cluster.list('secrets', { labelSelector: 'owner=a' });
  const headers = { accept: 'application/json;as=Table;v=v1;g=meta.k8s.io' };
  await cluster.fetch('/api/v1/secrets?fieldSelector=metadata.name=b', { headers });
  cluster.deny({ verb: 'get' });
  await cluster.fetch('/api/v1/namespaces/default/secrets/c');
  expect(givenIn(await savedFrom(cluster))).toEqual(['a', 'b']);
});

test.for([
  ['stringData', { create: 'secrets', body: { metadata: { name: 's' }, stringData: { a: PASSWORD } } }],
  ['a merge patch', { patch: 'secret/s', body: { data: { a: ENCODED, b: null } } }],
  ['an API path', { patch: '/api/v1/namespaces/default/secrets/s?dryRun=All', body: { data: { a: ENCODED } } }],
  ['a JSON patch', { patch: 'secret/s', body: [{ op: 'test', path: '/data/a', value: ENCODED }] }],
  ['a JSON patch of a map', { patch: 'secret/s', body: [{ op: 'add', path: '/stringData', value: { a: PASSWORD } }] }],
  ['set', { put: 'secret/s', from: 'read', set: { 'data["tls.key"]': ENCODED } }],
  ['raw YAML', { apply: 'secret/s', body: `stringData:\n  a: ${PASSWORD}` }],
  ['raw text that is broken', { apply: 'secret/s', body: `{"stringData": {"a": "${PASSWORD}` }],
  [
    'last-applied',
    { patch: 'secret/s', body: { metadata: { annotations: { [APPLIED]: JSON.stringify(secret('s')) } } } },
  ],
  ['a typed list', { kind: 'SecretList', items: [{ metadata: { name: 's' }, data: { a: ENCODED } }] }],
  ['a manifest inside another object', configMap('addon', { 'secret.yaml': JSON.stringify(secret('s')) })],
  ['a generator', { kubectl: `create secret generic s --from-literal 'a=${PASSWORD}' --from-literal=b=${PASSWORD}` }],
  ["kubectl's patch", { kubectl: `patch secret s -p '{"stringData": {"a": "${PASSWORD}"}}'` }],
])('%s is named, and gets a placeholder', ([, content]) => {
  const hidden = new Placeholders().hide(content);
  expect([secretHolders(content), leaks(JSON.stringify(hidden)), secretHolders(hidden)]).toEqual([
    ['secret/s'],
    [],
    [],
  ]);
});

test('equal values stay equal, also where they were copied, and the server judges each as it did', async () => {
  const cluster = testCluster();
  const docker = {
    type: 'kubernetes.io/dockerconfigjson',
    data: { '.dockerconfigjson': btoa(`{"auths":{"a":{"password":"${PASSWORD}"}}}`) },
  };
  await cluster.create(secret('pull', docker));
  await cluster.create(secret('a', { stringData: { same: PASSWORD, other: 'x', empty: '' } }));
  await cluster.create(configMap('copy', { url: `db://me:${PASSWORD}@db` }));
  for (const data of [{ key: 'not base 64' }, { key: 1234 }])
    await cluster.create(secret('bad', { data })).catch(() => {});

  const source = await savedFrom(cluster);
  const trace = traceOf(source);
  expect(answers(trace).map((answer) => answer.slice(-3))).toEqual(['201', '201', '201', '400', '400']);
  expect([leaks(source), /1234|not base 64|faults/.test(source)]).toEqual([[], false]);
  const [, stored, copy] = trace.requests.map(({ response }) => bodyOf(response).data);
  expect([stored.same, stored.empty, copy.url]).toEqual([stored.key, '', `db://me:${atob(stored.key)}@db`]);
  expect(stored.other).not.toBe(stored.key);
});

test('an issued token is hidden wherever it is sent again', async () => {
  const cluster = testCluster({ seed: { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'app' } } });
  const post = async (path, body) => {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await cluster.fetch(path, init)).json();
  };
  const { token } = (await post('/api/v1/namespaces/default/serviceaccounts/app/token', { spec: {} })).status;
  await cluster.create(configMap('kubeconfig', { text: `token: ${token}` }));
  expect(await savedFrom(cluster)).not.toContain(token);
  await post('/apis/authentication.k8s.io/v1/tokenreviews', { spec: { token: PASSWORD } });
  expect(leaks(await savedFrom(cluster))).toEqual([]);
});

test('a typed scenario names its Secrets, and can be given placeholders that still pass its checks', () => {
  const source = `
clients:
  alice: [{ patch: secret/login, set: { data.copy: '\${{ index }}' }, if: 'false' }]
checks: [{ name: kept, finally: "object('secret/login').data.key == '${ENCODED}'" }]
---
${JSON.stringify(secret('login'))} # ${PASSWORD}
---
# This comment stays.
${JSON.stringify(configMap('plain'))}`;
  const hidden = withPlaceholders(source);
  expect([secretsIn(source), secretsIn(hidden), leaks(hidden)]).toEqual([['secret/login'], [], []]);
  expect([traceOf(hidden).checks[0].result, hidden]).toEqual(['holds', expect.stringContaining('This comment stays')]);
});
