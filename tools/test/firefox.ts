// The main journey in Firefox, on the built site. Playwright drives only its own Firefox, so this uses Puppeteer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { launch, type Page } from 'puppeteer-core';
import { findProgram } from './browsers.ts';
import { serveSite } from './static-site.ts';

const executablePath = findProgram('KUBERACE_FIREFOX', ['firefox-esr', 'firefox']);
if (!executablePath) throw new Error('There is no Firefox on PATH. Install one, or name it in KUBERACE_FIREFOX.');

const RACE = ['GET 200', 'PATCH 200', 'PUT 409'];

const see = (page: Page, text: string) =>
  page.waitForFunction(`document.body.innerText.includes(${JSON.stringify(text)})`);
const marksOn = (page: Page) => page.$$eval('.pill b', (marks) => marks.map(({ textContent }) => textContent));

async function press(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) {
    const button = `button[@aria-label="${name}" or starts-with(normalize-space(), "${name}")]`;
    const isShown = `(element) => element.checkVisibility()`;
    const found = await page.waitForFunction(`(() => {
      const all = document.evaluate('//${button}', document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: all.snapshotLength }, (_, at) => all.snapshotItem(at)).findLast(${isShown});
    })()`);
    await found
      .asElement()
      ?.toElement('button')
      .then((element) => element.click());
  }
}

const site = await serveSite();
const browser = await launch({ browser: 'firefox', executablePath, defaultViewport: { width: 1440, height: 900 } });
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await see(page, 'The server runs in a service worker');
  await press(page, 'New', 'Empty scenario', 'Paste curl or YAML');
  await page.locator('dialog textarea').click();
  const manifest = JSON.stringify(readFileSync('test/browser/data/deployment.yaml', 'utf8'));
  await page.evaluate(`document.execCommand('insertText', false, ${manifest})`);
  await press(page, 'Add 1 object', 'Add a client', 'Add a request to alice', 'PUT');
  await press(page, 'Add a client', 'Add a request to bob', 'PATCH', 'Replay');
  await see(page, '3 requests answered by the service worker');
  assert.deepEqual(await marksOn(page), RACE);
  await press(page, 'Try every order');
  await see(page, 'Tried all 3 orders');
  await press(page, 'Copy link');
  const link = await page.evaluate('location.href');

  const stranger = await (await browser.createBrowserContext()).newPage();
  await stranger.goto(String(link));
  await see(stranger, "bob wrote first, so alice's copy was stale");
  assert.deepEqual(await marksOn(stranger), RACE);

  await stranger.goto(`${site.url}?#/lessons/lost-update`);
  await press(stranger, 'Just show me', 'Show the solution', 'Check my fix');
  await see(stranger, 'Fixed.');
  console.log(`The journey passes in ${await browser.version()}.`);
} finally {
  await browser.close();
  site.close();
}
