import { type Cluster, createCluster, seedObjects } from '../../apiserver/index.ts';
import type { Scenario } from '../format/scenario.ts';

type Setting = Pick<Scenario, 'server' | 'given'>;

const started = new WeakMap<Setting, Cluster>();

/** The cluster before the first move. */
export function startCluster(scenario: Setting): Cluster {
  const { concurrency, quirks } = scenario.server;
  const cluster = started.get(scenario) ?? seedObjects(createCluster({ concurrency, quirks }), scenario.given);
  started.set(scenario, cluster);
  return cluster;
}
