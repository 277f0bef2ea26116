import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { explore, locate, parseScenario, runScenario } from '../../src/scenario/index.ts';
import { ScenarioError } from '../../src/text/error.ts';
import { LIMITS } from '../../src/text/limits.ts';
import { bodyOf, counter, COUNTER, parse, traceOf } from './support.ts';

function errorOf(text) {
  try {
    parse(text);
  } catch (error) {
    expect(error).toBeInstanceOf(ScenarioError);
    return error;
  }
  throw new Error('It was accepted.');
}

const steps = (...lines) => `clients:\n  alice:\n${lines.map((line) => `    ${line}\n`).join('')}`;

describe('a mistake names its line and its cause', () => {
  test.each([
    ['', 1, 'This is empty'],
    ['apiVersion: v1\nkind: ConfigMap', 1, 'only Kubernetes objects'],
    ['- get: pods', 1, 'A scenario must be a map'],
    ['title: a\nversion: 2', 2, 'reads version 1 of the format, not 2'],
    ['version: 1\nclient: {}', 2, 'Did you mean `clients`?'],
    ['title: a\ntitle: b', 2, '`title` appears twice'],
    ['title: a\nclients: [\n', 3, 'not valid YAML'],
    ['title: *nothing', 1, 'No anchor &nothing'],
    ['clients: {}\n---\nclients: {}', 3, 'holds one scenario'],
    ['server:\n  concurrency: lockd', 2, 'one of locked, unlocked, optimistic'],
    [
      'given:\n  - { apiVersion: v1, kind: Secret, metadata: { name: a } }\n  - { apiVersion: v1, kind: Secret, metadata: { name: A } }',
      3,
      'metadata.name: Invalid value',
    ],
    [
      'given:\n  - apiVersion: v1\n    kind: ConfigMap\n    metadata:\n      name: a\n      labels: { a: -b }',
      6,
      'metadata.labels: Invalid value',
    ],
    ['version: 1\n---\napiVersion: v1\nkind: Gadget', 3, 'no kind "Gadget"'],
    ['clients:\n  "a:b": []', 2, 'no colon'],
    ['clients:\n  a: { copies: 2 }\n  a-1: []', 3, '`a-1` is taken'],
    ['clients:\n  a:\n    get: pods', 3, 'whose steps each start with `-`'],
    [steps('- gte: pods'), 3, 'Did you mean `get`?'],
    [steps('- get: pods', '  put: pods/a'), 4, 'cannot both `get` and `put`'],
    [steps('- list: pods', '- get: confgmap/a'), 4, 'Did you mean `configmap`?'],
    [steps('- { put: configmaps, body: {} }'), 3, 'needs one object'],
    [steps('- put: cm/a'), 3, 'nothing to send'],
    [steps('- get: cm/a', '  body: {}'), 4, '`body` is not a key of a `get` step'],
    [steps('- put: cm/a', '  from: cm'), 4, 'No step of this client has `as: cm`'],
    [steps('- patch: cm/a', '  set:', '    a..b: 1'), 5, 'not a field path'],
    [steps('- patch: cm/a', '  body:', '    data:', '      a: "@{{ 1 + }}"'), 6, '`1 +`'],
    [steps('- patch: cm/a', '  body: { a: "@{{ 1" }'), 4, 'never closed'],
    [steps('- patch: cm/a', '  body: { a: @{{ now }} }'), 4, 'quotes around'],
    [steps('- { get: cm/a, as: found }', '- { if: fund.data.a == 1, list: pods }'), 4, 'Did you mean `found`?'],
    [steps('- { if: "exists(\'cm/a\')", list: pods }'), 3, 'exists() is for checks'],
    [steps('- { if: nonsense(1), list: pods }'), 3, 'nonsense'],
    [steps('- wait: soon'), 3, 'a duration'],
    [steps('- requeue: 1s'), 3, 'Only a client with `reconcile`'],
    [steps('- retry: { attempts: 3 }'), 3, 'needs `steps`'],
    [steps('- get: //example.com/api'), 3, 'not a path of the Kubernetes API'],
    [steps('- get: /api/%2e%2e/secret'), 3, 'not a path of the Kubernetes API'],
    [steps('- get: cm/..'), 3, 'not a target'],
    ['checks:\n  - name: a', 2, 'either `finally` or `always`'],
    ['checks:\n  - name: a\n    finally: exists("confgmap/a")', 3, 'Did you mean `configmap`?'],
    ['faults:\n  - { kind: stop, clients: bob }', 2, 'no client `bob`'],
  ])('%j', (text, line, reason) => {
    const error = errorOf(text);
    expect(error.reason).toContain(reason);
    expect(error.position?.line).toBe(line);
  });
});

describe('files as people have them', () => {
  const clean = counter(2, true);
  const moves = (text) => runScenario(parseScenario(text)).trace.moves;

  test.each([
    ['a byte-order mark', `\uFEFF${clean.trim()}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['comments and empty documents', `# mine\n---\n---${clean}---\n# the end\n`],
    [
      'a manifest in a document of its own',
      `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: counter }\ndata: { count: "0" }\n---${clean.replace(COUNTER, '')}`,
    ],
    ['a List', clean.replace(/ {2}- (\{ apiVersion.*)/, '  { apiVersion: v1, kind: List, items: [$1] }')],
  ])('%s', (_, text) => expect(moves(text)).toEqual(moves(clean)));

  test('JSON, indented with tabs', () => {
    const text = JSON.stringify({ version: 1, clients: { alice: [{ list: 'namespaces' }] } }, undefined, '\t');
    expect(traceOf(text).requests[0].response.status).toBe(200);
  });

  test('an object saved from a cluster is found in its own namespace', () => {
    const trace = traceOf(`
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: prod, uid: 1-2-3, resourceVersion: "98765" } }
clients: { alice: [{ get: cm/a }, { get: cm/a, namespace: default }] }`);
    expect(trace.requests.map(({ label, response }) => [label, response.status])).toEqual([
      ['configmap/a in prod', 200],
      ['configmap/a', 404],
    ]);
  });

  test("kubectl's scalars hold in bodies, and nowhere else", () => {
    const { requests } = traceOf(
      'clients: { y: [{ list: pods, as: n }, { patch: cm/a, body: { mode: 0644, flag: yes, size: "@{{ size(n.items) }}" } }] }',
    );
    expect([requests[1].client, bodyOf(requests[1].request)]).toEqual(['y', { mode: 420, flag: true, size: 0 }]);
  });

  test('clients keep the order that they are written in, whatever their names', () => {
    expect(parse('clients: { b: [], 2: [], __proto__: [], 1: [] }').clients.map(({ name }) => name)).toEqual([
      'b',
      '2',
      '__proto__',
      '1',
    ]);
  });
});

describe('limits', () => {
  const laughs = Array.from({ length: 12 }, (_, i) => `  a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]`).join('\n');
  test.each([
    ['copies', 'clients: { a: { copies: 1000000 } }', 'from 1 to 100'],
    ['clients', 'clients: { a: { copies: 100 }, b: { copies: 100 }, c: [] }', '200 clients'],
    ['steps', `clients: { a: [${'{ return: },'.repeat(LIMITS.steps + 1)}] }`, '5000 steps'],
    ['a billion laughs', `lesson:\n  a0: &a0 [x]\n${laughs}`, 'aliases cannot be expanded'],
    ['an alias inside itself', 'lesson: &a { b: *a }', 'aliases cannot be expanded'],
    ['nesting', `lesson: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /nested|not valid YAML/],
    ['size', `# ${'x'.repeat(LIMITS.sourceLength)}`, 'characters'],
    ['an expression', `checks: [{ finally: "${'1 + '.repeat(2000)}1 > 0" }]`, 'over 4000 characters'],
  ])('%s', (_, text, reason) => expect(errorOf(text).reason).toMatch(reason));
});

test('a path is located at its step, or at the nearest place above it', () => {
  const text = steps('- list: pods', '- get: cm/a');
  expect(locate(text, ['clients', 'alice', 1])).toMatchObject({ line: 4, column: 7 });
  expect(locate(text, ['clients', 'alice', 1, 'body', 'data'])).toMatchObject({ line: 4 });
});

test("the manual's examples do what it says", () => {
  const manual = readFileSync(new URL('../../docs/scenarios.md', import.meta.url), 'utf8');
  const failing = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(
    ([, text]) => explore(parseScenario(text)).checks[0].failing !== '0',
  );
  expect(failing).toEqual([true, false, false]);
});

test('a starting object that only an older server would have taken is kept, and says so', () => {
  const term = {
    topologyKey: 'zone',
    labelSelector: { matchExpressions: [{ key: 'a', operator: 'In', values: ['no good'] }] },
  };
  const pod = (affinity) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'old', uid: '1' },
    spec: { containers: [{ name: 'a', image: 'a' }], affinity },
  });
  const warningsOf = (manifest) => parseScenario(JSON.stringify({ given: [manifest] })).warnings;
  expect(warningsOf(pod())).toEqual([]);
  expect(warningsOf(pod({ podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } }))).toMatchObject([
    { message: expect.stringMatching(/^Today's server would refuse.*no good/) },
  ]);
});
