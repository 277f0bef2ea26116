// The host behind the standard Request and Response.
import { Lifetime } from '../streams/lifetime.ts';
import { bodyOf, chunksOf } from '../streams/messages.ts';
import type { Host, Sending } from './host.ts';

/** As the standard `fetch` reports a request that got no answer. */
export const unanswered = (host: Host) =>
  new TypeError(host.lifetime.ended ? 'The cluster has stopped.' : 'fetch failed');

async function* untilAborted(chunks: AsyncIterable<string>, signal: AbortSignal): AsyncIterable<string> {
  for await (const chunk of chunks) {
    signal.throwIfAborted();
    yield chunk;
  }
  signal.throwIfAborted();
}

async function respond(host: Host, request: Request, sending: Sending): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const path = pathname + search;
  const { method, signal } = request;
  const body = new Uint8Array(await request.arrayBuffer());
  signal.throwIfAborted();
  const lifetime = new Lifetime();
  signal.addEventListener('abort', lifetime.end);
  // A signal follows the caller's only while its Request is alive, so this keeps hold of the Request.
  lifetime.onEnd(() => request.signal.removeEventListener('abort', lifetime.end));

  const sent = { method, path, headers: Object.fromEntries(request.headers), body: body.length > 0 ? body : undefined };
  const reply = await host.send(sent, { ...sending, lifetime });
  if (!reply?.stream) lifetime.end();
  signal.throwIfAborted();
  if (!reply) throw unanswered(host);
  const { status, headers, stream, bytes } = reply;
  if (stream) return new Response(bodyOf(untilAborted(chunksOf(stream), signal), lifetime.end), { status, headers });
  const whole = bytes ?? reply.body;
  return new Response(whole.length > 0 ? whole : null, { status, headers });
}

/** It takes a path, or a URL whose origin it ignores. */
export const fetchOf =
  (host: Host, sending: Sending = {}) =>
  async (input: string | URL | Request, init?: RequestInit) =>
    respond(host, new Request(typeof input === 'string' ? new URL(input, 'http://kuberace') : input, init), sending);
