import { button, choose, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

test('a scenario with a Deployment offers to run it, and the Cluster pane moves with each step', async ({ page }) => {
  await openPlayground(page);
  await expect(button(page, 'Turn on workloads')).toHaveCount(0);
  await choose(page, 'New', 'A PUT against a PATCH');
  await button(page, 'Turn on workloads').click();
  await expect(page.getByRole('switch', { name: 'Run workloads' })).toBeChecked();

  const objects = page.getByRole('list', { name: 'Objects by owner' }).getByRole('listitem');
  await button(page, 'Rewind').click();
  await expect(objects).toHaveText([/^Deployment web 2\/2/, /^ReplicaSet/, /^Pod/, /^Pod/, /^Node/]);
  await button(page, 'Step').click();
  await button(page, 'Step').click();
  await expect(objects.first()).toHaveText('Deployment web 2/5');
  await button(page, 'Skip to the end').click();
  await expect(objects.first()).toHaveText('Deployment web 5/5');
  await expect(objects.filter({ hasText: '1/1 Running' })).toHaveCount(5);

  const labels = page.locator('.row-labels');
  await expect(labels).not.toContainText('kubelet');
  await button(page, 'Each controller').click();
  await expect(labels).toContainText('kubelet');

  await button(page, 'Replay').click();
  await expect(page.getByText(/requests answered by the service worker/)).toBeVisible();
  await page.getByRole('switch', { name: 'Run workloads' }).click();
  await expect(page.getByRole('option')).toHaveCount(3);
  await expect(button(page, 'Turn on workloads')).toHaveCount(0);
});

test('the controllers answer a write from the console', async ({ page }) => {
  await openPlayground(page);
  await choose(page, 'New', 'A PUT against a PATCH');
  await button(page, 'Turn on workloads').click();
  const pods = await page.evaluate(async () => {
    await fetch('apis/apps/v1/namespaces/default/deployments/web', { method: 'DELETE' });
    return fetch('api/v1/namespaces/default/pods').then((response) => response.json());
  });
  expect(pods.items).toEqual([]);
});
