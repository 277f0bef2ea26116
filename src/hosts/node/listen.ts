// An HTTP server whose every request and connection ends when it stops.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { refusalResponse } from '../../apiserver/index.ts';
import { internalError } from '../../apiserver/status.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { createGuard } from './guard.ts';
import type { ListenOptions } from './listen-options.ts';
import { sendWhole } from './respond.ts';

/** The lifetime ends when the response is over, the client has gone, or the server stops. */
export type Handler = (request: IncomingMessage, response: ServerResponse, lifetime: Lifetime) => Promise<void>;

export interface Listener {
  readonly url: string;
  stop(): Promise<void>;
}

/** Longer than Go's clients keep an idle connection, so that they never write to one that is being closed. */
const KEEP_ALIVE_MS = 120_000;

export const wantsWebSocket = ({ headers }: IncomingMessage) => headers.upgrade?.toLowerCase() === 'websocket';

/** Node hands over any upgrade with its body unread. For one to HTTP/2, the request is parsed again without it. */
function declineUpgrade(server: Server, { method, url, headers }: IncomingMessage, socket: Socket, rest: Buffer): void {
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    name === 'upgrade' ? [] : `${name}: ${String(value)}`,
  );
  socket.unshift(
    Buffer.concat([Buffer.from([`${method} ${url} HTTP/1.1`, ...lines, '\r\n'].join('\r\n'), 'latin1'), rest]),
  );
  server.emit('connection', socket);
}

export async function listen(handler: Handler, options: ListenOptions = {}): Promise<Listener> {
  const { port = 0, host = '127.0.0.1', allowHosts = [], allowOrigins } = options;
  const name = host.includes(':') ? `[${host}]` : host;
  const guard = createGuard({ allowHosts: [name, ...allowHosts], allowOrigins });
  const running = new Lifetime();
  const sockets = new Set<Socket>();

  function serve(request: IncomingMessage, response: ServerResponse): void {
    const refusal = guard(request, response);
    if (refusal) return sendWhole(response, refusalResponse(refusal));
    if (request.method === 'OPTIONS' && request.headers.origin) return void response.writeHead(204).end();
    const lifetime = new Lifetime(running);
    response.on('close', lifetime.end);
    handler(request, response, lifetime).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else sendWhole(response, refusalResponse(internalError(String(error))));
    });
  }

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, serve);
  server.on('connection', (socket) => {
    if (!sockets.has(socket)) socket.on('close', () => sockets.delete(socket));
    sockets.add(socket);
  });
  server.on('upgrade', (request, socket: Socket, rest) => {
    if (!wantsWebSocket(request)) return declineUpgrade(server, request, socket, rest);
    // Until the handshake, it can still be refused like any other request.
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    response.assignSocket(socket.on('error', () => socket.destroy()));
    response.on('finish', () => socket.destroySoon());
    serve(request, response);
  });
  await once(server.listen(port, host), 'listening');

  async function stop(): Promise<void> {
    running.end();
    // This turn lets each stream write its last chunk, so that clients see an end and not an error.
    await setImmediate();
    const closed = once(server.close(), 'close');
    for (const socket of sockets) socket.destroy();
    await closed;
  }
  let stopping: Promise<void> | undefined;
  return { url: `http://${name}:${(server.address() as AddressInfo).port}`, stop: () => (stopping ??= stop()) };
}
