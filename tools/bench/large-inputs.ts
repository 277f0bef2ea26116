// Ten times the input should cost about ten times as much, and a page the same however long its list.
import type { Cluster } from '../../src/hosts/index.ts';
import { createCluster } from './package.ts';
import { atMost, elapsedMs, figure, median, repeat, type Row } from './report.ts';

const MAPS = '/api/v1/namespaces/default/configmaps';
const configMap = (name: string, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
});

function withCluster<T>(measure: (cluster: Cluster) => Promise<T>): Promise<T> {
  const cluster = createCluster();
  return measure(cluster).finally(cluster.stop);
}

const pageMs = (objects: number) =>
  withCluster(async (cluster) => {
    cluster.seed(Array.from({ length: objects }, (_, n) => configMap(`map-${n}`)));
    return median(await repeat(101, () => elapsedMs(() => cluster.fetch(`${MAPS}?limit=100`))));
  });

const ownersMs = (count: number) =>
  withCluster(async (cluster) => {
    const ownerReferences = Array.from({ length: count }, (_, n) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      name: `s${n}`,
      uid: `u${n}`,
    }));
    // As text, because the typed client passes only a small object as a value, which would flatter the smaller size.
    async function create(n: number): Promise<void> {
      const body = JSON.stringify(configMap(`owned-${n}`, { ownerReferences }));
      const { status } = await cluster.fetch(MAPS, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      });
      if (status !== 201) throw new Error(`The create got ${status}.`);
    }
    return median(await repeat(9, (n) => elapsedMs(() => create(n))));
  });

const heapAfterRewrites = (writes: number) =>
  withCluster(async (cluster) => {
    await cluster.create(configMap('large'));
    for (let n = 0; n < writes; n++)
      await cluster.put({ ...configMap('large'), data: { text: String(n).padEnd(900_000, 'x') } });
    gc!();
    return process.memoryUsage().heapUsed / 1e6;
  });

async function compared(
  measure: string,
  [small, large]: [number, number],
  cost: (size: number) => Promise<number>,
  unit: string,
  target: number,
): Promise<Row> {
  const [few, many] = [await cost(small), await cost(large)];
  return {
    measure,
    ours: figure(many, unit),
    against: `with ${small.toLocaleString('en')}: ${figure(few, unit)}`,
    ...atMost(many / few, target),
  };
}

export const largeInputs = async (): Promise<Row[]> => [
  await compared('A page of 100 from a list of 20,000', [2000, 20_000], pageMs, 'ms', 2),
  await compared('Creating an object with 12,000 owners', [1200, 12_000], ownersMs, 'ms', 15),
  await compared('Heap after 1,000 rewrites of a 900 kB ConfigMap', [100, 1000], heapAfterRewrites, 'MB', 2),
];
