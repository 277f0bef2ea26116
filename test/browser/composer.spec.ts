// Making a race with the form alone, at a desk and on a phone.
import { readFileSync } from 'node:fs';
import { decodeLink, encodeLink, parseScenario, runScenario } from '../../src/scenario/index.ts';
import { button, choose, copyLink, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const WITH_SIDECAR = readFileSync('test/browser/data/with-sidecar.yaml', 'utf8');
const PHONE = { viewport: { width: 375, height: 750 }, hasTouch: true, isMobile: true };

const openRow = (page) => page.locator('.form-row[data-open="true"]');

/** Types over some text in the open row's editor: in Monaco, or on a phone in the text area. */
async function retype(page, old, text) {
  if (await page.evaluate(() => matchMedia('(pointer: coarse)').matches)) {
    await openRow(page)
      .locator('textarea')
      .first()
      .evaluate((area, part) => {
        area.focus();
        area.setSelectionRange(area.value.indexOf(part), area.value.indexOf(part) + part.length);
      }, old);
  } else {
    await openRow(page).locator('.view-lines').first().click();
    await page.keyboard.press('ControlOrMeta+f');
    await page.keyboard.insertText(old);
    await expect(openRow(page).locator('.currentFindMatch')).toBeAttached();
    await page.keyboard.press('Escape');
  }
  await page.keyboard.type(text);
}

async function storedDeployment(page) {
  const { source, order } = decodeLink(await copyLink(page));
  await expect(button(page, 'Copy link')).toBeVisible();
  const { moves } = runScenario(parseScenario(source), { order }).trace;
  const { replicas, template } = moves.flatMap(({ changes }) => changes).at(-1).object.spec;
  return [replicas, ...template.spec.containers.map(({ image, env = [] }) => `${image} ${env.length}`)];
}

for (const [size, options] of [
  ['at a desk', { colorScheme: 'light' }],
  ['on a phone', { ...PHONE, colorScheme: 'dark' }],
]) {
  test.describe(size, () => {
    test.use(options);

    test('a pasted Deployment with a sidecar is raced through the form alone', async ({ page }) => {
      test.slow();
      await openPlayground(page);
      await choose(page, 'New', 'Empty scenario');
      await button(page, /^Paste .*YAML/).click();
      await page.getByRole('dialog').getByRole('textbox').fill(WITH_SIDECAR);
      await button(page, 'Add 1 object').click();
      await button(page, 'Add a client').click();
      await button(page, 'Add a client').click();
      await choose(page, 'Add a request to bob', /^PATCH/);
      await choose(page, 'Add a request to alice', /^PUT/);
      await retype(page, 'replicas: 4', 'replicas: 3');
      await retype(page, 'checkout:4.2', 'checkout:4.3');
      await expect(openRow(page).locator('.derived pre')).toHaveText(
        'spec.template.spec.containers[0].image: checkout:4.3',
      );
      await expect(marks(page)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409']);

      await page.getByRole('option', { name: /409/ }).click();
      await button(page, 'Add a retry to alice').dblclick();
      await expect(marks(page).last()).toHaveText('PUT 200');
      await expect(button(page, /^retry/)).toHaveCount(1);
      const wanted = [5, 'checkout:4.3 1', 'fluent-bit:3 0'];
      expect(await storedDeployment(page)).toEqual(wanted);

      await button(page, /^PUT/).click();
      await openRow(page).getByLabel('Verb').selectOption('get');
      await openRow(page).getByLabel('Verb').selectOption('patch');
      await openRow(page).getByLabel('Patch type').selectOption('json');
      await expect(openRow(page).locator('.derived pre')).toHaveText(
        /^- op: replace\s+path: \S+image\s+value: checkout:4.3$/,
      );
      await openRow(page).getByLabel('Verb').selectOption('apply');
      expect(await storedDeployment(page)).toEqual(wanted);
    });

    test('an editor stays where it is, and keeps the keyboard, through pauses and mistakes', async ({ page }) => {
      await openPlayground(page);
      await button(page, /^PUT/).first().click();
      await retype(page, '+ 1) }}', '+ 1) +');
      const editor = openRow(page).locator('.code-editor');
      const { y } = await editor.boundingBox();
      await expect(page.getByText('The scenario has a mistake')).toBeAttached();
      await page.keyboard.type(" '0' }}");
      await expect(openRow(page).locator('.derived pre')).toContainText("+ 1) + '0' }}");
      expect((await editor.boundingBox()).y).toBeCloseTo(y, 0);
    });
  });
}

test('renaming a client carries through an order that was arranged', async ({ page }) => {
  await openPlayground(page);
  await page.getByRole('option').first().click();
  await button(page, 'Later').click();
  await button(page, 'bob').click();
  await page.getByLabel('Name', { exact: true }).fill('robert');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('option').first()).toHaveAccessibleName(/^robert/);
  await page.keyboard.press('Tab');
  await page.keyboard.type('2\n');
  await expect(page.getByRole('option').first()).toHaveAccessibleName(/^robert-1/);
});

test('a link that was cut to its start gets a message, with no raw backticks in any', async ({ page }) => {
  await openPlayground(page, './#v1');
  await expect(page.getByRole('alert')).toContainText('This link cannot be opened');
  await page.goto(`./#${encodeLink({ source: 'client: {}' })}`);
  await expect(page.getByRole('alert')).toHaveText(/^[^`]*client is not a key[^`]*$/);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a mistake is marked in the editor, and Fire brings the timeline into view', async ({ page }) => {
    await openPlayground(page);
    await button(page, /^ConfigMap counter/).click();
    await retype(page, 'name: counter', 'name: Not_Valid');
    await expect(openRow(page).locator('mark')).toContainText('Not_Valid');
    await retype(page, 'name: Not_Valid', 'name: counter');
    await button(page, 'Title and description').click();
    await expect(page.locator('.timeline')).not.toBeInViewport();
    await button(page, 'Fire together').click();
    await expect(page.locator('.timeline')).toBeInViewport({ ratio: 0.9 });
  });

  test('a finger drags a request that it has not tapped', async ({ page }) => {
    await openPlayground(page);
    const timeline = page.getByRole('listbox', { name: 'Steps of the run' });
    await timeline.press('Home');
    const { x, y, width, height } = await page.getByRole('option').nth(1).boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: offsets.map((offset) => ({ x: x + width / 2 + offset, y: y + height / 2 })),
      });
    await touch('touchStart', 0);
    for (const offset of [20, 50, 80]) await touch('touchMove', offset);
    await touch('touchEnd');
    await expect(marks(page).nth(1)).toHaveText('PUT 200');
  });
});

test("Compare takes a custom resource with the run's definition", async ({ page }) => {
  await openPlayground(page);
  await choose(page, 'New', 'Empty scenario');
  await choose(page, 'Add a starting object', 'Custom resource');
  await button(page, 'Add a client').click();
  await choose(page, 'Add a request to alice', /^PATCH/);
  await button(page, 'Compare patch types').click();
  await choose(page, 'Examples', 'Widget gear');
  await expect(page.getByRole('region', { name: 'Merge patch', exact: true })).toContainText('200 OK');
  await expect(page.getByRole('region', { name: 'Strategic merge patch' })).toContainText('415');
  await expect(page.getByText('admits anything')).toHaveCount(0);
});
