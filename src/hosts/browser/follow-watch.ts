import type { WatchEvent } from '../../apiserver/index.ts';
import { readJson } from '../../json/text.ts';
import { END_OF_WATCH, HEADER, isCounted } from '../service-worker/protocol.ts';

/** Firefox stops a worker that has had no event for a while, even one with a stream open. */
const PING_MS = 10_000;

/** Whole lines, until the stream ends or breaks. Aborting `signal` cancels it. */
async function* linesOf(response: Response, signal: AbortSignal): AsyncGenerator<string> {
  const reader = response.body!.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  const next = () => reader.read().catch(() => undefined);
  let partial = '';
  for (let chunk; (chunk = (await next())?.value) !== undefined;) {
    const lines = (partial + chunk).split('\n');
    partial = lines.pop()!;
    for (const line of lines) yield `${line}\n`;
  }
}

/**
 * Gives a watch that outlives the worker: when its stream is cut off, `reopen` asks for it again, less the events
 * already delivered.
 */
export function followWatch(
  first: Response,
  reopen: (delivered: number) => Promise<Response>,
  callers: AbortSignal,
): Response {
  const cancelled = new AbortController();
  const signal = AbortSignal.any([callers, cancelled.signal]);

  async function relay(stream: ReadableStreamDefaultController<Uint8Array>) {
    const encoder = new TextEncoder();
    let delivered = 0;
    for (let response = first; response.headers.has(HEADER.watch); response = await reopen(delivered)) {
      for await (const line of linesOf(response, signal)) {
        if (line === END_OF_WATCH) return;
        stream.enqueue(encoder.encode(line));
        if (isCounted(readJson(line) as unknown as WatchEvent)) delivered++;
      }
      signal.throwIfAborted();
    }
  }

  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      const ping = setInterval(() => navigator.serviceWorker?.controller?.postMessage('ping'), PING_MS);
      relay(stream)
        .then(() => stream.close())
        .catch((error: unknown) => stream.error(error))
        .finally(() => clearInterval(ping));
    },
    cancel: () => cancelled.abort(),
  });
  return new Response(events, first);
}
