// Starts `kuberace serve` or a real kube-apiserver with etcd, each in processes of its own.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { urlTarget } from '../conformance/targets.ts';

export const CLI = 'dist/lib/cli.js';

export interface Running {
  readonly url: string;
  readonly token?: string;
  /** From starting its process to a 200 from `/readyz`. */
  readonly startMs: number;
  residentMegabytes(): number;
  stop(): Promise<void>;
}

async function firstLine({ stdout, spawnargs }: ChildProcess): Promise<string> {
  for await (const line of createInterface(stdout!)) return line;
  throw new Error(`${spawnargs.join(' ')} did not start.`);
}

function residentMegabytes(isCounted: (pid: number, parent: number, command: string) => boolean): number {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,comm='], { encoding: 'utf8' });
  return table
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
    .filter(([pid, parent, , command = '']) => isCounted(Number(pid), Number(parent), command))
    .reduce((total, [, , kibibytes]) => total + (Number(kibibytes) * 1024) / 1e6, 0);
}

export async function startFake(): Promise<Running> {
  // Node reads this machine's extra certificates before it runs any program, which is no part of ours.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const start = performance.now();
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const url = await firstLine(child);
  const { status } = await urlTarget(url).send({ method: 'GET', path: '/readyz' });
  if (status !== 200) throw new Error(`/readyz answered ${status}.`);
  return {
    url,
    startMs: performance.now() - start,
    residentMegabytes: () => residentMegabytes((pid) => pid === child.pid),
    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}

export async function startReal(...flags: string[]): Promise<Running> {
  const reportAndWait = 'echo "$APISERVER_URL $APISERVER_TOKEN $KUBECONFIG"; cat';
  const child = spawn('tools/real-apiserver', [...flags, '--', 'sh', '-c', reportAndWait], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [url = '', token, ...kubeconfig] = (await firstLine(child)).split(' ');
  return {
    url,
    token,
    // The script writes this file just before it starts etcd, so its downloads and key generation are not counted.
    startMs: Date.now() - statSync(kubeconfig.join(' ')).mtimeMs,
    residentMegabytes: () =>
      residentMegabytes((_, parent, command) => parent === child.pid && /(etcd|kube-apiserver)$/.test(command)),
    async stop() {
      child.stdin.end();
      await once(child, 'exit');
    },
  };
}

export async function withServer<T>(start: () => Promise<Running>, measure: (server: Running) => T | Promise<T>) {
  const server = await start();
  try {
    return await measure(server);
  } finally {
    await server.stop();
  }
}
