// These are meant to fail. fixture.spec.ts runs them and reads the report.
import { expect, test } from 'kuberace/playwright';

test('fails after a write', async ({ cluster }) => {
  await cluster.as('bob').create({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'evidence' } });
  expect(await cluster.list('configmaps')).toEqual([]);
});

test('leaks a hold', ({ cluster }) => {
  cluster.hold({ verb: 'update' });
});

test('passes', async ({ cluster }) => {
  expect(await cluster.list('configmaps')).toEqual([]);
});
