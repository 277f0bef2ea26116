// What recordings cannot show: rules about the whole catalog, and state that a shared real server must not be given.
import { expect, test } from 'vitest';
import { bootstrap, handle, listResources } from '../../src/apiserver/index.ts';
import * as strategies from '../../src/apiserver/kinds/index.ts';

function creator(cluster = bootstrap()) {
  return (path, object) => {
    const headers = { 'content-type': 'application/json' };
    const result = handle(cluster, { method: 'POST', path, headers, body: JSON.stringify(object) });
    cluster = result.cluster;
    return JSON.parse(result.response.body);
  };
}

test('every stored built-in kind has a strategy of its own', () => {
  const defined = new Set(Object.values(strategies).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
  const stored = listResources(bootstrap())
    .filter(({ info }) => info.verbs.includes('update'))
    .map(({ apiVersion, info }) => `${apiVersion} ${info.kind}`);
  expect(stored.length).toBeGreaterThan(50);
  expect(stored.filter((kind) => !defined.has(kind))).toEqual([]);
});

test("a new object's metadata is in the real server's order", () => {
  const sent = { metadata: { labels: { app: 'web' }, generateName: 'web-' } };
  const { metadata } = creator()('/api/v1/namespaces/default/configmaps', sent);
  expect(Object.keys(metadata).join(' ')).toBe(
    'name generateName namespace uid resourceVersion creationTimestamp labels managedFields',
  );
});

test('node ports are handed out once each until the range is full', () => {
  const create = creator();
  const service = (name, count) =>
    create('/api/v1/namespaces/default/services', {
      metadata: { name },
      spec: { type: 'NodePort', ports: Array.from({ length: count }, (_, at) => ({ name: `p${at}`, port: at + 1 })) },
    });
  const services = Array.from({ length: 16 }, (_, index) => service(`s${index}`, 173));
  const ports = services.flatMap(({ spec }) => spec.ports.map(({ nodePort }) => nodePort));
  expect(ports.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 2768 }, (_, index) => 30000 + index));
  expect(new Set(services.map(({ spec }) => spec.clusterIP)).size).toBe(16);
  expect(service('late', 1)).toMatchObject({ code: 500, message: expect.stringContaining('range is full') });
});

test('a claim that names no class gets the newest default StorageClass', () => {
  const create = creator();
  const annotations = { 'storageclass.kubernetes.io/is-default-class': 'true' };
  for (const name of ['a', 'b']) {
    create('/apis/storage.k8s.io/v1/storageclasses', { metadata: { name, annotations }, provisioner: 'p' });
  }
  const classOf = (name, storageClassName?: string) =>
    create('/api/v1/namespaces/default/persistentvolumeclaims', {
      metadata: { name },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, storageClassName },
    }).spec.storageClassName;
  expect([classOf('unset'), classOf('empty', ''), classOf('named', 'a')]).toEqual(['b', '', 'a']);
});

test('an Ingress that names no class gets the default IngressClass', () => {
  const create = creator();
  create('/apis/networking.k8s.io/v1/ingressclasses', {
    metadata: { name: 'edge', annotations: { 'ingressclass.kubernetes.io/is-default-class': 'true' } },
    spec: { controller: 'example.com/edge' },
  });
  const ingress = { metadata: { name: 'a' }, spec: { rules: [{ host: 'example.com' }] } };
  expect(create('/apis/networking.k8s.io/v1/namespaces/default/ingresses', ingress).spec.ingressClassName).toBe('edge');
});

test('only one PriorityClass may be the default', () => {
  const create = creator();
  const add = (name) =>
    create('/apis/scheduling.k8s.io/v1/priorityclasses', { metadata: { name }, value: 1, globalDefault: true });
  expect(add('a').globalDefault).toBe(true);
  expect(add('b')).toMatchObject({ code: 403, message: expect.stringContaining('a is already marked as default') });
});
