import type { IncomingMessage } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import type { WatchEvent } from '../../apiserver/index.ts';
import { eventLine } from '../streams/pump-watch.ts';
import type { Lifetime } from '../streams/lifetime.ts';

const handshakes = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: 1024 });

async function relay(socket: WebSocket, batches: AsyncIterable<WatchEvent[]>, lifetime: Lifetime): Promise<void> {
  socket.on('error', lifetime.end);
  for await (const events of batches) {
    for (const event of events) await new Promise((sent) => socket.send(eventLine(event), sent));
  }
  socket.close(1000);
}

/** One text message for each event, as the real server sends them. */
export function sendOverWebSocket(
  request: IncomingMessage,
  batches: AsyncIterable<WatchEvent[]>,
  lifetime: Lifetime,
): void {
  handshakes.handleUpgrade(request, request.socket, Buffer.alloc(0), (socket) => void relay(socket, batches, lifetime));
}
