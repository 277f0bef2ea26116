// Puts clusters behind the prefixes of browser contexts.
import type { Browser, BrowserContext } from '@playwright/test';
import { installBackstop } from './backstop.ts';
import { ContextRoutes } from './context-routes.ts';
import type { Mount } from './mount.ts';

/** The open contexts that have a mount. */
const routed = new Map<BrowserContext, ContextRoutes>();
const backstops = new WeakMap<Browser, Promise<void>>();

function mountsIn(browser: Browser, url: string): Mount[] {
  const all = [...routed.values()].filter(({ context }) => context.browser() === browser);
  const takers = all.filter((routes) => routes.mountFor(url));
  const inUse = takers.filter(({ context }) => context.pages().length > 0);
  return (inUse.length > 0 ? inUse : takers).map((routes) => routes.mountFor(url)!);
}

export async function attachMount(context: BrowserContext, mount: Mount): Promise<void> {
  const browser = context.browser();
  if (browser && !backstops.has(browser)) {
    backstops.set(
      browser,
      installBackstop(browser, (url) => mountsIn(browser, url)),
    );
  }
  if (!routed.has(context)) {
    routed.set(context, new ContextRoutes(context));
    context.on('close', () => routed.delete(context));
  }
  await Promise.all([browser && backstops.get(browser), routed.get(context)!.add(mount)]);
}

/** Attaches every context that the browser has, and each that it makes until the result is called. */
export async function attachEveryContext(browser: Browser, mount: Mount): Promise<() => void> {
  const original = Object.getOwnPropertyDescriptor(browser, 'newContext');
  const newContext = browser.newContext.bind(browser);
  await Promise.all(browser.contexts().map((context) => attachMount(context, mount)));
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await attachMount(context, mount);
    return context;
  };
  return () => {
    if (original) Object.defineProperty(browser, 'newContext', original);
    else Reflect.deleteProperty(browser, 'newContext');
  };
}
