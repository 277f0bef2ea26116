import { expect, test } from 'vitest';
import { bootstrap, getObject, parseYamlDocuments, seedObjects, unknownFieldsIn } from '../../src/apiserver/index.ts';
import { deployment } from './client.ts';

const CLEAN = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  text: |\n    one\n    two\n';
const asJson = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: { text: 'one\ntwo\n' } };
const seeded = (text) => seedObjects(bootstrap(), parseYamlDocuments(text));
const find = (cluster, group, resource, namespace, name) => getObject(cluster, { group, resource, namespace, name });

test.each(
  Object.entries({
    'a byte-order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'comments and empty documents': `# mine\n---\n---\n${CLEAN}---\n# nothing\n`,
    JSON: JSON.stringify(asJson, null, '\t'),
    'a List': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [asJson] }),
    'a ConfigMapList': JSON.stringify({
      apiVersion: 'v1',
      kind: 'ConfigMapList',
      items: [{ metadata: asJson.metadata, data: asJson.data }],
    }),
    'a resourceVersion and a creation time': CLEAN.replace(
      'name: a',
      'name: a\n  resourceVersion: "912"\n  creationTimestamp: null',
    ),
  }),
)('a manifest with %s gives the same cluster as a clean one', (_, text) => expect(seeded(text)).toEqual(seeded(CLEAN)));

test('an object saved from a cluster keeps its uid, generation and status, and gets its namespace', () => {
  const uid = '0f0f0f0f-0000-4000-8000-000000000000';
  const metadata = { name: 'web', namespace: 'shop', uid, resourceVersion: '77', generation: 4 };
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata,
    spec: { clusterIP: '172.20.3.4', ports: [{ port: 80 }] },
  };
  const cluster = seedObjects(bootstrap(), [
    { ...deployment('web'), metadata, status: { replicas: 2, observedGeneration: 4 } },
    service,
  ]);
  expect(find(cluster, 'apps', 'deployments', 'shop', 'web')).toMatchObject({
    metadata: { uid, generation: 4 },
    status: { replicas: 2 },
  });
  expect(find(cluster, '', 'services', 'shop', 'web').spec.clusterIP).toMatch(/^10\.0\./);
});

test.each([
  [{ metadata: { name: 'a' } }, 'needs a kind'],
  [{ apiVersion: 'v1', kind: 'Nope' }, 'no kind "Nope"'],
  [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'A' } }, 'metadata.name: Invalid value: "A"'],
  [asJson, 'configmaps "a" already exists'],
])('a manifest that is refused is named by its index: %j', (manifest, message) => {
  const refusal = expect.objectContaining({ index: 1, message: expect.stringContaining(message) });
  expect(() => seedObjects(bootstrap(), [asJson, manifest])).toThrow(refusal);
});

test('a creation time is kept', () => {
  const metadata = { name: 'a', creationTimestamp: '2020-02-03T04:05:06Z' };
  const cluster = seedObjects(bootstrap(), [{ ...asJson, metadata }]);
  expect(find(cluster, '', 'configmaps', 'default', 'a').metadata).toMatchObject(metadata);
});

test('unknown fields are named, in the items of a List too', () => {
  const web = deployment('web');
  const saved = { ...asJson, metadata: { name: 'a', uid: 'saved', newer: 1 } };
  const manifests = [saved, { kind: 'List', items: [{ ...web, spec: { ...web.spec, replica: 3 } }] }];
  expect(unknownFieldsIn(seedObjects(bootstrap(), manifests), manifests)).toEqual([
    {
      index: 0,
      field: 'metadata.newer',
      message: 'ConfigMap "a" has an unknown field "metadata.newer"',
      wasStored: true,
    },
    {
      index: 1,
      field: 'spec.replica',
      message: 'Deployment "web" has an unknown field "spec.replica"',
      wasStored: false,
    },
  ]);
});
