import { Refusal, type Watch, type WatchEvent } from '../../apiserver/index.ts';
import { Lifetime } from '../streams/lifetime.ts';
import { bodyOf, eventMessage } from '../streams/messages.ts';
import { pumpWatch } from '../streams/pump-watch.ts';
import type { HostedRun } from './hosted-run.ts';
import { END_OF_WATCH, isCounted } from './protocol.ts';

interface Opening {
  readonly watch: Watch;
  /** The real time at which it was first asked for. */
  readonly at: number;
  /** A watch that was cut off starts again from its opening, less the events that were delivered. */
  readonly skip: number;
}

/** The next run starts its versions again, so a watch cannot go on. 410 tells a client to list afresh. */
const REPLACED = {
  type: 'ERROR',
  object: new Refusal(410, 'Expired', 'another run has replaced this cluster').toStatus(),
} as WatchEvent;

/** A watch's events as lines of JSON. It leaves nothing behind once it ends or is cancelled. */
export function streamWatch(run: HostedRun, { watch, at, skip }: Opening): ReadableStream<Uint8Array> {
  const lifetime = new Lifetime(run.lifetime);
  const stream = pumpWatch(run, watch, lifetime, at);

  async function* lines() {
    for await (const batch of stream) {
      for (const { text, event } of batch) if (!isCounted(event!) || skip-- <= 0) yield text;
    }
    if (run.lifetime.ended) yield eventMessage(REPLACED).text;
    yield END_OF_WATCH;
  }
  return bodyOf(lines(), lifetime.end);
}
