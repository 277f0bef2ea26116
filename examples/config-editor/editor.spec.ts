import { expect, test } from 'kuberace/playwright';

test.use({ apiPrefix: '/k8s' });

test.beforeEach(({ cluster }) => {
  cluster.seed({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'theme' }, data: { colour: 'red' } });
});

test('saves an edit', async ({ page, cluster }) => {
  await page.goto('/');
  await page.getByLabel('theme').fill('green');
  await page.getByRole('button', { name: 'Save' }).click();

  await expect.poll(async () => (await cluster.get('cm/theme')).data.colour).toBe('green');
});

for (const [transport, url] of Object.entries({ 'streaming HTTP': '/', WebSocket: '/?websocket' })) {
  test(`follows another user's changes over ${transport}, across a dropped watch`, async ({ page, cluster }) => {
    await page.goto(url);
    await expect(page.getByRole('status')).toHaveText('Live');

    await cluster.as('bob').patch('cm/theme', { data: { colour: 'blue' } });
    await expect(page.getByLabel('theme')).toHaveValue('blue');

    cluster.dropWatches();
    await cluster.as('bob').delete('cm/theme');
    await expect(page.getByLabel('theme')).toBeHidden();
  });
}

test('explains a conflict, and keeps the other write', async ({ page, cluster }) => {
  await page.goto('/');
  await page.getByLabel('theme').fill('green');

  const save = cluster.hold({ verb: 'update', resource: 'configmaps' });
  await page.getByRole('button', { name: 'Save' }).click();
  await save.reached;
  await cluster.as('bob').patch('cm/theme', { data: { colour: 'blue' } });
  await save.release();

  await expect(page.getByRole('alert')).toContainText('Someone else changed it first');
  expect((await cluster.get('cm/theme')).data.colour).toBe('blue');
});

test('reports a server error and recovers', async ({ page, cluster }) => {
  cluster.fail({ verb: 'list' }, { code: 503, message: 'etcd is unavailable' });
  await page.goto('/');

  await expect(page.getByRole('alert')).toHaveText('etcd is unavailable');
  await expect(page.getByLabel('theme')).toHaveValue('red');
});

test('does not let a slow save be sent twice', async ({ page, cluster }) => {
  cluster.delay({ verb: 'update' }, 60_000);
  await page.goto('/');
  await page.getByRole('button', { name: 'Save' }).click();

  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
});

test('disables what the user may not do', async ({ page, cluster }) => {
  cluster.deny({ verb: 'delete', resource: 'configmaps' });
  await page.goto('/');

  await expect(page.getByRole('button', { name: 'Delete' })).toBeDisabled();
  await expect(page.getByRole('button', { name: 'Save' })).toBeEnabled();
});
