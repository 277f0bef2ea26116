import type { TestInfo } from '@playwright/test';
import type { Cluster } from '../types.ts';

export async function attachTimeline(cluster: Cluster, testInfo: TestInfo, playgroundUrl?: string): Promise<void> {
  // The test's own failure matters more than a timeline that is too long for a link.
  const body = await cluster.link(playgroundUrl).catch((error: Error) => `There is no link: ${error.message}`);
  await testInfo.attach('kuberace timeline', { body, contentType: 'text/plain' });
}
