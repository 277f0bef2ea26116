import { bookmark, pollWatch, type Watch, type WatchEvent } from '../../apiserver/index.ts';
import type { Engine } from '../cluster/engine.ts';
import { Lifetime } from './lifetime.ts';

const BOOKMARK_MS = 60_000;
/** The shortest time after which the real server ends a watch that set no timeout. */
const DEFAULT_TIMEOUT_SECONDS = 1800;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const BATCH = 200;

/**
 * A watch's events in batches, until it times out, expires or its lifetime ends. They are read from the history on
 * demand, so a slow client costs no memory: it falls behind and gets 410, as it would from the real server.
 */
export function follow(engine: Engine, opened: Watch, lifetime: Lifetime): AsyncIterable<WatchEvent[]> {
  const timeout = Math.min((opened.timeoutSeconds || DEFAULT_TIMEOUT_SECONDS) * 1000, LONGEST_TIMER_MS);
  void lifetime.sleep(timeout).then(lifetime.end);

  async function* batches(watch: Watch) {
    let bookmarkAt = Date.now() + BOOKMARK_MS;
    while (!lifetime.ended) {
      const polled = pollWatch(engine.cluster, watch, BATCH);
      watch = polled.watch;
      if (polled.events.length > 0) yield [...polled.events];
      if (polled.ended) lifetime.end();
      else if (polled.events.length > 0) continue;
      else if (watch.bookmarks && Date.now() >= bookmarkAt) {
        bookmarkAt = Date.now() + BOOKMARK_MS;
        yield [bookmark(watch)];
      } else {
        const idle = new Lifetime(lifetime);
        if (watch.bookmarks) void idle.sleep(bookmarkAt - Date.now()).then(idle.end);
        await engine.changed.next(idle);
        idle.end();
      }
    }
  }
  return batches(opened);
}

export const eventLine = (event: WatchEvent) => `${JSON.stringify(event)}\n`;

export async function* eventLines(batches: AsyncIterable<WatchEvent[]>): AsyncIterable<string> {
  for await (const events of batches) yield events.map(eventLine).join('');
}
