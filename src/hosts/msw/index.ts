import { http, type RequestHandler, type WebSocketHandler, type WebSocketLink, ws } from 'msw';
import { hostOf } from '../cluster/controls.ts';
import { fetchOf } from '../cluster/fetch.ts';
import { ANYTHING, checkOptions, TEXT } from '../cluster/options.ts';
import { ApiPrefix } from '../cluster/prefix.ts';
import { answerSocket } from '../cluster/sockets.ts';
import { userFrom } from '../cluster/users.ts';
import type { Cluster, UserOption } from '../types.ts';

export interface HandlerOptions {
  /** Where the app reaches the API: a path such as `/api/kubernetes`, on any origin, or a whole URL. The root by default. */
  apiPrefix?: string;
  /** Who the app's requests are from, unless they have a token. The administrator by default. */
  user?: UserOption;
}

/** msw never lets go of a link, and suites make handlers for every test. */
const links = new Map<string, WebSocketLink>();

/** The handler that took each socket. msw may offer one socket more than once. */
const claims = new WeakMap<object, WebSocketHandler>();
const answered = new WeakSet<object>();

/**
 * msw connects a socket to every handler that matches, each with several listeners, until Node warns of a
 * leak. As for a request, only the first should answer.
 */
function answeringAlone(handler: WebSocketHandler, prefix: ApiPrefix): WebSocketHandler {
  const run = handler.run.bind(handler);
  handler.run = async (connection, ...rest) => {
    const { client } = connection;
    if (!claims.has(client) && prefix.pattern.test(String(client.url))) claims.set(client, handler);
    return claims.get(client) === handler ? run(connection, ...rest) : null;
  };
  return handler;
}

/** Some releases of msw 3 send no headers before a body's first chunk, and a quiet watch has none. An empty one does. */
function startingAtOnce(response: Response): Response {
  const primer = new TransformStream<Uint8Array, Uint8Array>({ start: (stream) => stream.enqueue(new Uint8Array()) });
  return response.body ? new Response(response.body.pipeThrough(primer), response) : response;
}

/**
 * Handlers that answer Kubernetes API requests and WebSocket watches from a cluster. Other requests pass to your own.
 * @example
 * const cluster = createCluster({ seed: manifests });
 * setupWorker(...createHandlers(cluster, { apiPrefix: '/k8s' }), ...otherHandlers);
 */
export function createHandlers(cluster: Cluster, options: HandlerOptions = {}): (RequestHandler | WebSocketHandler)[] {
  checkOptions('createHandlers', options, { apiPrefix: TEXT, user: ANYTHING });
  const { apiPrefix = '/' } = options;
  const host = hostOf(cluster);
  const user = userFrom(options.user);
  const fetch = fetchOf(host, { user });
  const prefix = new ApiPrefix(apiPrefix);
  const requests = http.all(
    ({ request }) => prefix.pattern.test(request.url),
    async ({ request }) => {
      const { url, method, headers, signal } = request;
      const body = await request.arrayBuffer();
      const init = { method, headers, signal, body: body.byteLength > 0 ? body : null };
      return startingAtOnce(await fetch(prefix.strip(url), init));
    },
  );
  const link = links.get(apiPrefix) ?? ws.link(prefix.pattern);
  links.set(apiPrefix, link);
  const watches = link.addEventListener('connection', ({ client, info }) => {
    if (answered.has(client)) return;
    answered.add(client);
    void answerSocket(
      host,
      prefix.strip(client.url),
      {
        protocols: [info.protocols ?? []].flat(),
        send: (message) => client.send(message),
        close: (code, reason) => client.close(code, reason),
        onClose: (listener) => client.addEventListener('close', listener),
      },
      { user },
    );
  });
  return [requests, answeringAlone(watches, prefix)];
}
