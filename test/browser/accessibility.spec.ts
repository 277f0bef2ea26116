import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { button, choose, dropFile, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

async function expectNothingSerious(page, shown) {
  await expect(shown.first()).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in the ${colorScheme} theme, axe finds nothing serious`, () => {
    test.use({ colorScheme });

    test('in the playground', async ({ page }) => {
      await openPlayground(page);
      await button(page, 'Try every order').click();
      await expectNothingSerious(page, page.getByRole('list', { name: 'Outcomes' }));
      await page.getByRole('tab', { name: 'YAML' }).click();
      await page.getByRole('tab', { name: 'Field owners' }).click();
      await button(page, 'As text').click();
      await expectNothingSerious(page, page.locator('.view-line'));
      await button(page, 'Compare patch types').click();
      await expectNothingSerious(page, page.getByRole('dialog').getByText('Strategic'));
      await page.keyboard.press('Escape');
      await choose(page, 'Export', 'curl script');
      await expectNothingSerious(page, page.getByLabel('Exported text'));
    });

    test('in the lessons and an audit log', async ({ page }) => {
      await page.goto('./#/lessons');
      await expectNothingSerious(page, page.getByText('Write your own'));
      await page.goto('./#/lessons/own-write');
      await page.locator('.choice').first().click();
      await button(page, 'Hint').click();
      await button(page, 'Check my fix').click();
      await expectNothingSerious(page, page.locator('[data-verdict]'));
      await dropFile(page, 'audit.log', readFileSync('test/recording/fixtures/incident.jsonl', 'utf8'));
      await expectNothingSerious(page, page.getByText('Save a stretch'));
    });
  });
}
