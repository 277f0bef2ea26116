import { bookmark, pollWatch, Refusal, type Watch } from '../../apiserver/index.ts';
import type { HostedRun } from './hosted-run.ts';
import { END_OF_WATCH } from './protocol.ts';

interface Opening {
  readonly watch: Watch;
  /** The real time at which it was first asked for. */
  readonly at: number;
  /** A watch that was cut off starts again from its opening, less the events that were delivered. */
  readonly skip: number;
}

/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** The next run starts its versions again, so a watch cannot go on. 410 tells a client to list afresh. */
const REPLACED = {
  type: 'ERROR',
  object: new Refusal(410, 'Expired', 'another run has replaced this cluster').toStatus(),
};

/** A watch's events as lines of JSON. It leaves nothing behind once it ends or is cancelled. */
export function streamWatch(run: HostedRun, { watch, at, skip }: Opening): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  let release: () => void;

  function start(stream: ReadableStreamDefaultController<Uint8Array>) {
    const send = (event: object) => stream.enqueue(encoder.encode(`${JSON.stringify(event)}\n`));
    const end = (last?: object) => {
      release();
      if (last) send(last);
      stream.enqueue(encoder.encode(END_OF_WATCH));
      stream.close();
    };
    const follow = () => {
      if (run.replaced) return end(REPLACED);
      const polled = pollWatch(run.cluster, watch);
      watch = polled.watch;
      for (const event of polled.events) if (event.type === 'ERROR' || skip-- <= 0) send(event);
      if (polled.ended) end();
    };
    const expire = () => end(watch.bookmarks ? bookmark(watch) : undefined);

    const timer = watch.timeoutSeconds
      ? setTimeout(expire, Math.min(at + watch.timeoutSeconds * 1000 - Date.now(), MAX_DELAY_MS))
      : undefined;
    run.watchers.add(follow);
    release = () => {
      clearTimeout(timer);
      run.watchers.delete(follow);
    };
    follow();
  }

  return new ReadableStream({ start, cancel: () => release() });
}
