// What Node leaves to whoever takes over a connection. Whatever a client sends, at worst its own connection is closed.
import { type IncomingMessage, type Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { Lifetime } from '../streams/lifetime.ts';

interface Connection {
  readonly lifetime: Lifetime;
  /** That of its latest request. Answers go out in order, so this one ends last. */
  latest?: Lifetime;
}

type Serve = (request: IncomingMessage, response: ServerResponse, lifetime: Lifetime) => void;

export const wantsWebSocket = ({ headers }: IncomingMessage) => headers.upgrade?.toLowerCase() === 'websocket';

/** Node hands over any upgrade with its body unread. For one to HTTP/2, the request is parsed again without it. */
function declineUpgrade(server: Server, { method, url, headers }: IncomingMessage, socket: Socket, rest: Buffer): void {
  const lines = Object.entries(headers).flatMap(([name, value]) =>
    name === 'upgrade' ? [] : `${name}: ${String(value)}`,
  );
  const head = Buffer.from([`${method} ${url} HTTP/1.1`, ...lines, '\r\n'].join('\r\n'), 'latin1');
  socket.unshift(Buffer.concat([head, rest]));
  server.emit('encrypted' in socket ? 'secureConnection' : 'connection', socket);
}

/** Until the handshake, a WebSocket can still be refused like any other request. */
function responseBeforeHandshake(request: IncomingMessage, socket: Socket): ServerResponse {
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.assignSocket(socket);
  return response.on('finish', () => socket.destroySoon());
}

/** Gives each request and WebSocket to `serve`, with a lifetime that ends with its answer, its connection or `running`. */
export function serveConnections(server: Server, running: Lifetime, serve: Serve): void {
  const connections = new WeakMap<Socket, Connection>();

  function connectionOf(socket: Socket): Connection {
    const known = connections.get(socket);
    if (known) return known;
    const connection = { lifetime: new Lifetime(running) };
    socket.on('close', connection.lifetime.end).on('error', () => socket.destroy());
    connections.set(socket, connection);
    return connection;
  }

  function accept(request: IncomingMessage, response: ServerResponse): void {
    const connection = connectionOf(request.socket);
    const lifetime = (connection.latest = new Lifetime(connection.lifetime));
    response.on('close', lifetime.end);
    serve(request, response, lifetime);
  }

  /** An upgrade may follow other requests without waiting for their answers, which still need the socket. */
  async function upgrade(request: IncomingMessage, socket: Socket, rest: Buffer): Promise<void> {
    const { lifetime, latest } = connectionOf(socket);
    await latest?.over();
    if (lifetime.ended) socket.destroy();
    else if (wantsWebSocket(request)) accept(request, responseBeforeHandshake(request, socket));
    else declineUpgrade(server, request, socket, rest);
  }

  server.on('request', accept);
  server.on('upgrade', (request, socket: Socket, rest) => {
    upgrade(request, socket, rest).catch(() => socket.destroy());
  });
}
