import { attachCluster, expect, test } from 'kuberace/playwright';

const binding = (user: string, role: string) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'RoleBinding',
  metadata: { name: user },
  roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: role },
  subjects: [{ kind: 'User', name: user }],
});

const theme = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'theme' }, data: { colour: 'red' } };

test.use({ apiPrefix: '/k8s', user: 'ann', clusterOptions: { seed: theme } });

test('lets a read-only user look, and nothing more', async ({ page, cluster }) => {
  cluster.seed(binding('ann', 'view'));
  await page.goto('/');
  await expect(page.getByLabel('theme')).toHaveValue('red');
  await expect(page.getByRole('button', { name: 'Delete' })).toBeDisabled();

  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('alert')).toContainText('User "ann" cannot update resource "configmaps"');
});

test('tells the slower of two users that the other saved first', async ({ page: ann, browser, cluster }) => {
  cluster.seed([binding('ann', 'edit'), binding('bob', 'edit')]);
  const context = await browser.newContext();
  await attachCluster(cluster, context, { apiPrefix: '/k8s', user: 'bob' });
  const bob = await context.newPage();
  for (const page of [ann, bob]) await page.goto('/');
  await cluster.waitFor({ verb: 'watch', user: 'bob' });

  const news = cluster.holdEvents({ user: 'bob' });
  await ann.getByLabel('theme').fill('green');
  await ann.getByRole('button', { name: 'Save' }).click();
  await news.reached;
  await bob.getByLabel('theme').fill('blue');
  await bob.getByRole('button', { name: 'Save' }).click();
  await expect(bob.getByRole('alert')).toContainText('Someone else changed it first');

  news.release();
  await expect(bob.getByLabel('theme')).toHaveValue('green');
  const saves = cluster.requests.filter(({ verb }) => verb === 'update');
  expect(saves).toMatchObject([
    { user: 'ann', status: 200 },
    { user: 'bob', status: 409 },
  ]);
  await context.close();
});
