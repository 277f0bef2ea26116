// Deployment writes with no port: beside webernetes, in a full store, and without end.
import type * as webernetes from '@ngrok/webernetes';
import { build } from 'esbuild';
import type { Cluster } from '../../src/hosts/index.ts';
import { deployment } from './deployment.ts';
import { createCluster } from './package.ts';
import { atMost, elapsedMs, figure, median, repeat, type Row } from './report.ts';

const ROUNDS = 7;
const OBJECTS_PER_ROUND = 1000;

/** The medians of rounds that take turns, so that a busy moment on the machine slows every side. */
async function alternate<Sides extends (() => Promise<number>)[]>(...sides: Sides) {
  const rounds = await repeat(ROUNDS, () => repeat(sides.length, (side) => sides[side]!()));
  return sides.map((_, side) => median(rounds.map((round) => round[side]!))) as { [Side in keyof Sides]: number };
}

/** Its files import each other without extensions, which Node cannot load. */
async function loadWebernetes(): Promise<typeof webernetes> {
  const outfile = 'node_modules/.cache/webernetes.mjs';
  await build({ entryPoints: ['@ngrok/webernetes'], bundle: true, format: 'esm', platform: 'node', outfile });
  return import(new URL(`../../${outfile}`, import.meta.url).href);
}

async function msPerWrite(createAndUpdate: (name: string) => Promise<unknown>): Promise<number> {
  const ms = await elapsedMs(() => repeat(OBJECTS_PER_ROUND, (n) => createAndUpdate(`web-${n}`).then(() => {})));
  return ms / (2 * OBJECTS_PER_ROUND);
}

export async function inProcessWrites(): Promise<Row[]> {
  const peer = await loadWebernetes();
  function writeToOurs() {
    const cluster = createCluster();
    return msPerWrite(async (name) => {
      const created = await cluster.create(deployment(name));
      created.spec.replicas = 2;
      await cluster.put(created);
    }).finally(cluster.stop);
  }
  async function writeToTheirs() {
    const cluster = new peer.Cluster();
    await cluster.init();
    const { appsv1 } = cluster.api;
    return msPerWrite(async (name) => {
      const created = await appsv1.createNamespacedDeployment({ namespace: 'default', body: deployment(name) });
      created.spec!.replicas = 2;
      await appsv1.replaceNamespacedDeployment({ namespace: 'default', name, body: created });
    }).finally(() => cluster.close());
  }
  const [ours, theirs] = await alternate(writeToOurs, writeToTheirs);
  return [
    {
      measure: 'Deployment create and update, in process',
      ours: figure(1000 / ours, 'a second'),
      against: `webernetes: ${figure(1000 / theirs, 'a second')}`,
      ratio: figure(theirs / ours, '×'),
    },
  ];
}

/** A cluster of `size` Deployments, and a function that changes some, spread over all of them, and times one write. */
async function filled(size: number): Promise<{ cluster: Cluster; write: (times: number) => Promise<number> }> {
  const cluster = createCluster();
  for (let n = 0; n < size; n++) await cluster.create(deployment(`web-${n}`));
  const stride = 7919;
  let writes = 0;
  async function update() {
    writes++;
    await cluster.put(deployment(`web-${(writes * stride) % size}`, writes + 1));
  }
  return { cluster, write: async (times) => (await elapsedMs(() => repeat(times, update))) / times };
}

export async function fullStore(): Promise<Row[]> {
  const [small, large] = [await filled(1000), await filled(100_000)];
  const [few, many] = await alternate(
    () => small.write(OBJECTS_PER_ROUND),
    () => large.write(OBJECTS_PER_ROUND),
  );
  for (const { cluster } of [small, large]) cluster.stop();
  return [
    {
      measure: 'A write with 100,000 objects stored',
      ours: figure(many, 'ms'),
      against: `with 1,000: ${figure(few, 'ms')}`,
      ...atMost(many / few, 2),
    },
  ];
}

export async function endlessWrites(): Promise<Row[]> {
  const { cluster, write } = await filled(100);
  async function heapAfter(writes: number): Promise<number> {
    await write(writes);
    gc!();
    return process.memoryUsage().heapUsed / 1e6;
  }
  const [early, late] = [await heapAfter(10_000), await heapAfter(90_000)];
  cluster.stop();
  return [
    {
      measure: 'Heap after 100,000 writes to 100 objects',
      ours: figure(late, 'MB'),
      against: `after 10,000: ${figure(early, 'MB')}`,
      ...atMost(late / early, 1.1),
    },
  ];
}
