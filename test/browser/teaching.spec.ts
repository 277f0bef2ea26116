import { button, choose, copyLink, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const SERIAL = ['GET 200', 'PUT 200', 'GET 200', 'PUT 200', 'GET 200', 'PUT 200'];

async function press(page, ...keys) {
  for (const key of keys) await page.getByRole('listbox', { name: 'Steps of the run' }).press(key);
}

test('a teacher makes a lesson with the form, is told what is untrue in it, and sends it', async ({
  page,
  browser,
}) => {
  test.slow();
  const flaws = page.locator('.lesson-flaws');
  await openPlayground(page);
  await button(page, 'Make a lesson of this race').click();
  const intro = page.getByLabel('Introduction');
  await intro.fill('');
  await expect(intro).toHaveAccessibleDescription(/intro must be text/);
  await intro.pressSequentially('Three clients.\n\nOne counter.');
  await expect(intro).toHaveAttribute('aria-invalid', 'false');

  await choose(page, 'Add a part to the lesson', 'Question');
  await page.getByLabel('Question, about the first run').fill('Does Bob lose?');
  await choose(page, 'Add a part to the lesson', 'break it');
  await expect(flaws).toContainText('The challenge is already solved');

  await press(page, 'Home', 'ArrowRight', 'Shift+ArrowRight');
  await button(page, /^Order that the learner starts with: take it/).click();
  await expect(flaws).toHaveCount(0);

  await press(page, 'Home', 'ArrowRight', 'Shift+ArrowRight');
  await button(page, /^Order that breaks it: take it/).click();
  await expect(flaws).toContainText('The solution does not pass');
  await button(page, /^Order that breaks it: take it/).click();
  await expect(flaws).toHaveCount(0);

  await press(page, 'Home', 'ArrowRight', 'Shift+ArrowRight');
  await expect(flaws).toContainText('“bob gets 200 and 409.” is false');
  const learner = await browser.newPage();
  await learner.goto(await copyLink(page));
  await expect(learner.getByText('One counter.', { exact: true })).toBeVisible();
  await button(learner, 'Every write lands.').click();
  await expect(marks(learner.getByRole('region', { name: 'Runs' }))).toHaveText(SERIAL);
  await learner.close();
});
