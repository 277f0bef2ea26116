// The servers that cases are played against.
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiRequest, type ApiResponse, atTime, bootstrap, handle, pollWatch } from '../../src/apiserver/index.ts';

/** A whole response. A watch has run to its end, and its body has one event a line. */
export type Reply = Omit<ApiResponse, 'watch'>;

export interface Target {
  send(request: ApiRequest): Promise<Reply>;
  /** Lets time pass on the server's clock, and its background work happen. */
  pause(ms: number): Promise<void>;
}

/**
 * The core with no host around it. Nothing can happen while a watch is open, so a watch ends at once. Its clock moves
 * with each write, as a scenario's does, unless it is to follow the pauses alone.
 */
export function coreTarget(followsPauses = false): Target {
  let cluster = bootstrap(followsPauses ? { now: Date.now(), tick: 0 } : {});
  return {
    async send(request) {
      const { response, cluster: next } = handle(cluster, request);
      cluster = next;
      if (!response.watch) return response;
      const { events } = pollWatch(cluster, response.watch);
      return { ...response, body: events.map((event) => `${JSON.stringify(event)}\n`).join('') };
    },
    async pause(ms) {
      cluster = atTime(cluster, cluster.now + ms);
    },
  };
}

/** A server on a port. Its certificate is not checked, because a test server signs its own. */
export function urlTarget(url: string, token?: string): Target {
  const transport = url.startsWith('https:') ? https : http;
  const open = ({ method, path, headers, body }: ApiRequest) =>
    new Promise<http.IncomingMessage>((resolve, reject) => {
      const options = {
        method,
        rejectUnauthorized: false,
        timeout: 20_000,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body !== undefined && { 'content-length': Buffer.byteLength(body) }),
          ...headers,
        },
      };
      const request = transport.request(url + path, options, resolve);
      request.on('timeout', () => request.destroy(new Error(`${method} ${path} got no answer in time`)));
      request.on('error', reject).end(body);
    });
  return {
    async send(request) {
      const response = await open(request);
      const headers = Object.entries(response.headers).map(([name, value]) => [name, String(value)]);
      return { status: response.statusCode ?? 0, headers: Object.fromEntries(headers), body: await text(response) };
    },
    pause: (ms) => sleep(ms),
  };
}
