import {
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  test as base,
  type TestInfo,
  type TestType,
} from '@playwright/test';
import { controlsOf } from '../cluster/controls.ts';
import { ApiPrefix } from '../cluster/prefix.ts';
import { startHost } from '../cluster/start.ts';
import type { Cluster, ClusterOptions } from '../types.ts';
import { routeApi } from './route.ts';

export { expect } from '@playwright/test';

/** Set these with `test.use`, or under `use` in the Playwright config. */
export interface KuberaceOptions {
  /** Where the app reaches the API: a path such as `/api/kubernetes`, on any origin, or a whole URL. The root by default. */
  apiPrefix: string;
  /** How each test's cluster starts. */
  clusterOptions: ClusterOptions;
  /** The playground that a failed test's link opens in. By default, the one that `npx kuberace` serves. */
  playgroundUrl: string | undefined;
}

type Fixtures = KuberaceOptions & { cluster: Cluster };

// Spelled out, because the inferred type names `playwright`, which a user's package manager may hide.
type Test = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & Fixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

async function attachTimeline(cluster: Cluster, testInfo: TestInfo, playgroundUrl?: string): Promise<void> {
  // The test's own failure matters more than a timeline that is too long for a link.
  const body = await cluster.link(playgroundUrl).catch((error: Error) => `There is no link: ${error.message}`);
  await testInfo.attach('kuberace timeline', { body, contentType: 'text/plain' });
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
export const test: Test = base.extend<Fixtures>({
  apiPrefix: ['/', { option: true }],
  clusterOptions: [{}, { option: true }],
  playgroundUrl: [undefined, { option: true }],
  cluster: [
    async ({ context, apiPrefix, clusterOptions, playgroundUrl }, provide, testInfo) => {
      const host = startHost(clusterOptions);
      const cluster = controlsOf(host);
      await routeApi(context, host, new ApiPrefix(apiPrefix));
      await provide(cluster);

      const [leak] = host.interventions.leaks;
      cluster.stop();
      const failed = testInfo.status === 'failed' || testInfo.status === 'timedOut';
      if (failed || leak) await attachTimeline(cluster, testInfo, playgroundUrl);
      if (leak && testInfo.status !== 'skipped') throw leak;
    },
    // A test that never names the cluster still must not reach a real one.
    { auto: true },
  ],
});
