import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { handle, MAX_BODY_BYTES, warningsOf } from '../../src/apiserver/index.ts';
import { CORE, deployment, DEPLOYMENTS, request, server } from './client.ts';

const api = server();
api.send('POST', DEPLOYMENTS, deployment('web'));
const WEB = `${DEPLOYMENTS}/web`;
const send = (method, path, type, body) =>
  handle(api.cluster, { method, path, headers: { 'content-type': `application/${type}` }, body }).response;
const from = (...pieces) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 6 }, fc.string({ maxLength: 2 })), {
      maxLength: 9,
    })
    .map((parts) => parts.join(''));

/** The server answers, and every refusal is a Status with its own code. */
function answersProperly(inputs, toResponse) {
  const property = fc.property(inputs, (input) => {
    const { status, body } = toResponse(input);
    if (status >= 400 && !body.startsWith('404 page'))
      expect(JSON.parse(body)).toMatchObject({ kind: 'Status', code: status });
    else expect([200, 201, 404]).toContain(status);
  });
  fc.assert(property, { seed: 7, numRuns: 600 });
}

describe('fuzzing', () => {
  const KEYS = [
    'spec',
    'metadata',
    'template',
    'containers',
    'name',
    'labels',
    '$patch',
    '$retainKeys',
    '$setElementOrder/containers',
    '$deleteFromPrimitiveList/finalizers',
    'finalizers',
    'managedFields',
    '__proto__',
    'kind',
  ];
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 6 },
      fc.constantFrom(null, 1, 'web', 'delete', 'replace', true),
      fc.array(tie('tree'), { maxLength: 2 }),
      tie('map'),
      tie('map'),
    ),
    map: fc.dictionary(fc.constantFrom(...KEYS), tie('tree'), { maxKeys: 3 }),
  }));
  const list = (query) => handle(api.cluster, request('GET', `${DEPLOYMENTS}?${new URLSearchParams(query)}`)).response;

  test('label selectors', () =>
    answersProperly(from('a', ' in ', ' notin ', '(', ')', ',', '!', '=', '>', '1', '/'), (labelSelector) =>
      list({ labelSelector }),
    ));
  test('field selectors', () =>
    answersProperly(from('metadata.name', '=', '!=', ',', '\\', 'web'), (fieldSelector) => list({ fieldSelector })));
  test('continue tokens', () =>
    answersProperly(
      fc.oneof(
        fc.string(),
        fc.json().map((text) => Buffer.from(text).toString('base64url')),
      ),
      (token) => list({ continue: token }),
    ));

  test('paths', () => {
    const paths = from(
      '/api',
      '/apis',
      '/v1',
      '/apps',
      '/namespaces',
      '/default',
      '/deployments',
      '/web',
      '/scale',
      '/watch',
      '/__proto__',
      '/constructor',
      '%',
      '?',
      '/',
    );
    const methods = fc.constantFrom('GET', 'PUT', 'POST', 'DELETE', 'PATCH', 'TRACE');
    answersProperly(fc.tuple(methods, fc.constantFrom('', CORE, WEB), paths), ([method, start, path]) =>
      send(method, start + path, 'json', ''),
    );
  });

  test('quantities', () =>
    answersProperly(from('1', '0', '.', '-', '+', 'e', 'E', 'Mi', 'm', '999999999'), (cpu) => {
      const containers = [{ name: 'web', resources: { limits: { cpu } } }];
      return send(
        'PATCH',
        WEB,
        'strategic-merge-patch+json',
        JSON.stringify({ spec: { template: { spec: { containers } } } }),
      );
    }));

  test.each(['merge-patch+json', 'strategic-merge-patch+json'])('%s', (type) =>
    answersProperly(tree, (patch) => send('PATCH', WEB, type, JSON.stringify(patch))),
  );

  test('apply', () =>
    answersProperly(fc.tuple(tree, tree), ([metadata, spec]) =>
      send(
        'PATCH',
        `${WEB}?fieldManager=m&force`,
        'apply-patch+yaml',
        JSON.stringify({ apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec }),
      ),
    ));

  test('JSON patches', () => {
    const pointer = from('/spec', '/template', '/containers', '/metadata', '/0', '/-', '/-1', '/__proto__', '~1');
    const operation = fc.record({
      op: fc.constantFrom('add', 'remove', 'replace', 'move', 'copy', 'test', 7),
      path: pointer,
      from: pointer,
      value: tree,
    });
    answersProperly(fc.array(operation, { maxLength: 2 }), (patch) =>
      send('PATCH', WEB, 'json-patch+json', JSON.stringify(patch)),
    );
  });

  test.each(['json', 'yaml'])('%s text', (type) =>
    answersProperly(
      from('{', '}', '[', ']', '"', ':', ': ', ',', '\n', '- ', '&a ', '*a', '<<', 'kind', '1.0', '\\u', '!!'),
      (body) => send('POST', DEPLOYMENTS, type, body),
    ),
  );
});

describe('limits', () => {
  const bomb = [
    'a0: &a0 [x, x, x, x, x, x, x, x]',
    ...Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(8)}]`),
  ].join('\n');
  const operations = JSON.stringify(
    Array.from({ length: 10_001 }, () => ({ op: 'test', path: '/kind', value: 'Deployment' })),
  );

  test.each([
    ['a body over 3 MiB', 'PUT', 'json', ' '.repeat(MAX_BODY_BYTES + 1), 413, 'limit is 3145728'],
    ['10,001 patch operations', 'PATCH', 'json-patch+json', operations, 413, 'is 10000, got 10001'],
    ['deep JSON', 'PUT', 'json', '['.repeat(100_000), 400, 'exceeded max depth'],
    ['deep YAML', 'PUT', 'yaml', '['.repeat(600) + ']'.repeat(600), 400, 'exceeded max depth'],
    ['a YAML alias bomb', 'PUT', 'yaml', bomb, 400, 'alias'],
  ])('%s is refused', (_, method, type, body, status, message) => {
    expect(send(method, WEB, type, body)).toMatchObject({ status, body: expect.stringContaining(message) });
  });
});

test('a warning about a field with any characters is a valid header, and reads back', () => {
  const response = send('PATCH', WEB, 'merge-patch+json', JSON.stringify({ '名"\r\nx: y': 1 }));
  expect(new Headers(response.headers).get('warning')).toBe(response.headers.warning);
  expect(warningsOf(response)).toEqual(['unknown field "名\\"\\r\\nx: y"']);
});

test('a refusal that names a delay has it as a header too', () => {
  const api = server();
  const create = (metadata) => handle(api.cluster, request('POST', `${CORE}/configmaps`, { metadata })).response;
  api.send('POST', `${CORE}/configmaps`, { metadata: { name: 'a' } });
  expect(create({ name: 'a', generateName: 'a-' })).toMatchObject({ status: 409, headers: { 'retry-after': '1' } });
  expect(create({ name: 'a' }).headers).not.toHaveProperty('retry-after');
});
