// What a real server without controllers cannot be asked: aggregation, the passing of time, and ServiceAccount admission.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atTime, handle, seedObjects, userNamed } from '../../src/apiserver/index.ts';
import { CORE, request, server } from './client.ts';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const statusAs = (api, name, method, path, body?) =>
  handle(api.cluster, { ...request(method, path, body), user: userNamed(name) }).response.status;
const withToken = (cluster, token) =>
  handle(cluster, { method: 'GET', path: `${CORE}/pods`, headers: { authorization: `Bearer ${token}` } }).response
    .status;

function bind(api, user, role) {
  const roleRef = { kind: 'ClusterRole', name: role };
  api.send('POST', `${RBAC}/namespaces/default/rolebindings`, {
    metadata: { name: user },
    roleRef,
    subjects: [{ kind: 'User', name: user }],
  });
}

test.each([
  ['view', [200, 403, 403, 403]],
  ['edit', [200, 200, 201, 403]],
  ['admin', [200, 200, 201, 200]],
  ['cluster-admin', [200, 200, 201, 200]],
])('the default role %s', (role, expected) => {
  const api = server();
  bind(api, 'alice', role);
  expect([
    statusAs(api, 'alice', 'GET', `${CORE}/pods`),
    statusAs(api, 'alice', 'GET', `${CORE}/secrets`),
    statusAs(api, 'alice', 'POST', `${CORE}/configmaps`, { metadata: { name: 'a' } }),
    statusAs(api, 'alice', 'GET', `${RBAC}/namespaces/default/roles`),
  ]).toEqual(expected);
});

test('a role that aggregates to view reaches admin too, even if the aggregation goes in a circle', () => {
  const api = server();
  bind(api, 'alice', 'admin');
  const path = '/apis/storage.k8s.io/v1/namespaces/default/csistoragecapacities';
  expect(statusAs(api, 'alice', 'GET', path)).toBe(403);
  const labels = { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' };
  const rules = [{ apiGroups: ['storage.k8s.io'], resources: ['*'], verbs: ['list'] }];
  api.send('POST', `${RBAC}/clusterroles`, { metadata: { name: 'capacities', labels }, rules });
  api.send('PATCH', `${RBAC}/clusterroles/admin`, { metadata: { labels } });
  expect(statusAs(api, 'alice', 'GET', path)).toBe(200);
});

test('a starting ClusterRole with the name of a default one has the rules that it was given', () => {
  const api = server();
  const rules = [{ apiGroups: [''], resources: ['secrets'], verbs: ['list'] }];
  api.cluster = seedObjects(api.cluster, [
    { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'view' }, rules },
  ]);
  bind(api, 'alice', 'view');
  expect(['secrets', 'pods'].map((plural) => statusAs(api, 'alice', 'GET', `${CORE}/${plural}`))).toEqual([200, 403]);
});

function withIssuedToken() {
  const api = server();
  api.send('POST', `${CORE}/serviceaccounts`, { metadata: { name: 'robot' } });
  return { api, token: api.send('POST', `${CORE}/serviceaccounts/robot/token`, {}).body.status.token };
}

test('a token is reviewed as its account, until it expires or the account is replaced', () => {
  const { api, token } = withIssuedToken();
  const review = () => api.send('POST', '/apis/authentication.k8s.io/v1/tokenreviews', { spec: { token } }).body.status;
  expect(review()).toMatchObject({ authenticated: true, user: { username: 'system:serviceaccount:default:robot' } });
  expect(withToken(api.cluster, token)).toBe(403);
  expect(withToken(atTime(api.cluster, api.cluster.now + 2 * 3600_000), token)).toBe(401);
  api.send('DELETE', `${CORE}/serviceaccounts/robot`);
  api.send('POST', `${CORE}/serviceaccounts`, { metadata: { name: 'robot' } });
  expect(review().error).toContain('does not match claim');
});

test('a made-up token is the administrator’s, and an altered one nobody’s', () => {
  const { api, token } = withIssuedToken();
  expect(withToken(api.cluster, 'made-up')).toBe(200);
  const start = token.indexOf('.') + 1;
  const property = fc.property(
    fc.integer({ min: start, max: token.length }),
    fc.stringMatching(/^[!-~]{1,3}$/),
    (at, text) => {
      expect(withToken(api.cluster, token.slice(0, at) + text + token.slice(at))).toBe(401);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('with workloads, a new pod needs its account, and gets its token and its pull secrets', () => {
  const api = server({ workloads: true });
  const pod = { metadata: { name: 'a' }, spec: { containers: [{ name: 'c', image: 'i' }] } };
  expect(api.send('POST', `${CORE}/pods`, pod).body.message).toContain('serviceaccount "default" not found');
  api.send('POST', `${CORE}/serviceaccounts`, { metadata: { name: 'default' }, imagePullSecrets: [{ name: 'pull' }] });
  const { spec } = api.send('POST', `${CORE}/pods`, pod).body;
  expect(spec).toMatchObject({ serviceAccountName: 'default', imagePullSecrets: [{ name: 'pull' }] });
  expect(spec.containers[0].volumeMounts).toMatchObject([{ name: spec.volumes[0].name, readOnly: true }]);
});
