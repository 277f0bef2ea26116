// An HTTP server whose every request and connection ends when it stops.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { refusalResponse } from '../../apiserver/index.ts';
import { internalError } from '../../apiserver/status.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { serveConnections } from './connections.ts';
import { createGuard, hostsAllowedBy } from './guard.ts';
import type { ListenOptions } from './listen-options.ts';
import { sendWhole } from './respond.ts';

/** The lifetime ends when the response is over, the client has gone, or the server stops. */
export type Handler = (request: IncomingMessage, response: ServerResponse, lifetime: Lifetime) => Promise<void>;

export interface Listener {
  readonly url: string;
  /** With TLS, in PEM. */
  readonly certificate?: string;
  stop(): Promise<void>;
}

/** Longer than Go's clients keep an idle connection, so that they never write to one that is being closed. */
const KEEP_ALIVE_MS = 120_000;

async function createSecureServer(hosts: ReadonlySet<string>): Promise<{ server: Server; certificate: string }> {
  const [https, { certificateFor }] = await Promise.all([import('node:https'), import('./certificate.ts')]);
  const { cert, key } = await certificateFor([...hosts].filter((host) => host !== '*'));
  return { server: https.createServer({ cert, key, keepAliveTimeout: KEEP_ALIVE_MS }), certificate: cert };
}

export async function listen(handler: Handler, options: ListenOptions = {}): Promise<Listener> {
  const { port = 0, host = '127.0.0.1', allowHosts = [], allowOrigins, tls } = options;
  const name = host.includes(':') ? `[${host}]` : host;
  const access = { allowHosts: [name, ...allowHosts], allowOrigins };
  const guard = createGuard(access);
  const running = new Lifetime();
  const sockets = new Set<Socket>();

  async function serve(request: IncomingMessage, response: ServerResponse, lifetime: Lifetime): Promise<void> {
    try {
      const refusal = guard(request, response);
      if (refusal) sendWhole(response, refusalResponse(refusal));
      else if (request.method === 'OPTIONS' && request.headers.origin) response.writeHead(204).end();
      else await handler(request, response, lifetime);
    } catch (error) {
      sendWhole(response, refusalResponse(internalError(String(error))));
    }
  }

  const { server, certificate } = tls
    ? await createSecureServer(hostsAllowedBy(access))
    : { server: createServer({ keepAliveTimeout: KEEP_ALIVE_MS }) };
  serveConnections(server, running, (request, response, lifetime) => {
    // Once an answer has begun, not even an error can be sent.
    serve(request, response, lifetime).catch(() => response.destroy());
  });
  server.on('connection', (socket) => {
    if (!sockets.has(socket)) socket.on('close', () => sockets.delete(socket));
    sockets.add(socket);
  });
  await once(server.listen(port, host), 'listening');
  // A connection that cannot be accepted, for want of a file descriptor, fails alone.
  server.on('error', () => {});

  async function stop(): Promise<void> {
    running.end();
    // This turn lets each stream write its last chunk, so that clients see an end and not an error.
    await setImmediate();
    const closed = once(server.close(), 'close');
    for (const socket of sockets) socket.destroy();
    await closed;
  }
  let stopping: Promise<void> | undefined;
  const url = `${tls ? 'https' : 'http'}://${name}:${(server.address() as AddressInfo).port}`;
  return { url, certificate, stop: () => (stopping ??= stop()) };
}
