// The body of an answer that goes on: a watch's events, or a log's lines.
import type { WatchEvent } from '../../apiserver/index.ts';
import { printJson } from '../../json/text.ts';

/** What one WebSocket message holds. Over HTTP, messages simply follow each other. */
export interface Message {
  readonly text: string;
  readonly event?: WatchEvent;
}

/** Messages in batches that are never empty. Nothing is made before the reader asks for it. */
export type MessageStream = AsyncIterable<readonly Message[]>;

export const eventMessage = (event: WatchEvent): Message => ({ text: `${printJson(event)}\n`, event });

/** One chunk of text for each batch. */
export async function* chunksOf(stream: MessageStream): AsyncIterable<string> {
  for await (const batch of stream) yield batch.map(({ text }) => text).join('');
}

/** The body of a Response. `onOver` is called when it ends or its reader cancels it. */
export function bodyOf(chunks: AsyncIterable<string>, onOver: () => void): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  let cancelled = false;
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (cancelled) return;
      if (!next.done) return controller.enqueue(encoder.encode(next.value));
      onOver();
      controller.close();
    },
    cancel() {
      cancelled = true;
      onOver();
    },
  });
}
