import { expect, test } from 'kuberace/playwright';

const seed = `
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: 'shop:1' }] }
`;

test.use({ apiPrefix: '/k8s', clusterOptions: { workloads: true, seed } });

test.beforeEach(async ({ page }) => {
  await page.goto('/workloads.html');
  await expect(page.getByRole('status')).toHaveText('Rolled out: 2 of 2 updated');
});

test('shows a rollout half done, and then complete', async ({ page, cluster }) => {
  cluster.controllers.pause();
  await page.getByLabel('Image').fill('shop:2');
  await page.getByRole('button', { name: 'Roll out' }).click();
  await cluster.waitFor({ verb: 'patch', resource: 'deployments' });

  await cluster.controllers.stepUntil(async () => (await cluster.get('deploy/web')).status.updatedReplicas === 1);
  await expect(page.getByRole('status')).toHaveText('Rolling out: 1 of 2 updated');

  cluster.controllers.resume();
  await expect(page.getByRole('status')).toHaveText('Rolled out: 2 of 2 updated');
  await expect(page.getByRole('listitem')).toContainText(['(shop:2) Running', '(shop:2) Running']);
});

test('shows a crash loop, and a rollout that passes its deadline', async ({ page, cluster }) => {
  cluster.setPodFate({ image: 'shop:broken' }, 'crash');
  await page.getByLabel('Image').fill('shop:broken');
  await page.getByRole('button', { name: 'Roll out' }).click();
  await expect(page.getByText('(shop:broken) CrashLoopBackOff')).toBeVisible();

  await cluster.advanceClock(11 * 60_000);
  await expect(page.getByRole('status')).toHaveText('Stuck: 1 of 2 updated');
});

test("follows a pod's log", async ({ page, cluster }) => {
  cluster.writeLog('deploy/web', 'listening on :8080');
  await page.getByRole('button', { name: 'Log' }).first().click();
  await expect(page.getByRole('log')).toHaveText('listening on :8080');

  cluster.writeLog('deploy/web', 'GET /cart 200');
  await expect(page.getByRole('log')).toHaveText('listening on :8080 GET /cart 200');
});
