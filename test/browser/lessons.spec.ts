import { parseLesson } from '../../src/scenario/lesson/index.ts';
import { LESSON_FILES } from '../lessons/lessons.ts';
import { button, copyLink, marks } from './actions.ts';
import { expect, test } from './fixtures.ts';

const challengeOf = (page) => page.getByRole('region', { name: 'Challenge' });

async function check(page, verdict) {
  await button(page, /^Check (my fix|this order)/).click();
  await expect(page.locator('[data-verdict]')).toHaveAttribute('data-verdict', verdict);
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 750 }, hasTouch: true, serviceWorkers: 'block' });

  async function take(page, name) {
    await page.goto(`./#/lessons/${name}`);
    await page.locator('.choice[aria-disabled="false"]').first().click();
    for (const tab of await page.getByRole('tablist', { name: 'Runs' }).getByRole('tab').all()) {
      await tab.click();
      await expect(page.getByRole('list', { name: 'What this run shows' })).toHaveAttribute('aria-busy', 'false');
      await expect(page.getByText(/This is not true|could not be (tested|shown)/)).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    }
    await button(page, 'Show the solution').click();
    await check(page, 'passed');
  }

  for (let start = 0; start < LESSON_FILES.length; start += 4) {
    const lessons = LESSON_FILES.slice(start, start + 4);
    test(`lessons ${start + 1} to ${start + lessons.length} can be taken from start to end`, async ({ page }) => {
      test.slow();
      for (const { name } of lessons) await test.step(name, () => take(page, name));
    });
  }
});

test('a race is broken by moving a step, and the index remembers it', async ({ page }) => {
  await page.goto('./#/lessons');
  await expect(page.getByRole('link', { name: 'Start with lesson 1' })).toBeVisible();
  await page.getByRole('link', { name: /Patches that carry no version/ }).click();
  await expect(marks(page)).toHaveCount(0);
  await button(page, '409 Conflict.').click();
  await expect(page.getByText('Right.')).toBeVisible();
  await check(page, 'failed');
  await button(page, 'Hint').click();
  await expect(challengeOf(page)).toContainText('A patch goes stale');
  await challengeOf(page).getByRole('option').nth(2).click();
  await button(page, 'Earlier').click();
  await check(page, 'passed');

  await page.goto('./#/lessons');
  await page.reload();
  await expect(page.getByText('1 of 38 done')).toBeVisible();
});

test('a fix is typed, kept over a change to the solution and a reload, and graded', async ({ page }) => {
  await page.goto('./#/lessons/five-ways');
  await button(page, 'Just show me').click();
  await check(page, 'failed');
  await challengeOf(page).locator('.view-line', { hasText: 'type: merge' }).click();
  await page.keyboard.press('End');
  for (const _ of 'merge') await page.keyboard.press('Backspace');
  await page.keyboard.insertText('strategic');
  await button(page, 'Show the solution').click();
  await challengeOf(page).locator('.view-line', { hasText: 'patch:' }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(': [');
  await expect(challengeOf(page)).toContainText('The scenario has a mistake');
  await button(page, 'Back to my attempt').click();
  await page.reload();
  await check(page, 'passed');
  await button(page, 'Start over').click();
  await check(page, 'failed');
});

test('a pasted error leads to its lesson, whose solution counts as seen, until progress is reset', async ({ page }) => {
  await page.goto('./#/lessons');
  await page.getByRole('searchbox').fill('Error from server (Conflict): the object has been modified; please apply');
  await page.locator('.lesson-entry').first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Your first 409');
  await button(page, 'Just show me').click();
  await check(page, 'failed');
  await expect(page.locator('[data-verdict]')).toContainText('was refused with 409');
  await button(page, 'Show the solution').click();
  await check(page, 'passed');

  await page.goto('./#/lessons');
  await expect(page.getByText('0 of 38 done')).toBeVisible();
  await expect(page.locator('.lesson-entry .badge', { hasText: 'seen' })).toHaveCount(1);
  await button(page, 'Reset progress').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reset', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Start with lesson 1' })).toBeVisible();
});

test('a challenge opens at the lines to edit, and completes a step', async ({ page }) => {
  await page.goto('./#/lessons/who-owns-replicas');
  await button(page, 'Just show me').click();
  const client = challengeOf(page).locator('.view-line', { hasText: /^\s*pipeline:/ });
  // Monaco draws only the lines that are in view.
  await expect(client).toBeVisible();
  await expect(challengeOf(page).locator('.view-line', { hasText: 'title:' })).toHaveCount(0);
  await client.click();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('- kub', { delay: 100 });
  await expect(page.locator('.suggest-widget')).toContainText('kubectl');
});

test('an attempt that was saved before a check changed is still graded', async ({ page }) => {
  const { challenge } = parseLesson(LESSON_FILES.find(({ name }) => name === 'lost-update').source);
  const attempt = { source: challenge.solution.scenario.source.replace("== '2'", "!= '1'") };
  const progress = JSON.stringify({ version: 1, lessons: [{ id: 'lost-update', predicted: 0, attempt }] });
  await page.addInitScript((stored) => localStorage.setItem('kuberace:lessons', stored), progress);
  await page.goto('./#/lessons/lost-update');
  await check(page, 'passed');
});

test('a quirk is marked as not real', async ({ page }) => {
  await page.goto('./#/lessons/16');
  await button(page, 'Just show me').click();
  await expect(page.getByRole('region', { name: 'Runs' })).toContainText("Not today's Kubernetes");
});

test('anyone can write a lesson and send it as a link', async ({ page, browser }) => {
  await page.goto('./#/lessons');
  await page.getByRole('link', { name: 'Write your own' }).click();
  await button(page, 'Take the lesson').click();
  await expect(page.getByText('A lesson from a link')).toBeVisible();

  const learner = await browser.newPage();
  await learner.goto(await copyLink(page));
  await button(learner, '409 AlreadyExists.').click();
  await expect(marks(learner.getByRole('region', { name: 'Runs' }))).toHaveText(['CREATE 201', 'CREATE 409']);
  await learner.close();
});
