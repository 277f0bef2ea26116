import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/client/kubectl/command.ts';
import { explore, parseScenario, runScenario } from '../../src/scenario/index.ts';

const COUNTER = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'counter' }, data: { count: '0' } };
const REACHES_2 = [{ name: 'two', finally: "object('cm/counter').data.count == '2'" }];
const CREATE_WEB = { kubectl: 'create deployment web --image=nginx:1 --replicas=2' };

const scenarioOf = (clients, rest = {}) =>
  parseScenario(JSON.stringify({ version: 1, given: [COUNTER], clients, ...rest }));
const run = (clients, rest = {}) => runScenario(scenarioOf(clients, rest)).trace;
const traffic = ({ requests }, client = 'alice') =>
  requests.filter((each) => each.client === client).map(({ verb, response }) => `${verb} ${response.status}`);
const outputs = ({ commands }) => commands.map(({ printed }) => textOf(printed));

describe('two people who add one', () => {
  const both = (steps) => explore(scenarioOf({ alice: steps, bob: steps }, { checks: REACHES_2 }));

  test('lose an update with get and patch, in 18 of 20 orders', () => {
    const report = both([
      { kubectl: "get cm counter -o jsonpath='{.data.count}'", as: 'count' },
      { kubectl: `patch cm counter -p '{"data":{"count":"\${{ int(count) + 1 }}"}}'` },
    ]);
    expect(report).toMatchObject({
      orders: '20',
      checks: [{ failing: '18' }],
      findings: [{ kind: 'lost-update', failing: '18' }, { kind: 'not-serial' }],
    });
  });

  test('lose none with replace in a retry, in 6 orders', () => {
    const steps = [
      { kubectl: 'get cm counter -o yaml', as: 'cm' },
      { kubectl: 'replace -f -', from: 'cm', set: { 'data.count': '${{ string(int(cm.data.count) + 1) }}' } },
    ];
    expect(both([{ retry: { reasons: ['Conflict'] }, steps }])).toMatchObject({ verdict: 'holds', orders: '6' });
  });

  test('lose an update with edit, whose patch names no version', () => {
    const report = both([
      { kubectl: 'edit cm/counter', set: { 'data.count': '${{ string(int(opened.data.count) + 1) }}' } },
    ]);
    expect(report).toMatchObject({
      orders: '6',
      checks: [{ failing: '4' }],
      findings: [{ kind: 'lost-update', failing: '4' }, { kind: 'not-serial' }],
    });
  });
});

test('each command writes under the field manager that kubectl gives it', () => {
  const alice = [
    CREATE_WEB,
    { kubectl: 'scale deploy/web --replicas=3' },
    { kubectl: 'kubectl set image deploy/web nginx=nginx:2' },
  ];
  const { managedFields } = run({ alice }).requests.at(-1).changes[0].object.metadata;
  expect(managedFields.map(({ manager }) => manager).sort((a, b) => a.length - b.length)).toEqual([
    'kubectl',
    'kubectl-set',
    'kubectl-create',
  ]);
});

test('later steps and checks see how a command ended', () => {
  const alice = [
    { kubectl: 'get cm none -o yaml', as: 'missing' },
    { kubectl: 'replace -f -', from: 'missing' },
    { if: 'exitCode == 1 && status == 404', kubectl: 'create cm none' },
  ];
  const checks = [{ finally: "clients.alice.exitCode == 0 && clients.alice.stdout == 'configmap/none created\\n'" }];
  const trace = run({ alice }, { checks });
  expect(outputs(trace)).toEqual([
    'Error from server (NotFound): configmaps "none" not found\n',
    'configmap/none created\n',
  ]);
  expect(trace.checks[0].result).toBe('holds');
});

test('a retry looks at the command, not at the 404 that apply expects', () => {
  const apply = { kubectl: 'apply -f -', body: { ...COUNTER, metadata: { name: 'new' } } };
  expect(traffic(run({ alice: [{ retry: { codes: [404] }, steps: [apply] }] }))).toEqual(['get 404', 'create 201']);
});

test('a value stays one word, whatever it holds', () => {
  const alice = [{ let: { text: "a' --all; $b" } }, { kubectl: 'annotate cm counter note=${{ text }} plain=$${{x}}' }];
  expect(run({ alice }).requests.at(-1).changes[0].object.metadata.annotations).toEqual({
    note: "a' --all; $b",
    plain: '${{x}}',
  });
});

test('a 429 is sent again after its pause, and a lost response fails the command', () => {
  const clients = { alice: [{ kubectl: 'label cm counter a=b' }] };
  expect(traffic(run(clients, { faults: [429], order: ['alice:429'] }))).toEqual(['get 429', 'get 200', 'patch 200']);
  const lost = run(clients, { faults: ['lost-response'], order: ['alice', 'alice:lost-response'] });
  expect(lost).toMatchObject({
    commands: [{ exitCode: 1, printed: [{ text: 'Unable to connect to the server: EOF\n' }] }],
  });
});

describe('a command that waits', () => {
  const held = { given: [{ ...COUNTER, metadata: { name: 'counter', finalizers: ['a.io/b'] } }] };
  const release = { kubectl: `patch cm counter -p '{"metadata":{"finalizers":null}}'` };

  test('ends in every order in which its wait is met, and after a dropped watch', () => {
    const checks = [{ finally: "clients.alice.exitCode == 0 && !exists('cm/counter')" }];
    const clients = { alice: [{ kubectl: 'delete cm counter' }], bob: [release] };
    expect(explore(scenarioOf(clients, { ...held, checks, faults: ['dropped-watch', 'compaction'] }))).toMatchObject({
      verdict: 'holds',
      findings: [],
    });
  });

  test('times out, or is reported as never ending', () => {
    expect(outputs(run({ alice: [{ kubectl: 'delete cm counter --timeout=5s' }] }, held))[0]).toContain(
      'timed out waiting',
    );
    expect(run({ alice: [{ kubectl: 'delete cm counter' }] }, held).findings).toMatchObject([
      { kind: 'never-ends', message: 'alice waits for ever in `kubectl delete cm counter`.' },
    ]);
  });

  test('polls only once the answer will do', () => {
    const trace = run({
      alice: [{ kubectl: 'wait cm/late --for=create' }],
      bob: [{ wait: '9s' }, { kubectl: 'create cm late' }],
    });
    expect(traffic(trace)).toEqual(['get 404', 'get 200', 'get 200']);
  });
});

test('with workloads, a Deployment is rolled out, undone and drained', () => {
  const lines = [
    'set image deploy/web nginx=nginx:2',
    'rollout status deploy/web',
    'rollout undo deploy/web',
    'rollout status deploy/web',
    'get pods -o jsonpath={.items[0].spec.nodeName}',
    "get deploy web -o jsonpath='{..image}'",
    'drain node-1',
  ];
  const alice = [CREATE_WEB, { kubectl: 'rollout status deploy/web' }, ...lines.map((kubectl) => ({ kubectl }))];
  const trace = run({ alice }, { server: { workloads: true } });
  expect(outputs(trace).map((text) => text.trimEnd().split('\n').at(-1))).toEqual([
    'deployment.apps/web created',
    'deployment "web" successfully rolled out',
    'deployment.apps/web image updated',
    'deployment "web" successfully rolled out',
    'deployment.apps/web rolled back',
    'deployment "web" successfully rolled out',
    'node-1',
    'nginx:1',
    'node/node-1 drained',
  ]);
});

test('a command that can send nothing leaves the verdict not proved', () => {
  const report = explore(scenarioOf({ alice: [{ kubectl: 'get thing' }] }, { checks: [{ finally: 'true' }] }));
  expect(report).toMatchObject({
    verdict: 'not-proved',
    doubts: [{ message: expect.stringContaining('resource type "thing"') }],
  });
});

test.each([
  [{ kubectl: 'exec web -- sh' }, '`kubectl exec` is not supported here'],
  [{ kubectl: 'aply -f -' }, 'Did you mean `apply`?'],
  [{ kubectl: 'create secret tls a' }, '`kubectl create secret tls` is not supported here'],
  [{ kubectl: 'rollout' }, '`kubectl rollout` needs a command'],
  [{ kubectl: 'logs web -f' }, '`kubectl logs` does not support the flag `-f`'],
  [{ kubectl: 'apply --prune -f -', body: COUNTER }, 'the flag `--prune`'],
  [{ kubectl: 'get pods -o go-template=x' }, 'does not support `-o go-template`'],
  [{ kubectl: 'apply -f web.yaml' }, '`-f web.yaml` cannot be read'],
  [{ kubectl: 'apply -f -' }, 'Give it as `body`'],
  [{ kubectl: 'edit cm/counter', body: COUNTER }, 'with `set`'],
  [{ kubectl: 'get pods | grep a' }, 'no shell here to carry out `|`'],
  [{ kubectl: 'get pod "$NAME"' }, 'no shell here to carry out `$NAME`'],
  [{ kubectl: "get pod 'a" }, 'never closed'],
])('%j is refused by name', (step, message) => expect(() => scenarioOf({ alice: [step] })).toThrow(message));
