// The measurements of the built site that need a browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';
import type { Site } from '../test/static-site.ts';

/** The files that a first visit asks for before the first race is in the page, and their gzipped size. */
export async function firstDownload(browser: Browser, site: Site): Promise<{ bytes: number; files: string[] }> {
  const page = await browser.newPage();
  await page.addInitScript(`new MutationObserver(() => {
    if (document.querySelector('.pill')) window.drawnAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true })`);
  await page.goto(site.url);
  await page.locator('.composer').waitFor();
  const urls = await page.evaluate<string[]>(
    `performance.getEntriesByType('resource').filter((entry) => entry.startTime < drawnAt).map((entry) => entry.name)`,
  );
  await page.close();
  const files = ['index.html', ...new Set(urls.map((url) => url.slice(site.url.length)))];
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(site.directory, file))).length, 0);
  return { bytes, files };
}

const TEN_THOUSAND_REQUESTS = `version: 1
given: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: '0' } }]
clients:
  writer:
    copies: 10
    steps:
      - loop: { times: 500 }
        steps:
          - { get: configmap/counter, as: cm }
          - { put: configmap/counter, from: cm, set: { data.count: '\${{ string(int(cm.data.count) + 1) }}' } }
`;

/** Opens a run of 10,000 requests, half of them writes, as a file. */
async function openLongRun(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'New' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Open a file' }).click();
  await (
    await chooser
  ).setFiles({ name: 'long.yaml', mimeType: 'text/yaml', buffer: Buffer.from(TEN_THOUSAND_REQUESTS) });
  await page.getByText('10,000 of 10,000').waitFor();
}

async function zoom(page: Page): Promise<void> {
  for (const name of ['Zoom in', 'Zoom out', 'Zoom out', 'Zoom out', 'Zoom out']) {
    await page.getByRole('button', { name }).click();
  }
}

async function scroll(page: Page): Promise<void> {
  await page.getByRole('listbox', { name: 'Steps of the run' }).hover();
  for (let turn = 0; turn < 20; turn++) {
    await page.mouse.wheel(2000, 0);
    await page.waitForTimeout(50);
  }
}

async function filter(page: Page): Promise<void> {
  await page.getByLabel('Filter requests').pressSequentially('put 409', { delay: 150 });
  await page.getByLabel('Filter requests').clear();
}

/**
 * The longest main-thread task of each action on a timeline of 10,000 requests, in milliseconds. Scrolling and
 * filtering are done zoomed out, where most is drawn. Browsers report no task under 50 ms, so those count as 0.
 */
export async function longestTasks(
  browser: Browser,
  site: Site,
): Promise<Record<'zoom' | 'scroll' | 'filter', number>> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(site.url);
  await page.locator('[data-host="worker"]').waitFor();
  await openLongRun(page);
  await page.locator('.composer').waitFor();
  await page.waitForTimeout(1000);
  await page.evaluate(`window.tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((entry) => entry.duration)))
      .observe({ type: 'longtask' })`);
  async function longest(action: (page: Page) => Promise<void>) {
    await action(page);
    await page.waitForTimeout(300);
    return Math.max(0, ...(await page.evaluate<number[]>('tasks.splice(0)')));
  }
  const tasks = { zoom: await longest(zoom), scroll: await longest(scroll), filter: await longest(filter) };
  await page.close();
  return tasks;
}
