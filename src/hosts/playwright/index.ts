import {
  type BrowserContext,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  test as base,
  type TestType,
} from '@playwright/test';
import { controlsOf, hostOf } from '../cluster/controls.ts';
import { ANYTHING, checkOptions, checkValue, TEXT } from '../cluster/options.ts';
import { ApiPrefix } from '../cluster/prefix.ts';
import { startHost } from '../cluster/start.ts';
import { userFrom } from '../cluster/users.ts';
import type { Cluster, ClusterOptions, UserOption } from '../types.ts';
import { attachTimeline } from './attach-timeline.ts';
import { attachEveryContext, attachMount } from './attach.ts';
import { takeEscape } from './escapes.ts';
import { Mount } from './mount.ts';

export { expect } from '@playwright/test';

/** Set these with `test.use`, or under `use` in the Playwright config. */
export interface KuberaceOptions {
  /** Where the app reaches the API: a path such as `/api/kubernetes`, on any origin, or a whole URL. The root by default. */
  apiPrefix: string;
  /** Who the page's requests are from, unless they have a token. The administrator by default. */
  user: UserOption | undefined;
  /** How each test's cluster starts. */
  clusterOptions: ClusterOptions;
  /** The playground that a failed test's link opens in. By default, the one that `npx kuberace` serves. */
  playgroundUrl: string | undefined;
  /** Whether a failed test's link and file keep the values of Secrets. By default they get placeholders. */
  keepSecrets: boolean;
}

type Fixtures = KuberaceOptions & { cluster: Cluster };

// Spelled out, because the inferred type names `playwright`, which a user's package manager may hide.
type Test = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & Fixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

export interface AttachOptions {
  /** The root by default, whatever `test.use` says. */
  apiPrefix?: string;
  /** The administrator by default. */
  user?: UserOption;
}

/**
 * Puts a cluster behind a prefix in a browser context, in place of any other there.
 * @example
 * const bobs = await browser.newContext();
 * await attachCluster(cluster, bobs, { apiPrefix: '/k8s', user: 'bob' });
 */
export async function attachCluster(
  cluster: Cluster,
  context: BrowserContext,
  options: AttachOptions = {},
): Promise<void> {
  checkOptions('attachCluster', options, { apiPrefix: TEXT, user: ANYTHING });
  await attachMount(
    context,
    new Mount(hostOf(cluster), new ApiPrefix(options.apiPrefix ?? '/'), userFrom(options.user)),
  );
}

/**
 * Playwright's `test`, with a new `cluster` for each test behind the app's API prefix.
 * @example
 * test.use({ apiPrefix: '/k8s' });
 * test('lists config maps', async ({ page, cluster }) => {
 *   cluster.seed({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } });
 *   await page.goto('/');
 *   await expect(page.getByText('settings')).toBeVisible();
 * });
 */
export const test: Test = base.extend<Fixtures, { _kuberaceContexts: void }>({
  apiPrefix: ['/', { option: true }],
  user: [undefined, { option: true }],
  clusterOptions: [{}, { option: true }],
  playgroundUrl: [undefined, { option: true }],
  keepSecrets: [false, { option: true }],
  _kuberaceContexts: [
    async ({ browser }, provide) => {
      await provide();
      // A closing browser may drop the backstop before the pages that a test left open.
      await Promise.all(browser.contexts().map((context) => context.close()));
    },
    { scope: 'worker', auto: true, box: true },
  ],
  cluster: [
    async ({ browser, context, apiPrefix, user, clusterOptions, playgroundUrl, keepSecrets }, provide, testInfo) => {
      checkValue('apiPrefix', apiPrefix, TEXT);
      const host = startHost(clusterOptions);
      const cluster = controlsOf(host);
      const mount = new Mount(host, new ApiPrefix(apiPrefix), userFrom(user));
      await attachMount(context, mount);
      const stopAttaching = await attachEveryContext(browser, mount);
      await provide(cluster);

      stopAttaching();
      const leak = takeEscape() ?? host.holds.leaks[0];
      cluster.stop();
      const failed = testInfo.status === 'failed' || testInfo.status === 'timedOut';
      if (failed || leak) await attachTimeline(host, testInfo, { playgroundUrl, keepSecrets });
      if (leak && testInfo.status !== 'skipped') throw leak;
    },
    // A test that never names the cluster still must not reach a real one.
    { auto: true },
  ],
});
