// A new cluster, with the few objects that every real one starts with.
import { seedObjects } from './seed.ts';
import type { Settings } from './settings.ts';
import { atTime, type Cluster, emptyCluster } from './store/cluster.ts';

export type ClusterOptions = Partial<Settings> & { readonly now?: number };

const START = Date.UTC(2025, 0, 1);

const SYSTEM_OBJECTS = [
  ...['default', 'kube-node-lease', 'kube-public', 'kube-system'].map((name) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  })),
  ...Object.entries({ cluster: 2_000_000_000, node: 2_000_001_000 }).map(([scope, value]) => ({
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name: `system-${scope}-critical` },
    value,
  })),
  {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'kubernetes', labels: { component: 'apiserver', provider: 'kubernetes' } },
    spec: { clusterIP: '10.0.0.1', ports: [{ name: 'https', port: 443, targetPort: 6443 }] },
  },
];

export function createCluster(options: ClusterOptions = {}): Cluster {
  const { concurrency = 'locked', quirks = [], tick = 1000, seed = 0, historyLimit = 1000, now = START } = options;
  const settings = { concurrency, quirks, tick, seed, historyLimit };
  const seeded = seedObjects(emptyCluster({ ...settings, tick: 0 }, now), SYSTEM_OBJECTS, 'kube-apiserver');
  return atTime({ ...seeded, settings }, now);
}
