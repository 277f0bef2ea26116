import { describe, expect, test } from 'vitest';
import { allStored } from '../../src/apiserver/index.ts';
import { runScenario } from '../../src/scenario/index.ts';
import { answers, kindsOf, parse, reportOf, results, traceOf } from './support.ts';

describe('the garbage collector', () => {
  const owned = (name, owners, extra = '') =>
    `{ apiVersion: v1, kind: ConfigMap, metadata: { name: ${name}, uid: ${name}, ${extra} ownerReferences: [${owners.map((owner) => `{ apiVersion: v1, kind: ConfigMap, name: ${owner}, uid: ${owner}, blockOwnerDeletion: true }`).join()}] } }`;
  const deletion = (policy, controllers = 'garbage-collector', extra = '') =>
    runScenario(
      parse(`server: { controllers: [${controllers}] }
given: [${owned('a', [])}, ${owned('b', ['a'])}, ${owned('c', ['b'], extra)}, ${owned('other', [])}, ${owned('shared', ['a', 'other'])}]
clients: { alice: [{ delete: cm/a, body: { propagationPolicy: ${policy} } }] }`),
    );
  const deleted = ({ trace }) =>
    trace.moves.flatMap(({ changes }) => changes.filter(({ type }) => type === 'DELETED').map(({ ref }) => ref.name));
  const owners = ({ cluster }) =>
    Object.fromEntries(
      allStored(cluster)
        .filter(({ ref }) => ref.resource === 'configmaps')
        .map(({ ref, object }) => [ref.name, object.metadata.ownerReferences?.map(({ name }) => name) ?? []]),
    );

  test('is off by default', () => expect(deleted(deletion('Background', ''))).toEqual(['a']));

  test('deletes owners first in the background, and keeps what has another owner', () => {
    const run = deletion('Background');
    expect([deleted(run), owners(run)]).toEqual([['a', 'b', 'c'], { other: [], shared: ['other'] }]);
  });

  test('deletes dependents first in the foreground, and waits for their finalizers', () => {
    expect(deleted(deletion('Foreground'))).toEqual(['c', 'b', 'a']);
    expect(deleted(deletion('Foreground', 'garbage-collector', 'finalizers: [a.io/b],'))).toEqual([]);
  });

  test('orphans dependents', () =>
    expect(owners(deletion('Orphan'))).toEqual({ b: [], c: ['b'], other: [], shared: ['other'] }));
});

test('the namespace controller empties a namespace, and removes it once the last finalizer is off', () => {
  const text = (steps) => `server: { controllers: [namespace-controller] }
given:
  - { apiVersion: v1, kind: Secret, metadata: { name: a, namespace: team } }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: b, namespace: team, finalizers: [a.io/b] } }
clients: { alice: [{ delete: ns/team }, ${steps}] }
checks: [{ finally: "!exists('secret/a')" }, { finally: "!exists('ns/team')" }]`;
  expect(results(traceOf(text('')))).toEqual(['holds', 'fails']);
  expect(reportOf(text('{ patch: cm/b, set: { metadata.finalizers: null } }')).checks).toMatchObject([
    { failing: '0' },
    { failing: '0' },
  ]);
});

describe('the scheduler', () => {
  const NODES =
    'given: [{ apiVersion: v1, kind: Node, metadata: { name: n1 } }, { apiVersion: v1, kind: Node, metadata: { name: n2, labels: { disk: ssd } } }]';
  const pod = (name, spec = '') =>
    `{ create: pods, body: { metadata: { name: ${name} }, spec: { containers: [{ name: c, image: i }], ${spec} } } }`;
  const BAD = pod(
    'bad',
    'affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: zone, labelSelector: { matchExpressions: [{ key: app, operator: In, values: [-api-gateway-mockservice] }] } }] } }',
  );
  const schedule = (quirks, ...pods) =>
    traceOf(
      `server: { controllers: [scheduler], quirks: [${quirks}] }\n${NODES}\nclients: { alice: [${pods.join()}] }`,
    );
  const notes = ({ requests }) => requests.flatMap(({ note }) => note ?? []);

  test('spreads pods over the nodes that they may use', () => {
    const trace = schedule(
      '',
      pod('a', 'nodeSelector: { disk: ssd }'),
      pod('b'),
      pod('c', 'nodeSelector: { disk: tape }'),
    );
    expect(notes(trace)).toEqual([
      'pod/a fits on n2.',
      'pod/b fits on n1.',
      expect.stringContaining('FailedScheduling for pod/c'),
    ]);
    expect(answers(trace).filter((answer) => !/20[01]$/.test(answer))).toEqual([]);
  });

  test('under the quirk, panics only when another pod is assigned after the malformed one', () => {
    const quirk = 'unchecked-selector-values';
    expect([kindsOf(schedule(quirk, BAD)), kindsOf(schedule(quirk, pod('good'), BAD))]).toEqual([[], []]);
    const trace = schedule(quirk, BAD, pod('good'), pod('late'));
    expect(kindsOf(trace)).toEqual(['panic']);
    expect(notes(trace)).toEqual([expect.stringContaining('FailedScheduling'), 'pod/good fits on n1.']);
  });

  test('today the pod is refused', () => expect(answers(schedule('', BAD))).toEqual(['alice create 422']));
});

test('a report says which controllers race each other, and naming one gives more orders', { timeout: 120_000 }, () => {
  const scaling = (controllers) =>
    reportOf(`server: { concurrency: locked, workloads: true, controllers: [${controllers}] }
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec: { selector: { matchLabels: { a: b } }, template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: a, image: a }] } } }
clients: { alice: [{ patch: deploy/web/scale, set: { spec.replicas: 2 } }] }
checks:
  - always: object('deploy/web').status.readyReplicas >= 1
  - finally: object('deploy/web').status.readyReplicas == 2`);
  const [together, racing] = [scaling(''), scaling('kubelet')];
  expect(together).toMatchObject({
    verdict: 'holds',
    orders: '1',
    assumptions: [expect.stringMatching(/^The built-in controllers act as one/)],
  });
  expect(racing).toMatchObject({
    verdict: 'holds',
    assumptions: [expect.stringMatching(/^kubelet races with everyone else. The other/)],
  });
  expect([Number(racing.orders) > 1, racing.outcomes.length]).toEqual([true, 1]);
});
