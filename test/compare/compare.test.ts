import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assumedDefinition, comparePatchTypes } from '../../src/scenario/compare/index.ts';
import { OBJECT_TEMPLATES } from '../../src/ui/composer/object-templates.ts';

const deployment = (containers, metadata = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', ...metadata },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: { metadata: { labels: { app: 'web' } }, spec: { containers } },
  },
});
const [web, logs] = [
  { name: 'web', image: 'nginx:1' },
  { name: 'logs', image: 'logs:1' },
];
const object = deployment([web, logs]);
const change = { spec: { template: { spec: { containers: [{ name: 'web', image: 'nginx:2' }] } } } };
const images = ({ result, status }) => result?.spec.template.spec.containers.map(({ image }) => image) ?? status;

test('one body: a list is replaced or merged, and a partial PUT is invalid', () => {
  const outcomes = comparePatchTypes({ object, mode: 'body', change, applier: 'forced' });
  expect(outcomes.map(images)).toEqual([
    422,
    ['nginx:2', 'logs:1'],
    ['nginx:2'],
    ['nginx:2', 'logs:1'],
    ['nginx:2', 'logs:1'],
  ]);
  expect(outcomes.map(({ sameAs }) => sameAs)).toEqual([undefined, undefined, undefined, 'JSON patch', 'JSON patch']);
  expect(outcomes[3].changes).toMatchObject([
    { label: 'spec.template.spec.containers[name=web].image', before: 'nginx:1', after: 'nginx:2' },
  ]);
});

test("an apply conflicts with another manager's field, and removes only its own", () => {
  const applied = (question) => comparePatchTypes({ object, ...question })[4];
  expect(applied({ mode: 'body', change, applier: 'other' }).refusal.reason).toBe('Conflict');
  expect(images(applied({ mode: 'edit', change: deployment([web]), applier: 'other' }))).toEqual(['nginx:1', 'logs:1']);
  expect(images(applied({ mode: 'edit', change: deployment([web]), applier: 'owner' }))).toEqual(['nginx:1']);
});

test('one edit: each patch says no more than it must', () => {
  const bodies = comparePatchTypes({ object, mode: 'edit', change: deployment([logs]), applier: 'owner' }).map(
    ({ body }) => body,
  );
  expect(bodies[1]).toEqual([{ op: 'remove', path: '/spec/template/spec/containers/0' }]);
  expect(bodies[2]).toEqual({ spec: { template: { spec: { containers: [logs] } } } });
  expect(bodies[3]).toEqual({ spec: { template: { spec: { containers: [{ name: 'web', $patch: 'delete' }] } } } });
});

test('any edit, sent five ways, leaves the same object', () => {
  const some = (...names) => fc.shuffledSubarray(names, { minLength: 1 });
  const container = (name) =>
    fc
      .record({
        image: fc.constantFrom('a', 'b'),
        args: some('x', 'y'),
        env: some('A', 'B', 'C').map((names) => names.map((each) => ({ name: each, value: '1' }))),
      })
      .map((rest) => ({ name, ...rest }));
  const metadata = fc.record({
    finalizers: some('a.io/a', 'a.io/b', 'a.io/c'),
    labels: some('a.io/b', 'c').map((keys) => Object.fromEntries(keys.map((key) => [key, 'v']))),
  });
  const objects = fc
    .tuple(
      some('a', 'b', 'c').chain((names) => fc.tuple(...names.map(container))),
      metadata,
    )
    .map((parts) => deployment(...parts));
  fc.assert(
    fc.property(objects, objects, (before, after) => {
      const [put, ...others] = comparePatchTypes({ object: before, mode: 'edit', change: after, applier: 'owner' });
      expect(put.status).toBe(200);
      for (const { result } of others) expect(result).toEqual(put.result);
    }),
    { seed: 11, numRuns: 40 },
  );
});

test('a custom resource takes no strategic patch, and no PUT without a version', () => {
  const [definition, widget] = OBJECT_TEMPLATES.at(-1).objects;
  const statuses = (mode, body) =>
    comparePatchTypes({ object: widget, others: [definition], mode, change: body, applier: 'forced' }).map(
      ({ status }) => status,
    );
  expect(statuses('body', { spec: { replicas: 2 } })).toEqual([422, 200, 200, 415, 200]);
  expect(statuses('edit', { ...widget, spec: { replicas: 2 } })).toEqual([200, 200, 200, 415, 200]);
});

test('an object that the server will not hold is an error that says why', () => {
  const compare = (start) => () => comparePatchTypes({ object: start, mode: 'body', change, applier: 'owner' });
  expect(compare(deployment([]))).toThrow('spec.template.spec.containers: Required value');
  expect(compare({ kind: 'Nothing' })).toThrow('metadata.name');
});

test("one body's JSON patch removes only what the body sets to null", () => {
  const body = { ...change, metadata: { labels: { old: null } } };
  const labelled = deployment([{ ...web, args: ['-v'] }, logs], { labels: { old: 'x', kept: 'y' } });
  expect(comparePatchTypes({ object: labelled, mode: 'body', change: body, applier: 'forced' })[1].body).toEqual([
    { op: 'remove', path: '/metadata/labels/old' },
    { op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'nginx:2' },
  ]);
});

test('a custom resource without its definition gets one that admits anything', () => {
  const gear = { apiVersion: 'example.com/v1', kind: 'Gear', metadata: { name: 'a' }, spec: { teeth: 1 } };
  const others = [assumedDefinition(gear, [])];
  const results = comparePatchTypes({
    object: gear,
    mode: 'body',
    change: { spec: { teeth: 2 } },
    applier: 'forced',
    others,
  });
  expect(results.slice(1).map(({ status }) => status)).toEqual([200, 200, 415, 200]);
  expect([assumedDefinition(gear, others), assumedDefinition(object, [])]).toEqual([undefined, undefined]);
});
