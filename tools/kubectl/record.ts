// Runs real kubectl through a proxy on loopback that notes each request, and lets others write between two of them.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseYamlDocuments, warningsOf } from '../../src/apiserver/index.ts';
import { fromProtobuf } from '../../src/apiserver/wire/protobuf.ts';
import { splitWords } from '../../src/client/kubectl/words.ts';
import type { Json } from '../../src/json/json.ts';
import { edited } from './compare.ts';
import type { ScriptStep, Traffic, Transcript, Typed } from './transcript.ts';

export interface Server {
  readonly url: string;
  readonly token: string;
}

const DISCOVERY = /^\/(openapi\/.*|version|api(\/[^/]+)?|apis(\/[^/]+){0,2})(\?.*)?$/;

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text || undefined;
  }
}

function trafficOf({ method = '', url = '', headers }: http.IncomingMessage, bytes: Buffer): Traffic {
  const isProtobuf = headers['content-type']?.includes('protobuf') || undefined;
  const body = isProtobuf ? fromProtobuf({ method, path: url, body: bytes }, { apiVersion: '', kind: '' }).body : bytes;
  return {
    method,
    path: url,
    contentType: method === 'PATCH' ? headers['content-type'] : undefined,
    wantsTable: headers.accept?.includes('as=Table') || undefined,
    impersonates: headers['impersonate-user'] as string | undefined,
    isProtobuf,
    sent: parsed(String(body)),
    status: 0,
  };
}

function forward(server: Server, from: http.IncomingMessage, body: Buffer, to: http.ServerResponse, noted?: Traffic) {
  const accept = noted && from.headers.accept?.includes('protobuf') ? 'application/json' : from.headers.accept;
  const headers = { ...from.headers, accept, 'accept-encoding': 'identity', authorization: `Bearer ${server.token}` };
  const options = { method: from.method, headers: { ...headers, accept: accept ?? '*/*' }, rejectUnauthorized: false };
  const request = https.request(server.url + from.url, options, (response) => {
    to.writeHead(response.statusCode ?? 0, response.headers).flushHeaders();
    response.on('error', () => to.destroy()).pipe(to);
    if (!noted) return;
    const warnings = warningsOf({ headers: { warning: response.headers.warning ?? '' } });
    Object.assign(noted, { status: response.statusCode, warnings: warnings.length > 0 ? warnings : undefined });
    const isWatch = noted.status === 200 && noted.path.includes('watch=true');
    const chunks: Buffer[] = [];
    response.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      const text = Buffer.concat(chunks).toString();
      const lines = () => text.split('\n').slice(0, -1);
      noted.answer = isWatch ? lines().map((line) => parsed(line) ?? null) : parsed(text);
    });
  });
  to.on('close', () => request.destroy());
  request.on('error', () => to.destroy()).end(body);
}

/** A file that is saved unchanged cancels the edit. */
const saved = (text: string, step: Typed) =>
  step.set ? JSON.stringify(edited(parseYamlDocuments(text)[0] ?? null, step)) : text;

/** Runs a script in a namespace, which must exist. `cache` is a folder for kubectl's discovery. */
export async function record(server: Server, namespace: string, script: readonly ScriptStep[], cache: string) {
  const folder = mkdtempSync(join(tmpdir(), 'kuberace-kubectl-'));
  let current: { step: ScriptStep; traffic: Traffic[] } | undefined;

  function run({ kubectl, body, seconds = 90 }: ScriptStep, url: string) {
    const kubeconfig = join(folder, `${new URL(url).port}.json`);
    const config = {
      'current-context': 'a',
      clusters: [{ name: 'a', cluster: { server: url, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'a', user: { token: server.token } }],
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a', namespace } }],
    };
    writeFileSync(kubeconfig, JSON.stringify(config));
    const editor = `sh -c 'curl -s --noproxy "*" --data-binary @"$0" -o "$0" ${url}/editor'`;
    const env = { PATH: process.env.PATH, KUBECONFIG: kubeconfig, KUBECACHEDIR: cache, KUBE_EDITOR: editor };
    return new Promise<Pick<Transcript, 'stdout' | 'stderr' | 'exitCode'>>((resolve) => {
      const options = { env: { ...env, HOME: folder, TMPDIR: folder }, timeout: seconds * 1000 };
      const child = execFile('kubectl', splitWords(kubectl), options, (_, stdout, stderr) =>
        resolve({ stdout, stderr, exitCode: child.killed ? -1 : (child.exitCode ?? -1) }),
      );
      child.stdin?.on('error', () => undefined).end(typeof body === 'string' ? body : JSON.stringify(body));
    });
  }

  async function serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const body = await buffer(request);
    if (request.url === '/editor' && current) return void response.end(saved(String(body), current.step));
    if (!current || DISCOVERY.test(request.url ?? '')) return forward(server, request, body, response);
    const noted = trafficOf(request, body);
    const number = current.traffic.push(noted);
    const rival = current.step.before?.[number];
    if (rival) await run(rival, server.url);
    forward(server, request, body, response, noted);
  }

  const proxy = http.createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const transcripts: Transcript[] = [];
  try {
    for (const step of script) {
      const { kubectl, body, set, setup } = step;
      current = { step, traffic: [] };
      const result = await run(step, setup ? server.url : `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
      if (!setup)
        transcripts.push({ kubectl, body, set, namespace, now: Date.now(), traffic: current.traffic, ...result });
      else if (result.exitCode !== 0) throw new Error(`kubectl ${kubectl}: ${result.stderr}`);
    }
    return transcripts;
  } finally {
    proxy.closeAllConnections();
    proxy.close();
    rmSync(folder, { recursive: true });
  }
}

/** Runs something with a cache for kubectl and the server that `tools/real-apiserver` started. */
export async function withRecorder<T>(
  work: (recordIn: (namespace: string, script: readonly ScriptStep[]) => Promise<Transcript[]>) => Promise<T>,
): Promise<T> {
  const { APISERVER_URL: url, APISERVER_TOKEN: token = '' } = process.env;
  if (!url) throw new Error('Run this under tools/real-apiserver.');
  const cache = mkdtempSync(join(tmpdir(), 'kuberace-kubectl-'));
  try {
    return await work((namespace, script) =>
      record({ url, token }, namespace, [{ kubectl: `create namespace ${namespace}`, setup: true }, ...script], cache),
    );
  } finally {
    rmSync(cache, { recursive: true });
  }
}
