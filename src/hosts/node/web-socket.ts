import type { IncomingMessage } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Reply } from '../cluster/replies.ts';
import { chooseProtocol, framesOf } from '../cluster/sockets.ts';
import type { Lifetime } from '../streams/lifetime.ts';

const handshakes = new WebSocketServer({
  noServer: true,
  clientTracking: false,
  maxPayload: 1024,
  handleProtocols: (offered) => chooseProtocol(offered) ?? false,
});

/** Takes the next message only when the last has gone out. */
async function relay(socket: WebSocket, reply: Reply, lifetime: Lifetime): Promise<void> {
  socket.on('error', lifetime.end);
  for await (const frame of framesOf(reply, socket.protocol)) await new Promise((sent) => socket.send(frame, sent));
  socket.close(1000);
}

export function sendOverWebSocket(request: IncomingMessage, reply: Reply, lifetime: Lifetime): void {
  handshakes.handleUpgrade(request, request.socket, Buffer.alloc(0), (socket) => {
    relay(socket, reply, lifetime).catch(() => socket.terminate());
  });
}
