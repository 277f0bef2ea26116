// `explain` on traces of bare exchanges, with no scenario between the test and it.
import { expect, test } from 'vitest';
import { bootstrap, handle, seedObjects } from '../../src/apiserver/index.ts';
import { traceExchanges } from '../../src/trace/exchanges.ts';
import { explain } from '../../src/trace/explain/explain.ts';

const MAPS = '/api/v1/namespaces/default/configmaps';
const A = `${MAPS}/a`;
const map = (data, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'a', ...metadata },
  data,
});
const TYPES = { PATCH: 'application/merge-patch+json', APPLY: 'application/apply-patch+yaml' };

/** A server that holds configmap/a. `told()` explains the last request. */
function server(...more) {
  let cluster = seedObjects(bootstrap(), [map({ n: '0' }), ...more]);
  const exchanges = [];
  function send(client, method, path, body?, headers = {}) {
    const request = {
      method: method === 'APPLY' ? 'PATCH' : method,
      path,
      headers: { 'content-type': TYPES[method] ?? 'application/json', ...headers },
      body: JSON.stringify(body),
    };
    const { response, changes, cluster: next } = handle(cluster, request);
    cluster = next;
    exchanges.push({ client, request, response, changes, now: 0 });
    return JSON.parse(response.body);
  }
  return { send, told: () => explain(traceExchanges(exchanges), exchanges.length - 1) };
}

const unversioned = (object, data) => ({
  ...object,
  metadata: { ...object.metadata, resourceVersion: undefined },
  data,
});
const kubectl = (run) => ({ 'user-agent': 'kubectl/v1.34.3', 'kubectl-session': run });

test('a stale write is traced to the first write after its read, and the later ones are named', () => {
  const { send, told } = server();
  const read = send('alice', 'GET', A);
  send('bob', 'PATCH', A, { data: { n: '1' } });
  send('carol', 'PATCH', A, { data: { m: '1' } });
  send('alice', 'PUT', A, read);
  expect(told()).toMatchObject({
    tone: 'refused',
    headline: "bob wrote first, so alice's copy was stale",
    culprit: 1,
    read,
  });
  expect(told().details.join(' ')).toMatch(/bob's PATCH changed data.n from "0" to "1".* 1 more write by carol/);
});

test.for([
  ['operator', {}, {}, "operator's own earlier write made this copy stale"],
  ['kubectl', kubectl('1'), kubectl('2'), "Another kubectl run wrote first, so this one's copy was stale"],
  ['alice', kubectl(''), kubectl(''), "Another kubectl run as alice wrote first, so this one's copy was stale"],
])('two writes in the lane %s', ([lane, first, second, headline]) => {
  const { send, told } = server();
  const read = send(lane, 'GET', A);
  send(lane, 'PUT', A, { ...read, data: { n: '1' } }, first);
  send(lane, 'PUT', A, { ...read, data: { n: '2' } }, second);
  expect(told().headline).toBe(headline);
});

test('a write without a version that repeats another is a lost update', () => {
  const { send, told } = server();
  const read = send('alice', 'GET', A);
  send('bob', 'PATCH', A, { data: { n: '1' } });
  send('alice', 'PUT', A, unversioned(read, { n: '1' }));
  expect(told()).toMatchObject({ tone: 'warning', headline: "Lost update: alice overwrote bob's change", culprit: 1 });
});

test('an old copy with a fresh version is a lost update, and a fresh copy with an old value is not', () => {
  for (const isFresh of [false, true]) {
    const { send, told } = server();
    const old = send('alice', 'GET', A);
    send('bob', 'PATCH', `${A}?fieldManager=bob`, { data: { n: '1' } });
    const { metadata } = send('alice', 'GET', A);
    send('alice', 'PUT', A, {
      ...old,
      metadata: isFresh ? metadata : { ...old.metadata, resourceVersion: metadata.resourceVersion },
    });
    expect(told().tone).toBe(isFresh ? 'ok' : 'warning');
  }
});

test('an apply conflict names whoever wrote the field under its manager', () => {
  const { send, told } = server();
  send('bob', 'PATCH', `${A}?fieldManager=edit`, { data: { n: '1' } });
  send('carol', 'PATCH', `${A}?fieldManager=edit`, { data: { m: '1' } });
  send('alice', 'APPLY', `${A}?fieldManager=alice`, map({ n: '2' }));
  expect(told()).toMatchObject({ headline: 'bob (as edit) owns data.n', culprit: 0, fields: [{ path: 'data.n' }] });
});

test('a missing object, a taken name and a new uid each point at the write behind them', () => {
  const { send, told } = server();
  const { uid } = send('alice', 'GET', A).metadata;
  send('bob', 'DELETE', A);
  send('alice', 'PATCH', A, {});
  expect(told()).toMatchObject({ headline: 'configmap/a does not exist', culprit: 1 });
  send('bob', 'POST', MAPS, map({}));
  send('alice', 'POST', MAPS, map({}));
  expect(told()).toMatchObject({ headline: 'configmap/a already exists', culprit: 3 });
  send('alice', 'DELETE', A, { preconditions: { uid } });
  expect(told()).toMatchObject({ headline: 'configmap/a is not the object that alice meant', culprit: 1 });
});

test.for([
  ['PATCH', A, { data: { n: '0' } }, "alice's PATCH changed nothing"],
  ['PATCH', `${A}?dryRun=All`, { data: { n: '1' } }, "alice's PATCH was a dry run"],
  ['PATCH', A, { metadata: { labels: { a: '-' } } }, 'metadata.labels is not valid'],
  ['DELETE', A, undefined, 'alice deleted configmap/a'],
  ['DELETE', A, { propagationPolicy: 'Orphan' }, 'alice marked configmap/a for deletion'],
])('%s %s %j', ([method, path, body, headline]) => {
  const { send, told } = server();
  send('alice', method, path, body);
  expect(told().headline).toBe(headline);
});

const RBAC = 'rbac.authorization.k8s.io/v1';
const ROLES = `/apis/${RBAC}/namespaces/default/roles`;

test.for([
  ['alice', 'PUT', A, map({}), ['update configmaps in default']],
  [
    'system:serviceaccount:ops:scaler',
    'GET',
    '/apis/apps/v1/namespaces/default/deployments/web/scale',
    undefined,
    ['get deployments.apps/scale in default'],
  ],
  ['alice', 'GET', '/api/v1/pods', undefined, ['list pods across the cluster']],
  [
    'alice',
    'POST',
    ROLES,
    { metadata: { name: 'reader' }, rules: [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }] },
    ['create roles.rbac.authorization.k8s.io in default', 'get secrets in default'],
  ],
])(
  "%s's 403 for %s %s names the missing rule, and the role that it offers lets the request in",
  ([user, method, path, body, missing]) => {
    const offered = [];
    const attempt = () => {
      const { send, told } = server(...offered);
      return { code: send('me', method, path, body, { 'impersonate-user': user }).code, ...told() };
    };
    for (const rule of missing) {
      const { code, headline, remedy } = attempt();
      expect([code, headline.replace(/ named \S+/, '')]).toEqual([403, ['No role lets', user, rule].join(' ')]);
      offered.push(...remedy);
    }
    expect(attempt().code).not.toBe(403);
  },
);
