import { expect, type Race, test } from 'kuberace/playwright';

test.use({ apiPrefix: '/k8s' });

const seed = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'theme' }, data: { colour: 'red' } };

const saving = (race: Race, url: string) =>
  race(
    { seed, rival: (bob) => bob.patch('cm/theme', { data: { font: 'serif' } }), faults: ['late-event'] },
    async ({ page, cluster, settled }) => {
      await page.goto(url);
      await page.getByLabel('theme').fill('green');
      await page.getByRole('button', { name: 'Save' }).click();
      await settled();

      expect((await cluster.get('cm/theme')).data.font).toBe('serif');
    },
  );

const duplicating = (race: Race, url: string) =>
  race({ seed, faults: ['lost-response'] }, async ({ page, cluster, settled }) => {
    await page.goto(url);
    await page.getByRole('button', { name: 'Duplicate' }).click();
    await settled();

    expect(await cluster.list('configmaps')).toHaveLength(2);
  });

test('a save keeps what someone else wrote, whenever they wrote it', async ({ race }) => {
  expect((await saving(race, '/')).triedEveryPoint).toBe(true);
});

test('a save without a version does not', async ({ race }) => {
  await expect(saving(race, '/?careless')).rejects.toThrow(/The rival acts before the page's request \d \(PUT /);
});

test('a duplicate is made once, even if an answer is lost', async ({ race }) => {
  expect((await duplicating(race, '/')).points).toHaveLength(2);
});

test('a retry with a generated name makes it twice', async ({ race }) => {
  await expect(duplicating(race, '/?careless')).rejects.toThrow(/The answer to the page's write 1 \(POST .*\) is lost/);
});
