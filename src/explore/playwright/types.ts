import type { BrowserContext, Page } from '@playwright/test';
import type { Client, Cluster, ClusterOptions } from '../../hosts/types.ts';

export interface RaceOptions extends ClusterOptions {
  /** What someone else does meanwhile, all at once. It is tried before each of the page's requests, and after the last. */
  rival?: (client: Client) => unknown;
  /** `lost-response` is tried on each of the page's writes, and `late-event` on each watch event and each rival's write. */
  faults?: readonly ('lost-response' | 'late-event')[];
  /** Runs only this point, as a failure names it. */
  order?: readonly string[];
  /** The most times that the body runs: 100 by default. */
  budget?: number;
}

export interface RaceFixtures {
  readonly page: Page;
  readonly context: BrowserContext;
  readonly cluster: Cluster;
  /** Resolves once the page has gone quiet, the rival has acted and every event has arrived. Call it before you assert. */
  readonly settled: () => Promise<void>;
}

export interface RaceResult {
  readonly runs: number;
  /** Each point that was tried, in words. */
  readonly points: readonly string[];
  /** False if the budget ended it first. */
  readonly triedEveryPoint: boolean;
}

/**
 * Runs `body` once for each point at which the rival or a fault can fall, each time in a new context and cluster.
 * @example
 * await race({ seed, rival: (bob) => bob.patch('cm/theme', { data: { font: 'serif' } }) }, async ({ page, cluster, settled }) => {
 *   await page.goto('/');
 *   await page.getByRole('button', { name: 'Save' }).click();
 *   await settled();
 *   expect((await cluster.get('cm/theme')).data.font).toBe('serif');
 * });
 */
export type Race = (options: RaceOptions, body: (fixtures: RaceFixtures) => unknown) => Promise<RaceResult>;
