import { expect, test } from 'vitest';
import { diff, labelOfServerPath, leafChanges, leavesOf } from '../../src/json/diff.ts';

const labels = (changes) => changes.map(({ label }) => label);
const [web, proxy] = [
  { name: 'web', image: 'web:1' },
  { name: 'proxy', image: 'proxy:1' },
];

test('an item is known by its key, so one that is put first does not change the others', () => {
  expect(diff({ containers: [web] }, { containers: [proxy, { ...web, image: 'web:2' }] })).toEqual([
    { label: 'containers[name=web].image', path: ['containers', 1, 'image'], before: 'web:1', after: 'web:2' },
    { label: 'containers[name=proxy]', path: ['containers', 0], after: proxy },
  ]);
});

test('items that change places are a change of their list', () => {
  expect(labels(diff({ all: [web, proxy] }, { all: [proxy, web] }).flatMap(leafChanges))).toEqual(['all']);
});

test('a change and a leaf spell a path alike', () => {
  const after = { labels: { 'a.io/b': 'c' }, finalizers: ['a.io/b'], containers: [web] };
  const changes = diff({ finalizers: [] }, after);
  expect(labels(changes)).toEqual(['finalizers', 'labels', 'containers']);
  expect(labels(changes.flatMap(leafChanges)).sort()).toEqual([...leavesOf(after).keys()].sort());
  expect([...leavesOf(after).keys()].slice(0, 2)).toEqual(['labels["a.io/b"]', 'finalizers["a.io/b"]']);
});

test("the server's paths get the same spelling", () => {
  const paths = [
    'spec.containers[name="web"].image',
    'metadata.labels.a.io/b',
    'data.count',
    'metadata.finalizers[="a.io/b"]',
  ];
  const object = {
    spec: { containers: [web] },
    metadata: { labels: { 'a.io/b': '' }, finalizers: ['a.io/b'] },
    data: { count: '' },
  };
  expect([...leavesOf(object).keys()]).toEqual(expect.arrayContaining(paths.map(labelOfServerPath)));
});
