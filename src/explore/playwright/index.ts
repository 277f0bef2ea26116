// `kuberace/playwright`: the cluster's fixtures, and `race` on top of them.
import type {
  PlaywrightTestArgs,
  PlaywrightTestOptions,
  PlaywrightWorkerArgs,
  PlaywrightWorkerOptions,
  TestType,
} from '@playwright/test';
import { type KuberaceOptions, test as withCluster } from '../../hosts/playwright/index.ts';
import type { Cluster } from '../../hosts/types.ts';
import { raceIn } from './race.ts';
import type { Race } from './types.ts';

export * from '../../hosts/playwright/index.ts';
export type { Race, RaceFixtures, RaceOptions, RaceResult } from './types.ts';

// Spelled out, because the inferred type names `playwright`, which a user's package manager may hide.
type Test = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & KuberaceOptions & { cluster: Cluster; race: Race },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/**
 * Playwright's `test`, with a new `cluster` for each test behind the app's API prefix, and with `race`.
 * @example
 * test.use({ apiPrefix: '/k8s' });
 * test('lists config maps', async ({ page, cluster }) => {
 *   cluster.seed({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' } });
 *   await page.goto('/');
 *   await expect(page.getByText('settings')).toBeVisible();
 * });
 */
export const test: Test = withCluster.extend<{ race: Race }>({
  race: ({ browser, apiPrefix, user, clusterOptions, playgroundUrl, keepSecrets }, provide, testInfo) =>
    provide(raceIn({ browser, apiPrefix, user, clusterOptions, playgroundUrl, keepSecrets, testInfo })),
});
