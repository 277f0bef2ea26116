import { describe, expect, test } from 'vitest';
import { explore, parseScenario } from '../../src/scenario/index.ts';
import { explain } from '../../src/trace/explain/explain.ts';
import { bodyOf, results, traceOf } from './support.ts';

const CREATE = (name) => `{ create: configmaps, body: { metadata: { name: ${name} } } }`;
const RULES = "[{ apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps] }]";

const policy = (expression) => `
given:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: { name: filled }
    spec: { matchConstraints: { resourceRules: ${RULES} }, validations: [{ expression: 'true' }, { expression: "${expression}" }] }
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: { name: filled }
    spec: { policyName: filled, validationActions: [Deny] }
clients: { alice: [${CREATE('a')}] }`;

const configured = (failurePolicy) => `
given:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: { name: guard }
    webhooks:
      - { name: guard.example.com, failurePolicy: ${failurePolicy}, rules: ${RULES}, sideEffects: None,
          admissionReviewVersions: [v1], clientConfig: { service: { namespace: a, name: b } } }
clients: { alice: [${CREATE('a')}] }`;

describe('a policy', () => {
  test('is explained by the expression that is false', () => {
    expect(explain(traceOf(policy('has(object.data)')), 0)).toMatchObject({
      headline: "The policy `filled` refused alice's create",
      details: ['Its spec.validations[1].expression, `has(object.data)`, is false for this write.'],
      denial: { source: { name: 'filled' }, field: 'spec.validations[1].expression' },
    });
  });

  test('is explained by the error of one that cannot be evaluated', () => {
    expect(explain(traceOf(policy('size(object.data) > 0')), 0).details[0]).toContain(
      'could not be evaluated: no such key: data',
    );
  });

  test('that is not valid is named, and its scenario still opens', () => {
    expect(traceOf(policy('1 +')).notices[0]?.message).toMatch(/left out.*spec.validations\[1\].expression/);
  });
});

describe('a declared webhook', () => {
  test('changes the object in a step of its own, and the explanation says how', () => {
    const trace = traceOf(`
webhooks:
  stamp.example.com: { for: configmaps, set: { data.by: '@{{ request.userInfo.username }}' } }
  more.example.com: { for: configmaps, patch: [{ op: add, path: /immutable, value: true }], warn: frozen }
clients: { alice: [${CREATE('a')}] }`);
    expect(trace.moves.map(({ kind }) => kind)).toEqual(['read', 'call', 'call', 'store']);
    expect(bodyOf(trace.requests[0].response)).toMatchObject({ data: { by: 'admin' }, immutable: true });
    expect(explain(trace, 0).details).toEqual([
      'The webhook more.example.com set immutable to true.',
      'The webhook stamp.example.com added data.',
      'Warning: frozen',
    ]);
  });

  test.each(['locked', 'optimistic'])('that counts objects can be raced, under %s', (concurrency) => {
    const source = `
server: { concurrency: ${concurrency} }
webhooks:
  only-one.example.com: { for: configmaps, if: "size(objects('configmaps')) > 0", deny: there is one already }
clients: { alice: [${CREATE('a')}], bob: [${CREATE('b')}] }
checks: [{ finally: "size(objects('configmaps')) == 1" }]`;
    expect(explain(traceOf(source), 1).headline).toBe("The webhook only-one.example.com refused bob's create");
    expect(results(traceOf(source, { order: ['alice:call', 'bob'] }))).toEqual([expect.stringContaining('is 2')]);
    expect(explore(parseScenario(source)).verdict).toBe('fails');
  });

  test.each([
    ['Fail', 500],
    ['Ignore', 201],
  ])('that is down, with failurePolicy %s, gives %i', (failurePolicy, status) => {
    const trace = traceOf(
      `${configured(failurePolicy)}\nwebhooks: { guard.example.com: { error: connection refused } }`,
    );
    expect(trace.requests[0].response?.status).toBe(status);
  });

  test('whose expression cannot be evaluated proves nothing, even if the failure is ignored', () => {
    const trace = traceOf(
      `${configured('Ignore')}\nwebhooks: { guard.example.com: { if: object.data.x, deny: never } }`,
    );
    expect([trace.verdict, trace.notices[0]?.message]).toEqual([
      'not-proved',
      expect.stringContaining('No such key: data'),
    ]);
  });

  test('reaches the pods that the starting workloads make', () => {
    const trace = traceOf(`
server: { workloads: true }
given:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: { name: web }
    spec:
      selector: { matchLabels: { app: web } }
      template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: web, image: web }] } }
webhooks:
  sidecar.example.com:
    for: pods
    operations: CREATE
    patch: [{ op: add, path: /spec/containers/-, value: { name: proxy, image: proxy } }]
checks: [{ finally: "objects('pods').map(pod, size(pod.spec.containers)) == [2]" }]`);
    expect(results(trace)).toEqual(['holds']);
  });

  test('converts reads, writes and events', () => {
    const version = (name, field) =>
      `{ name: ${name}, served: true, storage: ${name === 'v1'}, schema: { openAPIV3Schema: { type: object, properties: { ${field}: { type: integer } } } } }`;
    const path = '/apis/example.com/v2/namespaces/default/timers';
    const trace = traceOf(`
given:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: { name: timers.example.com }
    spec:
      group: example.com
      scope: Namespaced
      names: { plural: timers, kind: Timer }
      versions: [${version('v1', 'minutes')}, ${version('v2', 'seconds')}]
      conversion:
        strategy: Webhook
        webhook: { conversionReviewVersions: [v1], clientConfig: { service: { namespace: a, name: b } } }
  - { apiVersion: example.com/v1, kind: Timer, metadata: { name: t }, minutes: 1 }
webhooks:
  timers.example.com:
    convert: { v1: { minutes: '@{{ object.seconds / 60 }}' }, v2: { seconds: '@{{ object.minutes * 60 }}' } }
clients:
  alice:
    - { watch: ${path}, as: events }
    - { patch: ${path}/t, body: { seconds: 120 } }
    - await: size(events) == 2
    - unwatch: events
checks:
  - finally: clients.alice.events.map(event, event.object.seconds) == [60, 120]
  - finally: object('${path.replace('v2', 'v1')}/t').minutes == 2
  - finally: object('${path}/t').seconds == 120`);
    expect(results(trace)).toEqual(['holds', 'holds', 'holds']);
  });
});

test('a webhook that is not declared has no effect, and a notice says so', () => {
  const trace = traceOf(configured('Fail'));
  expect(trace.requests[0].response?.status).toBe(201);
  expect(trace.notices[0]?.message).toContain('The validating webhook guard.example.com is never called');
});

test.each([
  ['gaurd.example.com: { deny: never }', 'Nothing would call gaurd.example.com'],
  ['guard.example.com: { set: { a: 1 } }', 'it may not change the object'],
  ['guard.example.com: { for: pods, deny: never }', 'already says what guard.example.com is for'],
  ['short: { for: pods, deny: never }', 'a domain with at least three parts'],
  ['a.example.com: { for: pdos, deny: never }', 'pdos'],
  ['a.example.com: { for: pods, deny: never, set: { a: 1 } }', 'not both'],
  ['a.example.com: { for: pods, if: objet.a, deny: never }', 'There is no variable `objet`'],
])('%s is refused', (declaration, reason) => {
  expect(() => parseScenario(`${configured('Fail')}\nwebhooks: { ${declaration} }`)).toThrow(reason);
});
