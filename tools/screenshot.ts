// Makes docs/screenshot.png from the built site: `npm run build:site && npx tsx tools/screenshot.ts`.
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from './test/browsers.ts';

const server = await preview({ build: { outDir: process.env.KUBERACE_SITE }, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  await page.locator('[data-host="worker"]').waitFor();
  await page.getByRole('button', { name: 'Try every order' }).click();
  await page.getByRole('list', { name: 'Outcomes' }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png' });
} finally {
  await browser.close();
  await server.close();
}
