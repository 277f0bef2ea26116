import { bootstrap, type ClusterState, rememberingObjects, seedObjects } from '../../apiserver/index.ts';
import { CONTROLLERS, runToRest, seedWorkloads, startQueue } from '../../controllers/index.ts';
import { configurationsOf, replyTo } from '../webhooks/declared.ts';
import type { Scenario } from './scenario.ts';

export type Setting = Pick<Scenario, 'server' | 'given'> & Partial<Pick<Scenario, 'webhooks'>>;

/** Enough for some 400 pods. What is left to do after that is done during the run. */
const MAX_STARTING_WRITES = 2000;

/** The cluster before the first move. Under `workloads`, the starting objects have come to rest, and no time has passed. */
export const startCluster = rememberingObjects(({ server, given, webhooks = [] }: Setting) => {
  const { concurrency, quirks, workloads } = server;
  const empty = bootstrap({ concurrency, quirks, workloads });
  const withConfigurations = (cluster: ClusterState) => seedObjects(cluster, configurationsOf(webhooks, cluster));
  if (!workloads) return withConfigurations(seedObjects(empty, given));
  const seeded = withConfigurations(seedWorkloads({ ...empty, settings: { ...empty.settings, tick: 0 } }, given));
  const start = { cluster: seeded, queue: startQueue(CONTROLLERS) };
  const { cluster } = runToRest(start, MAX_STARTING_WRITES, (now) => (callOut) => replyTo(webhooks, callOut, now));
  return { ...cluster, settings: empty.settings };
});
