import { expect, test } from 'vitest';
import { server } from './client.ts';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const DEFINITION = `${DEFINITIONS}/kites.example.com`;
const kites = (version) => `/apis/example.com/${version}/namespaces/default/kites`;
const versions = (storage, ...others) =>
  [storage, ...others].map((name) => ({
    name,
    served: true,
    storage: name === storage,
    schema: { openAPIV3Schema: { type: 'object' } },
  }));

test('an object left in a version that its definition has dropped is out of reach until that is put back', () => {
  const api = server();
  const spec = {
    group: 'example.com',
    scope: 'Namespaced',
    names: { plural: 'kites', kind: 'Kite' },
    versions: versions('v1'),
  };
  api.send('POST', DEFINITIONS, { metadata: { name: 'kites.example.com' }, spec });
  api.send('POST', kites('v1'), { apiVersion: 'example.com/v1', kind: 'Kite', metadata: { name: 'a' } });
  api.send('PATCH', DEFINITION, { spec: { versions: versions('v2', 'v1') } });
  api.send('PATCH', `${DEFINITION}/status`, { status: { storedVersions: ['v2'] } });
  api.send('PATCH', DEFINITION, { spec: { versions: versions('v2') } });

  const path = `${kites('v2')}/a`;
  const answers = [
    api.send('GET', path),
    api.send('GET', kites('v2')),
    api.send('PATCH', path, {}),
    api.send('DELETE', path),
  ];
  const message = 'request to convert CR from an invalid group/version: example.com/v1';
  expect(answers).toMatchObject(answers.map(() => ({ status: 500, body: { message } })));

  api.send('PATCH', DEFINITION, { spec: { versions: versions('v2', 'v1') } });
  expect(api.send('GET', path).status).toBe(200);
});
