import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { MAX_BODY_BYTES } from '../../apiserver/index.ts';
import type { Host } from '../cluster/host.ts';
import { credentialsIn } from '../cluster/sockets.ts';
import { chunksOf } from '../streams/messages.ts';
import { wantsWebSocket } from './connections.ts';
import type { Handler } from './listen.ts';
import { sendStream, sendWhole } from './respond.ts';

/** Keeps just enough of an oversized body for the server to refuse it, and lets the rest run out. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (request.complete) return Promise.resolve((request.read() as Buffer | null) ?? undefined);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = () => resolve(chunks.length > 1 ? Buffer.concat(chunks.splice(0)) : chunks[0]);
    request.on('data', (chunk: Buffer) => {
      if (size > MAX_BODY_BYTES) return;
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BODY_BYTES) finish();
    });
    request.on('end', finish).on('error', reject);
  });
}

/** A whole turn of the event loop, so that requests on other connections get to move. */
const pause = () => setImmediate();

/** Waits for the requests that have arrived together. Reading, deciding and answering all is faster than taking turns. */
function gatherer(): () => Promise<void> {
  let turn: Promise<void> | undefined;
  return () => (turn ??= pause().then(() => (turn = undefined)));
}

/** `client` names every request's lane, for a port that one program has to itself. */
export function serveApi(host: Host, client?: string): Handler {
  const gather = gatherer();
  return async (request, response, lifetime) => {
    await gather();
    const { method = 'GET', url: path = '/' } = request;
    const isWebSocket = wantsWebSocket(request);
    const given = request.headers as Record<string, string>;
    const headers = isWebSocket
      ? { ...credentialsIn(given['sec-websocket-protocol']?.split(/ *, */) ?? []), ...given }
      : given;
    const body = isWebSocket ? undefined : await readBody(request);
    const reply = await host.send({ method, path, headers, body }, { lifetime, pause, client });
    if (!reply) return void response.destroy();
    if (isWebSocket && (reply.stream || reply.log)) {
      const { sendOverWebSocket } = await import('./web-socket.ts');
      return sendOverWebSocket(request, reply, lifetime);
    }
    if (reply.stream) return sendStream(response, reply.headers, chunksOf(reply.stream), lifetime);
    return sendWhole(response, reply);
  };
}
