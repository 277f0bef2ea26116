// Makes docs/screenshot.png from the built site: `npm run build:site && npx tsx tools/screenshot.ts`.
import { withSite } from './test/with-site.ts';

await withSite(async (browser, site) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1.5 });
  await page.goto(site.url);
  await page.locator('[data-host="worker"]').waitFor();
  await page.getByRole('button', { name: 'Try every order' }).click();
  await page.getByRole('list', { name: 'Outcomes' }).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png' });
});
