// Starting up and sitting idle, beside a real server.
import { setTimeout as sleep } from 'node:timers/promises';
import { createCluster } from './package.ts';
import { atLeast, atMost, elapsedMs, figure, median, repeat, type Row } from './report.ts';
import { type Running, startFake, startReal, withServer } from './servers.ts';

const IDLE_MS = 5000;

const medianStart = async (times: number, start: () => Promise<Running>) =>
  median(await repeat(times, () => withServer(start, ({ startMs }) => startMs)));

let realStart: Promise<number> | undefined;

/** Several measures are held against it, and it is taken once. */
const realStartMs = () => (realStart ??= medianStart(3, startReal));

export async function againstRealStart(measure: string, ms: number, timesFaster: number): Promise<Row> {
  const real = await realStartMs();
  const against = `a real start: ${figure(real, 'ms')}`;
  return { measure, ours: figure(ms, 'ms'), against, ...atLeast(real / ms, timesFaster) };
}

export async function start(): Promise<Row[]> {
  return [await againstRealStart('`serve`, from start to first answer', await medianStart(9, startFake), 12)];
}

export async function freshCluster(): Promise<Row[]> {
  async function useOnce() {
    const cluster = createCluster();
    await cluster.get('namespace/default');
    cluster.stop();
  }
  const ms = median(await repeat(101, () => elapsedMs(useOnce)));
  return [await againstRealStart('A fresh cluster for one test', ms, 1000)];
}

export async function idleMemory(): Promise<Row[]> {
  const whenIdle = (server: Running) => sleep(IDLE_MS).then(() => server.residentMegabytes());
  const ours = await withServer(startFake, whenIdle);
  const real = await withServer(startReal, whenIdle);
  const against = `kube-apiserver with etcd: ${figure(real, 'MB')}`;
  return [{ measure: 'Memory when idle', ours: figure(ours, 'MB'), against, ...atMost(ours / real, 1 / 3) }];
}
