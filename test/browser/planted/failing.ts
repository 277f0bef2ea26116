// These are meant to fail. fixture.spec.ts runs them and reads the report.
import { expect, test } from 'kuberace/playwright';
import { askWorker, startBackend } from '../backend.ts';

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

for (const kind of ['dedicated', 'shared']) {
  test(`opens a WebSocket in a ${kind} worker`, async ({ page }) => {
    const backend = await startBackend();
    await page.goto(backend.url);
    await askWorker(page, kind, 'first');
    await askWorker(page, kind, 'socket');
    await askWorker(page, kind, 'last');
    await expect.poll(() => backend.reached).toHaveLength(1);
    backend.stop();
  });
}
