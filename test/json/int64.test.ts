import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { transform } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bootstrap, handle, parseYamlDocuments, pollWatch, seedObjects } from '../../src/apiserver/index.ts';
import { structNamed } from '../../src/apiserver/schema/built-in.ts';
import { Message, structOf } from '../../src/apiserver/wire/protobuf-message.ts';
import { createCluster } from '../../src/hosts/index.ts';
import { equal } from '../../src/json/json.ts';
import { exactInteger, printJson, readJson } from '../../src/json/text.ts';
import { playwrightTest } from '../../src/scenario/export/playwright.ts';
import { scriptOf } from '../../src/scenario/export/script.ts';
import { parseScenario } from '../../src/scenario/index.ts';
import { results, traceOf } from '../scenario/support.ts';

const [STAMP, LARGEST] = ['1700000000123456789', '9223372036854775807'];
const CLOCKS = '/apis/example.com/v1/namespaces/default/clocks';
const DEFINITION = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clocks.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: clocks, kind: Clock }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            at: { type: integer, x-kubernetes-validations: [{ rule: self % 2 == 1 }] }
            ids: { type: array, items: { type: integer }, x-kubernetes-list-type: set }
`;
const CLOCK = `{ apiVersion: example.com/v1, kind: Clock, metadata: { name: a }, at: ${STAMP} }`;
const start = seedObjects(bootstrap(), parseYamlDocuments(`${DEFINITION}---\n${CLOCK}`));
const send = (method, path, type?, body?, accept = 'application/json') =>
  handle(start, { method, path, headers: { 'content-type': `application/${type}`, accept }, body });

test('JSON text keeps any int64, whatever surrounds it', () => {
  const integers = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(exactInteger);
  const texts = fc.oneof(fc.string(), fc.constantFrom('#int1', `:${STAMP}`, '__proto__', '"\\'));
  const values = fc.array(fc.oneof(integers, texts, fc.dictionary(texts, integers, { noNullPrototype: true })));
  fc.assert(
    fc.property(values, (value) => equal(readJson(printJson(value)), value)),
    { seed: 1, numRuns: 300 },
  );
});

describe('the server answers with the same digits', () => {
  test.each([
    ['a seed', 'GET', undefined, undefined, STAMP],
    ['a merge patch', 'PATCH', 'merge-patch+json', `{"at":${LARGEST}}`, LARGEST],
    ['a JSON patch', 'PATCH', 'json-patch+json', `[{"op":"copy","from":"/at","path":"/at"}]`, STAMP],
    [
      'an apply',
      'PATCH',
      'apply-patch+yaml',
      CLOCK.replace('at:', `ids: [-${LARGEST}, ${STAMP}], at:`),
      `v:-${LARGEST}`,
    ],
  ])('for %s', (_, method, type, body, digits) => {
    const { response } = send(method, `${CLOCKS}/a${body ? '?fieldManager=me' : ''}`, type, body);
    expect([response.status, response.body]).toEqual([200, expect.stringContaining(digits)]);
  });

  test('in YAML, and for a built-in kind', () => {
    const body = `{ metadata: { name: r }, data: { id: ${STAMP} }, revision: ${LARGEST} }`;
    const path = '/apis/apps/v1/namespaces/default/controllerrevisions';
    const { response } = send('POST', path, 'yaml', body, 'application/yaml');
    expect(parseYamlDocuments(response.body)).toMatchObject([
      { data: { id: BigInt(STAMP) }, revision: BigInt(LARGEST) },
    ]);
  });

  test('in a watch, where a change of the last digits is an event', () => {
    const { watch } = send('GET', `${CLOCKS}?watch=1&resourceVersion=${start.revision}`).response;
    const { cluster } = send('PATCH', `${CLOCKS}/a`, 'merge-patch+json', '{"at":1700000000123456791}');
    expect(pollWatch(cluster, watch!).events).toMatchObject([{ object: { at: 1700000000123456791n } }]);
  });
});

test.each([
  ['merge-patch+json', '{"at":1700000000123456788}', 'failed rule: self % 2 == 1'],
  ['merge-patch+json', '{"at":9223372036854775809}', 'at in body must be of type integer'],
  ['json-patch+json', '[{"op":"test","path":"/at","value":1700000000123456788}]', 'rejected our request'],
])('%s %s is refused', (type, body, reason) => {
  expect(send('PATCH', `${CLOCKS}/a`, type, body).response.body).toContain(reason);
});

test('protobuf keeps the digits too', () => {
  const bytes = new BinaryWriter().tag(3, WireType.Varint).int64(LARGEST).finish();
  expect(structOf(structNamed('apps.v1.ControllerRevision'), new Message(bytes))).toEqual({
    revision: BigInt(LARGEST),
  });
});

test('a scenario counts past 2^53', () => {
  const trace = traceOf(`
given: [{ apiVersion: v1, kind: Pod, metadata: { name: p }, spec: { containers: [{ name: c, image: i }] } }]
clients:
  alice:
    - create: controllerrevisions
      body: { apiVersion: apps/v1, kind: ControllerRevision, metadata: { name: r }, data: {}, revision: ${STAMP} }
      as: r
    - { patch: controllerrevisions/r, body: { revision: "@{{ r.revision + 1 }}" } }
    - { delete: pod/p, query: { gracePeriodSeconds: ${LARGEST} } }
checks: [{ finally: "object('controllerrevisions/r').revision == 1700000000123456790" }]`);
  expect([trace.notices, results(trace)]).toEqual([[], ['holds']]);
});

test('the package takes and gives a bigint, and refuses a number that may have been rounded', async () => {
  const cluster = createCluster({ seed: DEFINITION });
  const clock = { apiVersion: 'example.com/v1', kind: 'Clock', metadata: { name: 'a' } };
  expect(await cluster.create({ ...clock, at: BigInt(STAMP) })).toMatchObject({ at: BigInt(STAMP) });
  await expect(cluster.create({ ...clock, ids: [1, Number(STAMP)] })).rejects.toThrow(/^ids\[1\] is .* a bigint/);
});

test('an exported Playwright test sends the same digits', async () => {
  const steps = `[{ get: clocks/a, as: a }, { put: clocks/a, from: a, set: { ids: [${LARGEST}] } }]`;
  const scenario = parseScenario(`clients: { alice: ${steps} }\n---${DEFINITION}---\n${CLOCK}`);
  const source = playwrightTest(scriptOf(scenario, undefined)).replace(/^import .*$/m, '');
  const { code } = await transform(source, { loader: 'ts' });
  const cluster = createCluster();
  // oxlint-disable-next-line no-new-func, typescript/no-implied-eval -- It runs what was exported.
  await new Function('test', 'expect', `return ${code.slice(code.indexOf('test('))}`)(
    (_, body) => body({ cluster }),
    expect,
  );
  expect(await cluster.get('clocks/a')).toMatchObject({ at: BigInt(STAMP), ids: [BigInt(LARGEST)] });
});
