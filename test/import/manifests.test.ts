import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { bootstrap } from '../../src/apiserver/index.ts';
import { importManifests, readManifests } from '../../src/scenario/import/index.ts';

const map = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { text: 'a\nb\n' } });
const [a, b] = [map('a'), map('b')];
const bare = ({ metadata, data }) => ({ metadata, data });
const objectsIn = (text) => readManifests(text).map(({ object }) => object);

test.each([
  ['several documents, some empty', `---\n# nothing\n---\n${stringify(a)}---\n${stringify(b)}---\n`],
  ['a byte-order mark and CRLF', `\uFEFF${stringify(a)}---\n${stringify(b)}`.replaceAll('\n', '\r\n')],
  ['a List', stringify({ apiVersion: 'v1', items: [a, b], kind: 'List' })],
  [
    'a typed list in JSON with tabs',
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMapList', items: [a, b].map(bare) }, null, '\t'),
  ],
  ['a JSON array', JSON.stringify([a, b])],
])('%s', (_, text) => expect(objectsIn(text)).toEqual([a, b]));

test.each([
  ['# nothing', 'no object'],
  ['hello', 'not a Kubernetes object'],
  [`${stringify(a)}---\nkind: Pod\napiVersion: v1`, 'Line 10, column 1: This object needs a `metadata.name`'],
  ['kind: [Pod', 'not valid YAML: line 1'],
  ['kind: Pod\nkind: Pod', 'Line 2, column 1: This key appears twice'],
  ['kind: &a [*a]', 'not valid YAML'],
])('%j is refused', (text, reason) => expect(() => readManifests(text)).toThrow(reason));

test('a saved object becomes a step without what its cluster added', () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{}' };
  const saved = {
    ...a,
    metadata: { name: 'a', uid: 'u', resourceVersion: '9', managedFields: [], annotations },
    status: {},
  };
  const { steps, notes } = importManifests([saved], 'apply', bootstrap());
  expect(steps).toEqual([{ apply: 'configmap/a', body: a }]);
  expect(notes).toHaveLength(1);
});

test('an object without a name can only be created, and one of an unknown kind not at all', () => {
  const unnamed = { ...a, metadata: { generateName: 'a-' } };
  expect(importManifests([unnamed], 'put', bootstrap()).steps).toEqual([{ create: 'configmaps', body: unnamed }]);
  expect(() => importManifests([{ ...a, kind: 'Widget' }], 'apply', bootstrap())).toThrow('no kind Widget');
});
