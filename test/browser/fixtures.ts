import { test as base, expect, type Page } from '@playwright/test';
import { BUILT_SITE, serveSite, type Site } from '../../tools/test/static-site.ts';

/**
 * Each test gets the production build under a sub-path, so open it with `page.goto('./')`.
 * A test fails if a page throws or breaks the content security policy.
 */
export const test = base.extend<{ siteDirectory: string; site: Site; pageErrors: string[] }>({
  siteDirectory: BUILT_SITE,
  site: async ({ siteDirectory }, provide) => {
    const site = await serveSite(siteDirectory);
    await provide(site);
    site.close();
  },
  baseURL: ({ site }, provide) => provide(site.url),
  pageErrors: [
    async ({ context }, provide) => {
      const errors: string[] = [];
      context.on('weberror', (event) => errors.push(event.error().stack ?? event.error().message));
      context.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) errors.push(message.text());
      });
      await provide(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** Gives a function that stops the service worker at once, as the browser may at any time. */
export async function workerStopper(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('ServiceWorker.enable');
  return () => devtools.send('ServiceWorker.stopAllWorkers');
}

export { expect };
