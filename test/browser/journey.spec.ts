// The playground as a newcomer uses it, on the production build.
import { readFileSync } from 'node:fs';
import { encodeLink } from '../../src/scenario/index.ts';
import { button, choose, copyLink, dropFile, marks, openPlayground } from './actions.ts';
import { expect, test, workerStopper } from './fixtures.ts';

const DEPLOYMENT = readFileSync('test/browser/data/deployment.yaml', 'utf8');
const FIRST_RACE = ['GET 200', 'GET 200', 'PUT 200', 'PUT 409', 'GET 200', 'PUT 200'];
const inspector = (page) => page.getByRole('region', { name: 'Inspector' });
const isApi = (response) => /\/apis?\//.test(response.url());

test('paste a Deployment, race a PUT against a PATCH, see the 409, and share it', async ({ page, browser, site }) => {
  await openPlayground(page);
  await choose(page, 'New', 'Empty scenario');
  await button(page, 'Paste commands or YAML').click();
  await page.getByRole('dialog').getByRole('textbox').fill(DEPLOYMENT);
  await button(page, 'Add 1 object').click();
  await button(page, 'Add a client').click();
  await choose(page, 'Add a request to alice', /^PUT/);
  await button(page, 'Add a client').click();
  await choose(page, 'Add a request to bob', /^PATCH/);
  await expect(marks(page)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409']);

  const answers = [];
  page.on('response', (response) => isApi(response) && answers.push([response.status(), response.fromServiceWorker()]));
  await button(page, 'Replay').click();
  await expect(page.getByText('3 requests answered by the service worker')).toBeVisible();
  expect(answers.toSorted(([a], [b]) => a - b)).toEqual([
    [200, true],
    [200, true],
    [409, true],
  ]);
  expect(site.requests.filter((path) => /\/apis?\//.test(path))).toEqual([]);
  await expect(inspector(page)).toContainText("bob wrote first, so alice's copy was stale");

  const stranger = await browser.newPage();
  await stranger.goto(await copyLink(page));
  await expect(marks(stranger)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409']);
  expect(await inspector(stranger).innerText()).toBe(await inspector(page).innerText());
  await stranger.close();

  await button(page, 'Add a retry to alice').click();
  await expect(marks(page)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409', 'GET 200', 'PUT 200']);
});

test('a run ends the same when the worker is stopped in the middle of it', async ({ page }) => {
  await openPlayground(page);
  const stopWorker = await workerStopper(page);
  const stopped = page.waitForResponse(isApi).then(stopWorker);
  await button(page, 'Replay').click();
  await stopped;
  await expect(page.getByText('6 requests answered by the service worker')).toBeVisible();
  await expect(marks(page)).toHaveText(FIRST_RACE);
});

test('the first race is counted, and reordered by keyboard alone, and is there after a reload', async ({ page }) => {
  await openPlayground(page);
  await button(page, 'Try every order').press('Enter');
  await expect(page.getByText('The counter reaches 3 fails in 84 of 90 orders')).toBeVisible();

  const timeline = page.getByRole('listbox', { name: 'Steps of the run' });
  for (const key of ['Home', 'ArrowRight', 'Shift+ArrowRight']) await timeline.press(key);
  const serial = ['GET 200', 'PUT 200', 'GET 200', 'PUT 200', 'GET 200', 'PUT 200'];
  await expect(marks(page)).toHaveText(serial);
  await page.reload();
  await expect(marks(page)).toHaveText(serial);
  await button(page, 'As text').press('Enter');
  await expect(page.getByRole('list', { name: 'The run in words' }).getByRole('listitem')).toHaveCount(6);
});

test('a dropped file of manifests becomes the starting objects', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'shop.yaml', `\uFEFF${DEPLOYMENT.replaceAll('\n', '\r\n')}`);
  await expect(page.getByRole('region', { name: 'Starting objects' })).toContainText('checkout');
});

test("a link's text stays text, and a damaged link loses nothing", async ({ page, site }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const source = `title: ${markup}\nclients: { "${markup}": [{ list: pods, note: "${markup}" }] }`;
  await openPlayground(page, `./#${encodeLink({ source })}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  expect(site.requests.filter((path) => path.endsWith('/x'))).toEqual([]);

  await page.goto(`./#${encodeLink({ source: 'title: Other' }).slice(0, -5)}`);
  await expect(page.getByRole('alert')).toContainText('cut off or damaged');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
});

test('work, progress and the theme that version 1 stored are all there', async ({ page }) => {
  await page.addInitScript(
    (stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))),
    JSON.parse(readFileSync('test/formats/fixtures/v1-storage.json', 'utf8')),
  );
  await openPlayground(page);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Saved work');
  await expect(marks(page)).toHaveText(['GET 200', 'GET 200', 'PUT 200', 'GET 200', 'PUT 409', 'PUT 200']);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await choose(page, 'New', 'Shelved work');
  await expect(marks(page)).toHaveCount(3);

  await page.getByRole('link', { name: 'Lessons' }).click();
  await expect(page.getByText('1 of 38 done')).toBeVisible();
  await page.getByRole('link', { name: /Patches that carry no version/ }).click();
  await button(page, 'Check this order').click();
  await expect(page.getByText('You broke it.')).toBeVisible();
});

test('with storage full, the playground works and says what will be lost', async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await page.goto('./');
  await choose(page, 'New', 'A PUT against a PATCH');
  await expect(marks(page)).toHaveCount(3);
  await expect(page.getByText("This browser's storage is full")).toBeVisible();
});

test("a link's custom resource gets its pattern and its rule checked", async ({ page }) => {
  const given = [JSON.parse(readFileSync('test/cli/widget-definition.json', 'utf8'))];
  const clients = {
    alice: [
      {
        create: 'widgets',
        body: { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'gear' }, size: 11, code: 'x' },
      },
    ],
  };
  await page.goto(`./#${encodeLink({ source: JSON.stringify({ given, clients }) })}`);
  await expect(inspector(page)).toContainText(/should match[^]*failed rule: self <= 10/);
});
