import { type Browser, chromium } from '@playwright/test';
import { findChromium } from './browsers.ts';
import { serveSite, type Site } from './static-site.ts';

/** Gives a script the built site and a Chromium, and closes both afterwards. */
export async function withSite<T>(script: (browser: Browser, site: Site) => Promise<T>): Promise<T> {
  await import('./ensure-chromium.ts');
  const site = await serveSite();
  try {
    const browser = await chromium.launch({ executablePath: findChromium() });
    return await script(browser, site).finally(() => browser.close());
  } finally {
    site.close();
  }
}
