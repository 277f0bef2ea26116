// The host behind the standard Request and Response.
import { eventLines } from '../streams/pump-watch.ts';
import type { Host } from './host.ts';
import { Lifetime } from '../streams/lifetime.ts';

export const stopped = () => new TypeError('The cluster has stopped.');

function streamOf(lines: AsyncIterable<string>, signal: AbortSignal, lifetime: Lifetime): ReadableStream<Uint8Array> {
  const iterator = lines[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  let cancelled = false;
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      signal.throwIfAborted();
      if (cancelled) return;
      if (!next.done) return controller.enqueue(encoder.encode(next.value));
      lifetime.end();
      controller.close();
    },
    cancel() {
      cancelled = true;
      lifetime.end();
    },
  });
}

/** `path` is the request's path and query without any prefix. */
export async function respond(host: Host, request: Request, path: string, client?: string): Promise<Response> {
  const { method, signal } = request;
  const body = new Uint8Array(await request.arrayBuffer());
  signal.throwIfAborted();
  const lifetime = new Lifetime();
  signal.addEventListener('abort', lifetime.end);
  // A signal follows the caller's only while its Request is alive, so this keeps hold of the Request.
  lifetime.onEnd(() => request.signal.removeEventListener('abort', lifetime.end));

  const sent = { method, path, headers: Object.fromEntries(request.headers), body: body.length > 0 ? body : undefined };
  const reply = await host.send(sent, { lifetime, client });
  if (!reply?.events) lifetime.end();
  signal.throwIfAborted();
  if (!reply) throw stopped();
  const { status, headers, events } = reply;
  return new Response(events ? streamOf(eventLines(events), signal, lifetime) : reply.body, { status, headers });
}
