// What controllers cost: a running Deployment beside the real control plane's, and how the work grows with its size.
import { setTimeout as sleep } from 'node:timers/promises';
import type { apps } from '../../src/apiserver/generated/types.ts';
import { urlTarget } from '../conformance/targets.ts';
import { deployment } from './deployment.ts';
import { createCluster } from './package.ts';
import { atLeast, atMost, elapsedMs, figure, median, repeat, type Row } from './report.ts';
import { type Running, startReal, withServer } from './servers.ts';

const POLL_MS = 20;
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

async function readyInFake(replicas: number): Promise<number> {
  let stop = () => {};
  const ms = await elapsedMs(async () => {
    const cluster = createCluster({ workloads: true });
    stop = cluster.stop;
    await cluster.create(deployment('web', replicas));
    await cluster.settled();
    const { status } = await cluster.get('deployment/web');
    if (status.readyReplicas !== replicas) throw new Error(`${status.readyReplicas} of ${replicas} pods are ready.`);
  });
  stop();
  return ms;
}

async function readyInReal({ url, token, startMs }: Running): Promise<number> {
  const server = urlTarget(url, token);
  const headers = { 'content-type': 'application/json' };
  async function isReady(): Promise<boolean> {
    const { body } = await server.send({ method: 'GET', path: `${DEPLOYMENTS}/web` });
    return (JSON.parse(body) as apps.Deployment).status.readyReplicas === 3;
  }
  const rolloutMs = await elapsedMs(async () => {
    const reply = await server.send({
      method: 'POST',
      path: DEPLOYMENTS,
      headers,
      body: JSON.stringify(deployment('web', 3)),
    });
    if (reply.status !== 201) throw new Error(reply.body);
    while (!(await isReady())) await sleep(POLL_MS);
  });
  return startMs + rolloutMs;
}

export async function readyDeployment(): Promise<Row[]> {
  const samples = await repeat(21, () => readyInFake(3));
  const real = median(await repeat(3, () => withServer(() => startReal('--workloads'), readyInReal)));
  const [ours, first = 0] = [median(samples), samples[0]];
  const against = `the real control plane: ${figure(real, 'ms')}`;
  return [
    {
      measure: 'A fresh cluster with a ready three-pod Deployment',
      ours: figure(ours, 'ms'),
      against,
      ...atLeast(real / ours, 100),
    },
    {
      measure: 'The first such cluster in a process',
      ours: figure(first, 'ms'),
      against,
      ratio: figure(real / first, '×'),
    },
  ];
}

/** Ten times the work should take about ten times as long. The sizes take turns, after a round that is not counted. */
async function growth(measure: string, size: number, msFor: (size: number) => Promise<number>): Promise<Row> {
  const [, ...rounds] = await repeat(6, async () => ({ small: await msFor(size / 10), large: await msFor(size) }));
  const [small, large] = [median(rounds.map((round) => round.small)), median(rounds.map((round) => round.large))];
  return {
    measure,
    ours: figure(large, 'ms'),
    against: `a tenth as many: ${figure(small, 'ms')}`,
    ...atMost(large / small, 15),
  };
}

const configMap = (name: string, metadata: object = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
});

async function collect(dependents: number): Promise<number> {
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: 'owner' }];
  const seed = Array.from({ length: dependents }, (_, index) => configMap(`dependent-${index}`, { ownerReferences }));
  const cluster = createCluster({ controllers: true, seed: [configMap('owner', { uid: 'owner' }), ...seed] });
  await cluster.settled();
  const ms = await elapsedMs(() => cluster.delete('cm/owner').then(() => cluster.settled()));
  const left = await cluster.list('configmaps');
  cluster.stop();
  if (left.length > 0) throw new Error(`${left.length} dependents were not collected.`);
  return ms;
}

/** Timers get a turn now and then, as they would in a test, so the controllers work all along. */
async function createMany(count: number, controllers: boolean): Promise<number> {
  const cluster = createCluster({ controllers });
  const ms = await elapsedMs(async () => {
    for (let index = 0; index < count; index++) {
      await cluster.create(configMap(`config-${index}`));
      if (index % 100 === 0) await new Promise(setImmediate);
    }
    await cluster.settled();
  });
  cluster.stop();
  return ms;
}

export async function manyPods(): Promise<Row[]> {
  return [await growth('A Deployment of 1,000 pods, until all are ready', 1000, readyInFake)];
}

export async function manyObjects(): Promise<Row[]> {
  const collecting = await growth('Collecting 5,000 dependents', 5000, collect);
  const rounds = await repeat(3, async () => ({
    off: await createMany(100_000, false),
    on: await createMany(100_000, true),
  }));
  const [off, on] = [median(rounds.map((round) => round.off)), median(rounds.map((round) => round.on))];
  const against = `with them off: ${figure(off, 'ms')}`;
  return [
    collecting,
    { measure: '100,000 creates with `controllers: true`', ours: figure(on, 'ms'), against, ...atMost(on / off, 1.5) },
  ];
}
