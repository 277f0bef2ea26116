import { http, type RequestHandler, type WebSocketHandler, type WebSocketLink, ws } from 'msw';
import { ApiPrefix } from '../cluster/prefix.ts';
import { watchOverSocket } from '../cluster/socket-watch.ts';
import type { Cluster } from '../types.ts';

export interface HandlerOptions {
  /** Where the app reaches the API: a path such as `/api/kubernetes`, on any origin, or a whole URL. The root by default. */
  apiPrefix?: string;
}

/** msw never lets go of a link, and suites make handlers for every test. */
const links = new Map<string, WebSocketLink>();

/** msw gives a socket to every handler that matches. As for a request, only the first should answer. */
const answered = new WeakSet<object>();

/**
 * Handlers that answer Kubernetes API requests and WebSocket watches from a cluster. Other requests pass to your own.
 * @example
 * const cluster = createCluster({ seed: manifests });
 * setupWorker(...createHandlers(cluster, { apiPrefix: '/k8s' }), ...otherHandlers);
 */
export function createHandlers(
  cluster: Cluster,
  { apiPrefix = '/' }: HandlerOptions = {},
): (RequestHandler | WebSocketHandler)[] {
  const prefix = new ApiPrefix(apiPrefix);
  const requests = http.all(
    ({ request }) => prefix.pattern.test(request.url),
    async ({ request }) => {
      const { url, method, headers, signal } = request;
      const body = await request.arrayBuffer();
      return cluster.fetch(prefix.strip(url), { method, headers, signal, body: body.byteLength > 0 ? body : null });
    },
  );
  const link = links.get(apiPrefix) ?? ws.link(prefix.pattern);
  links.set(apiPrefix, link);
  const watches = link.addEventListener('connection', ({ client }) => {
    if (answered.has(client)) return;
    answered.add(client);
    void watchOverSocket((signal) => cluster.fetch(prefix.strip(client.url), { signal }), {
      send: (message) => client.send(message),
      close: (code, reason) => client.close(code, reason),
      onClose: (listener) => client.addEventListener('close', listener),
    });
  });
  return [requests, watches];
}
