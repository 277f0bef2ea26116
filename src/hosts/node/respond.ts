import type { ServerResponse } from 'node:http';
import type { Reply } from '../cluster/replies.ts';
import type { Lifetime } from '../streams/lifetime.ts';

export function sendWhole(response: ServerResponse, { status, headers, body, bytes }: Reply): void {
  if (bytes) return void response.writeHead(status, headers).end(bytes);
  const length = Buffer.byteLength(body);
  response.writeHead(status, { 'content-length': length, ...headers });
  // Node writes the headers in the encoding of a body that is a string, and a warning is bytes already.
  response.end(length === body.length ? body : Buffer.from(body), 'latin1');
}

/** Takes the next chunk only when the client has read the last. */
export async function sendStream(
  response: ServerResponse,
  headers: Reply['headers'],
  chunks: AsyncIterable<string>,
  lifetime: Lifetime,
): Promise<void> {
  response.writeHead(200, { ...headers, 'cache-control': 'no-store' }).flushHeaders();
  for await (const chunk of chunks) {
    if (response.write(chunk)) continue;
    await lifetime.wait((wake) => {
      response.on('drain', wake);
      return () => response.off('drain', wake);
    });
  }
  response.end();
}
