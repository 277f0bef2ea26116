// Deployment writes over HTTP, beside a real server.
import { Client, type Dispatcher } from 'undici';
import { deployment } from './deployment.ts';
import { atLeast, figure, median, repeat, type Row } from './report.ts';
import { type Running, startFake, startReal, withServer } from './servers.ts';

const CONNECTIONS = 16;
const WARM_UP_MS = 6000;
const ROUNDS = 5;
const ROUND_MS = 2000;
const DEPLOYMENTS = '/apis/apps/v1/namespaces/default/deployments';

const imagePatch = (image: string) =>
  JSON.stringify({ spec: { template: { spec: { containers: [{ name: 'web', image }] } } } });

/** Creates, replaces and patches one Deployment after another until the time is up, and counts the writes. */
async function writeUntil(deadline: number, { url, token }: Running, prefix: string): Promise<number> {
  // A test server signs its own certificate.
  const connection = new Client(url, { connect: { rejectUnauthorized: false } });
  let writes = 0;
  async function write(method: Dispatcher.HttpMethod, path: string, body: string, type = 'application/json') {
    const headers = { 'content-type': type, 'user-agent': 'bench', authorization: token && `Bearer ${token}` };
    const response = await connection.request({ method, path, headers, body });
    const answer = await response.body.text();
    if (response.statusCode >= 300) throw new Error(`${method} ${path} was refused: ${answer}`);
    writes++;
    return answer;
  }
  while (performance.now() < deadline) {
    const name = `${prefix}-${writes}`;
    const created = await write('POST', DEPLOYMENTS, JSON.stringify(deployment(name)));
    await write('PUT', `${DEPLOYMENTS}/${name}`, created.replace('"replicas":1', '"replicas":2'));
    await write(
      'PATCH',
      `${DEPLOYMENTS}/${name}`,
      imagePatch(`${name}:1.28`),
      'application/strategic-merge-patch+json',
    );
  }
  await connection.close();
  return writes;
}

async function writesPerSecond(server: Running): Promise<number> {
  async function load(phase: string, ms: number): Promise<number> {
    const start = performance.now();
    const writers = Array.from({ length: CONNECTIONS }, (_, n) => writeUntil(start + ms, server, `${phase}-${n}`));
    const writes = (await Promise.all(writers)).reduce((total, count) => total + count);
    return (writes * 1000) / (performance.now() - start);
  }
  await load('warm-up', WARM_UP_MS);
  return median(await repeat(ROUNDS, (round) => load(`round-${round}`, ROUND_MS)));
}

export async function httpWrites(): Promise<Row[]> {
  const ours = await withServer(startFake, writesPerSecond);
  const real = await withServer(startReal, writesPerSecond);
  return [
    {
      measure: 'Deployment writes over HTTP',
      ours: figure(ours, 'a second'),
      against: `kube-apiserver with etcd: ${figure(real, 'a second')}`,
      ...atLeast(ours / real, 4),
    },
  ];
}
