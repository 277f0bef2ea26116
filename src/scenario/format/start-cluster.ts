import { bootstrap, rememberingObjects, seedObjects } from '../../apiserver/index.ts';
import { CONTROLLERS, runToRest, seedWorkloads, startQueue } from '../../controllers/index.ts';
import type { Scenario } from './scenario.ts';

type Setting = Pick<Scenario, 'server' | 'given'>;

/** Enough for some 400 pods. What is left to do after that is done during the run. */
const MAX_STARTING_WRITES = 2000;

/** The cluster before the first move. Under `workloads`, the starting objects have come to rest, and no time has passed. */
export const startCluster = rememberingObjects(({ server: { concurrency, quirks, workloads }, given }: Setting) => {
  const empty = bootstrap({ concurrency, quirks, workloads });
  if (!workloads) return seedObjects(empty, given);
  const seeded = seedWorkloads({ ...empty, settings: { ...empty.settings, tick: 0 } }, given);
  const { cluster } = runToRest({ cluster: seeded, queue: startQueue(CONTROLLERS) }, MAX_STARTING_WRITES);
  return { ...cluster, settings: empty.settings };
});
