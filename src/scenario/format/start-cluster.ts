import { bootstrap, rememberingObjects, seedObjects } from '../../apiserver/index.ts';
import type { Scenario } from './scenario.ts';

type Setting = Pick<Scenario, 'server' | 'given'>;

/** The cluster before the first move. */
export const startCluster = rememberingObjects(({ server: { concurrency, quirks }, given }: Setting) =>
  seedObjects(bootstrap({ concurrency, quirks }), given),
);
