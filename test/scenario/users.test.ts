import { expect, test } from 'vitest';
import { explain } from '../../src/trace/explain/explain.ts';
import { parse, reportOf, traceOf } from './support.ts';

const statuses = (trace) => trace.requests.map(({ client, response }) => `${client} ${response.status}`);

const reader = (verbs, subject = '{ kind: User, name: alice }') => `
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: { name: reader }
    rules: [{ apiGroups: [''], resources: [configmaps], verbs: [${verbs}] }]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: { name: reader }
    roleRef: { kind: Role, name: reader }
    subjects: [${subject}]`;

test("a client with a user may do what that user's roles allow, and a 403 says which rule is missing", () => {
  const trace = traceOf(`${reader('get')}
clients:
  alice: { user: alice, steps: [{ get: cm/a }, { delete: cm/a }] }`);
  expect(statuses(trace)).toEqual(['alice 200', 'alice 403']);
  expect(trace.requests[1].response.notes).toMatchObject([
    {
      type: 'missing-rules',
      namespace: 'default',
      rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['delete'] }],
    },
  ]);
});

test('groups count, for requests and for kubectl commands', () => {
  const trace = traceOf(`${reader('get', '{ kind: Group, name: team }')}
clients:
  bob:
    user: { name: bob, groups: [other, team] }
    steps: [{ get: cm/a }, { kubectl: get cm/a }, { kubectl: get secrets }]`);
  expect(statuses(trace)).toEqual(['bob 200', 'bob 200', 'bob 403']);
});

test('a command cannot trade its client’s user for another', () => {
  const trace = traceOf('clients: { bob: { user: bob, steps: [{ kubectl: get pods --as-group=system:masters }] } }');
  expect(trace.requests).toEqual([]);
  expect(trace.notices[0].message).toContain('cannot use `--as`');
});

test.each([
  ['get', 403],
  ['list', 403],
  ['list, watch', 200],
])('a cached get by a user who may %s answers %i', (verbs, status) => {
  const trace = traceOf(`${reader(verbs)}
clients:
  alice: { user: alice, cache: [configmaps], steps: [{ get: cm/a }] }`);
  expect(statuses(trace)).toEqual([`alice ${status}`]);
});

test('taking a right away races with using it', () => {
  const report = reportOf(`${reader('delete')}
clients:
  admin: [{ delete: rolebinding/reader }]
  alice: { user: alice, steps: [{ delete: cm/a }] }
checks: [{ finally: 'clients.alice.status == 200' }]`);
  expect(report.verdict).toBe('fails');
  expect(report.outcomes).toHaveLength(2);
});

test('a user that a header cannot carry is refused', () => {
  expect(() => parse('clients: { a: { user: "a\\nb", steps: [{ list: pods }] } }')).toThrow('printable ASCII');
});

const quota = (status, concurrency = 'locked') => `
server: { concurrency: ${concurrency} }
given:
  - { apiVersion: v1, kind: ResourceQuota, metadata: { name: q }, spec: { hard: { configmaps: '1' } }, status: ${status} }
clients:
  writer:
    copies: 2
    steps: [{ create: configmaps, body: { metadata: { name: 'a@{{ index }}' } } }]
checks: [{ always: "size(objects('configmaps')) <= 1" }]`;
const UNUSED = "{ hard: { configmaps: '1' }, used: { configmaps: '0' } }";

test.each([
  ['locked', 'holds'],
  ['optimistic', 'holds'],
  ['unlocked', 'fails'],
])('under %s, the check that two creates respect a quota of one %s', (concurrency, verdict) => {
  expect(reportOf(quota(UNUSED, concurrency)).verdict).toBe(verdict);
});

test('the write to the quota is on the timeline, and the second create misses it and reads again', () => {
  const order = ['writer-1:read', 'writer-2:read', 'writer-1', 'writer-2'];
  const { requests, moves } = traceOf(quota(UNUSED, 'optimistic'), { order });
  expect(requests[0].changes.map(({ ref }) => ref.resource)).toEqual(['resourcequotas', 'configmaps']);
  expect(moves.map(({ kind }) => kind)).toEqual(['read', 'read', 'store', 'miss', 'store']);
  expect(requests[1].response.notes).toMatchObject([{ type: 'denial', source: { name: 'q' } }]);
});

test('a refusal by a quota names the request that used it up, and that one its charge', () => {
  const trace = traceOf(quota(UNUSED));
  const [first, second] = trace.requests.map(({ index }) => explain(trace, index));
  expect(first.details).toContain(
    'The server charged it to the quota q, and so changed status.used.configmaps from "0" to "1".',
  );
  expect(second).toMatchObject({ headline: 'writer-1 got there first, and the quota q has no room left', culprit: 0 });
});

test('a starting object that has no effect is named', () => {
  const warningsOf = (text) => parse(text).warnings.map(({ message }) => message);
  expect(warningsOf(quota('{}'))).toEqual([expect.stringContaining('ResourceQuota "q" has no effect')]);
  expect(warningsOf(quota(UNUSED))).toEqual([]);
  expect(warningsOf(`${reader('get')}\nclients: { a: [{ get: cm/a }] }`)).toEqual([
    expect.stringContaining('Give one a `user`'),
  ]);
});
