// Nothing that a person types is lost, whatever they do next.
import { readFileSync } from 'node:fs';
import { decodeLink } from '../../src/scenario/index.ts';
import { button, choose, copyLink, exported, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const heading = (page) => page.getByRole('heading', { level: 1 });
const savedEntries = (page) => page.getByRole('list', { name: 'Saved scenarios' }).getByRole('listitem');

async function retitle(page, title) {
  await button(page, 'Title and description').click();
  await page.getByLabel('Title', { exact: true }).fill(title);
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText(title);
}

async function newTab(context) {
  const tab = await context.newPage();
  await openPlayground(tab);
  return tab;
}

test('two tabs are edited and closed, and both scenarios are recovered', async ({ context }) => {
  const untouched = await newTab(context);
  const first = await newTab(context);
  await retitle(first, 'From the first tab');
  const second = await newTab(context);
  await retitle(second, 'From the second tab');
  await button(untouched, 'Fire together').click();
  for (const tab of [first, second, untouched]) await tab.close();

  const page = await newTab(context);
  await expect(heading(page)).toHaveText('From the second tab');
  await choose(page, 'New', 'Saved work…');
  await expect(savedEntries(page)).toHaveText([/^From the second tab.*20\d\d/, /^From the first tab.*alice: get/s]);
  await button(savedEntries(page).first(), 'Remove').click();
  await expect(savedEntries(page)).toHaveCount(1);
  await button(page, 'Put it back').click();
  await button(savedEntries(page).last(), 'Open').click();
  await expect(heading(page)).toHaveText('From the first tab');
});

test('a description that is being typed survives the closing of its tab', async ({ context }) => {
  const tab = await newTab(context);
  await button(tab, 'Title and description').click();
  await tab.getByLabel('Description').fill('Half a thou');
  await tab.close({ runBeforeUnload: true });
  await expect((await newTab(context)).locator('.scenario-heading')).toContainText('Half a thou');
});

test.describe('with plain editors', () => {
  test.use({ hasTouch: true });

  test('a manifest with a YAML slip is back after another row was opened, and after a reload', async ({ page }) => {
    await openPlayground(page);
    await button(page, /^ConfigMap counter/).click();
    const slip = `${await page.getByLabel('Manifest').inputValue()}\n  colour: [red`;
    await page.getByLabel('Manifest').fill(slip);
    await button(page, /^Faults/).click();
    await page.reload();
    await button(page, 'Go back to it').click();
    await expect(page.getByLabel('Manifest')).toHaveValue(slip);
    await page.getByLabel('Manifest').fill(`${slip}]`.replace('[red]', 'red'));
    await button(page, /^Faults/).click();
    await expect(page.getByText('has a mistake')).toHaveCount(0);
    expect(decodeLink(await copyLink(page)).source).toContain('colour: red');
  });

  test("Compare's editors keep their text when it is closed, and when an example is shown", async ({ page }) => {
    await openPlayground(page);
    await button(page, 'Compare patch types').click();
    await page.getByLabel('The body', { exact: true }).fill('spec: { replicas: 41 }');
    await page.keyboard.press('Escape');
    await page.reload();
    await button(page, 'Compare patch types').click();
    await choose(page, 'Examples', 'Leave a key out');
    await choose(page, 'Examples', 'Your last edit');
    await expect(page.getByLabel('The body', { exact: true })).toHaveValue('spec: { replicas: 41 }');
  });

  test('a lesson keeps an attempt after Start over, and a change to its solution', async ({ page }) => {
    await page.goto('./#/lessons/five-ways');
    await button(page, 'Just show me').click();
    const editor = page.getByLabel('Scenario YAML');
    await editor.fill(`${await editor.inputValue()}# my idea\n`);
    await editor.blur();
    await button(page, 'Start over').click();
    await expect(editor).not.toHaveValue(/my idea/);
    await button(page, 'Show the solution').click();
    await editor.fill(`${await editor.inputValue()}# my variation\n`);
    await page.reload();

    await button(page, 'Earlier attempts (2)').click();
    await button(savedEntries(page).filter({ hasText: 'my attempt' }), 'Open').click();
    await expect(editor).toHaveValue(/my idea/);
    await button(page, 'Earlier attempts (2)').click();
    await button(savedEntries(page).filter({ hasText: 'the solution, changed' }), 'Open').click();
    await expect(editor).toHaveValue(/my variation/);
  });
});

test.describe('a request from the console', () => {
  test.beforeEach(async ({ page }) => {
    await openPlayground(page);
    await page.evaluate(() =>
      fetch('api/v1/namespaces/default/configmaps/counter', {
        method: 'PATCH',
        headers: { 'content-type': 'application/merge-patch+json' },
        body: '{"data":{"typed":"by hand"}}',
      }),
    );
    await expect(marks(page).last()).toHaveText('PATCH 200');
  });

  test('is in the link', async ({ page, browser }) => {
    const stranger = await browser.newPage();
    await stranger.goto(await copyLink(page));
    await expect(marks(stranger)).toHaveText(await marks(page).allInnerTexts());
    await expect(marks(stranger)).toHaveCount(7);
    await stranger.close();
  });

  test('is in an export', async ({ page }) => {
    expect(readFileSync(await exported(page, 'curl script'), 'utf8')).toContain('by hand');
  });

  test('can be moved like any other', async ({ page }) => {
    await button(page, 'Earlier').click();
    await expect(marks(page)).toHaveText([
      'GET 200',
      'GET 200',
      'PUT 200',
      'PUT 409',
      'GET 200',
      'PATCH 200',
      'PUT 409',
    ]);
  });
});
