import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseScenario } from '../../src/scenario/index.ts';
import { button, copyLink, dropFile, exported, marks, openPlayground } from './actions.ts';
import { expect, test } from './fixtures.ts';

const HOSTILE = readFileSync('test/export/hostile.yaml', 'utf8');
const stretch = (page) => page.getByRole('region', { name: 'Save a stretch' });

test('serve shows outside clients as they write, and a stretch becomes a link', async ({ page }) => {
  const server = spawn(process.execPath, ['dist/lib/cli.js', 'serve', '--port', '0']);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    async function send(client, method, path, body?) {
      const headers = { 'user-agent': `${client}/1.0`, 'content-type': 'application/json' };
      const init = { method, headers, body: JSON.stringify(body) };
      return (await fetch(`${url}/api/v1/namespaces/default/configmaps${path}`, init)).json();
    }
    await page.goto(url);
    await expect(page.getByText('No requests yet')).toBeVisible();
    await send('helm', 'POST', '', { metadata: { name: 'theme' } });
    const read = await send('operator', 'GET', '/theme');
    await send('helm', 'PUT', '/theme', { metadata: { name: 'theme' }, data: { colour: 'red' } });
    await send('operator', 'PUT', '/theme', { ...read, data: { colour: 'blue' } });
    await expect(marks(page)).toHaveText(['CREATE 201', 'GET 200', 'PUT 200', 'PUT 409']);
    await expect(page.getByText("helm wrote first, so operator's copy was stale")).toBeVisible();

    await page.getByRole('option').nth(1).click();
    await send('helm', 'DELETE', '/theme');
    await expect(page.getByText('Paused, with 1 newer')).toBeVisible();
    await button(page, 'Start at the selected request').click();
    await page.goto(await copyLink(stretch(page), page));
    await expect(button(page, 'Try every order')).toBeVisible();
    await expect(marks(page)).toHaveText(['GET 200', 'PUT 200', 'PUT 409']);
  } finally {
    server.kill();
  }
});

test('a dropped audit log shows the incident', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'audit.log', readFileSync('test/recording/fixtures/incident.jsonl', 'utf8'));
  await expect(page.getByRole('heading', { name: 'audit.log' })).toBeVisible();
  await page.getByLabel('Narrow the log').fill('widgets');
  await expect(marks(page)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409', 'WATCH 200']);
  await expect(page.getByText("operator wrote first, so alice's copy was stale")).toBeVisible();

  await dropFile(page, 'notes.txt', 'hello');
  await expect(page.getByRole('alert')).toContainText('Line 1 is not an audit event');
});

test('an exported Playwright test passes, and an exported scenario has the order', async ({ page }, info) => {
  await openPlayground(page);
  await dropFile(page, 'hostile.yaml', HOSTILE.replace(/^order:[^]*/m, ''));
  await expect(marks(page)).toHaveCount(8);
  expect(parseScenario(readFileSync(await exported(page, 'Scenario file'), 'utf8')).order).toHaveLength(8);

  const spec = info.outputPath('exported.spec.ts');
  copyFileSync(await exported(page, 'Playwright test'), spec);
  const config = info.outputPath('playwright.config.ts');
  copyFileSync('test/browser/planted/exported.config.ts', config);
  const env = { ...process.env, KUBERACE_CHROMIUM: info.project.use.launchOptions.executablePath };
  const { stdout } = spawnSync('npx', ['playwright', 'test', '--config', dirname(config)], { env, encoding: 'utf8' });
  expect(stdout).toContain('1 passed');
});

test('an exported picture is well-formed, and its text stays text', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'hostile.yaml', HOSTILE);
  await expect(marks(page)).toHaveCount(8);
  const picture = await page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
      return { faults: svg.querySelectorAll('parsererror, script').length, words: svg.documentElement.textContent };
    },
    readFileSync(await exported(page, 'SVG picture'), 'utf8'),
  );
  expect(picture).toEqual({ faults: 0, words: expect.stringMatching(/<\/title><script>[^]*PUT 409/) });
});

test("the embed view fits in another page's frame", async ({ page, browser }) => {
  await openPlayground(page);
  const blog = await browser.newPage({ viewport: { width: 700, height: 800 } });
  await blog.setContent(readFileSync(await exported(page, 'Embed'), 'utf8'));
  const frame = blog.frameLocator('iframe');
  await expect(frame.getByText("alice wrote first, so bob's copy was stale")).toBeVisible();
  const overflow = (html) => [html.scrollWidth - html.clientWidth, html.scrollHeight - html.clientHeight];
  expect(await frame.locator('html').evaluate(overflow)).toEqual([0, 0]);
  await blog.close();
});
