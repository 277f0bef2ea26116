// A new cluster, with the few objects that every real one starts with.
import { remembering } from '../json/remember.ts';
import { withDefaultRoles } from './auth/default-roles.ts';
import { seedObjects } from './seed.ts';
import type { Settings } from './settings.ts';
import { atTime, type ClusterState, emptyCluster } from './store/cluster.ts';

export type BootstrapOptions = Partial<Settings> & { readonly now?: number };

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

const PLAIN: Settings = { concurrency: 'locked', quirks: [], tick: 0, seed: 0, historyLimit: 1000, workloads: false };

/** A cluster never changes, so all that start in the same second can share their first objects. */
const started = remembering((key: string) => {
  const [seed, second] = key.split(' ').map(Number) as [number, number];
  return seedObjects(
    withDefaultRoles(emptyCluster({ ...PLAIN, seed }, second * 1000)),
    SYSTEM_OBJECTS,
    'kube-apiserver',
  );
}, 8);

export function bootstrap(options: BootstrapOptions = {}): ClusterState {
  const { concurrency = 'locked', quirks = [], tick = 1000, seed = 0, historyLimit = 1000, now = START } = options;
  const settings = { concurrency, quirks, tick, seed, historyLimit, workloads: options.workloads ?? false };
  return atTime({ ...started(`${seed} ${Math.floor(now / 1000)}`), settings }, now);
}
