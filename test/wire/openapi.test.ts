import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseYamlDocuments } from '../../src/apiserver/index.ts';
import { testCluster } from '../support/hosts.ts';

const definition = parseYamlDocuments(readFileSync(new URL('fixtures/objects.yaml', import.meta.url), 'utf8')).at(-1);
const get = async (path) => (await testCluster({ seed: definition }).fetch(path)).json();

test('every listed document resolves all of its references', async () => {
  const { paths } = await get('/openapi/v3?timeout=32s');
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(['api/v1', 'apis/apps/v1', 'apis/wire.example.com/v1']));
  for (const { serverRelativeURL } of Object.values(paths)) {
    const document = await get(serverRelativeURL);
    const names = [...JSON.stringify(document).matchAll(/"#\/components\/schemas\/([^"]+)"/g)].map(([, name]) => name);
    expect(names.length).toBeGreaterThan(0);
    expect(names.filter((name) => !document.components.schemas[name])).toEqual([]);
  }
});

test('it has the merge keys, patch types and options that kubectl apply looks for', async () => {
  const { paths, components } = await get('/openapi/v3/apis/apps/v1');
  const { patch } = paths['/apis/apps/v1/namespaces/{namespace}/deployments/{name}'];
  const kind = { group: 'apps', version: 'v1', kind: 'Deployment' };
  expect(patch['x-kubernetes-group-version-kind']).toEqual(kind);
  expect(patch.parameters).toContainEqual(expect.objectContaining({ name: 'fieldValidation', in: 'query' }));
  expect(Object.keys(patch.requestBody.content)).toContain('application/strategic-merge-patch+json');
  expect(components.schemas['io.k8s.api.apps.v1.Deployment']['x-kubernetes-group-version-kind']).toEqual([kind]);
  expect(components.schemas['io.k8s.api.core.v1.Container'].properties.ports).toMatchObject({
    items: { allOf: [{ $ref: '#/components/schemas/io.k8s.api.core.v1.ContainerPort' }] },
    'x-kubernetes-list-map-keys': ['containerPort', 'protocol'],
    'x-kubernetes-patch-merge-key': 'containerPort',
    'x-kubernetes-patch-strategy': 'merge',
  });
});

test('a custom kind has its own schema, and no strategic patch', async () => {
  const { paths, components } = await get('/openapi/v3/apis/wire.example.com/v1');
  const { patch } = paths['/apis/wire.example.com/v1/namespaces/{namespace}/wires/{name}'];
  expect(Object.keys(patch.requestBody.content)).not.toContain('application/strategic-merge-patch+json');
  expect(Object.keys(components.schemas['com.example.wire.v1.Wire'].properties)).toEqual(
    expect.arrayContaining(['list', 'metadata']),
  );
  expect(await get('/openapi/v3/apis/wire.example.com/v2')).toMatchObject({ code: 404 });
});

test('version 2 is JSON with every kind, unless protobuf is asked for', async () => {
  const cluster = testCluster({ seed: definition });
  const ask = (accept) => cluster.fetch('/openapi/v2', { headers: { accept } });
  const document = await (await ask('application/json')).json();
  const { definitions } = document;
  expect(definitions['io.k8s.api.apps.v1.Deployment']).toMatchObject({
    properties: { spec: { $ref: '#/definitions/io.k8s.api.apps.v1.DeploymentSpec' } },
    'x-kubernetes-group-version-kind': [{ group: 'apps', version: 'v1', kind: 'Deployment' }],
  });
  expect(Object.keys(definitions).some((name) => name.startsWith('com.example.wire.'))).toBe(true);
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]+)"/g)].map(([, to]) => to);
  expect(references.filter((to) => !definitions[to.replace('#/definitions/', '')])).toEqual([]);
  const binary = await ask('application/com.github.proto-openapi.spec.v2@v1.0+protobuf');
  expect(binary.headers.get('content-type')).toContain('protobuf');
});
