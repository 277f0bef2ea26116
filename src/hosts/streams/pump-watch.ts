// The one way in which a host turns the server's watch, which is a cursor, into a stream in real time.
import {
  bookmark,
  type CallOut,
  type CallOutReply,
  type ClusterState,
  pollWatch,
  type Watch,
  withReply,
} from '../../apiserver/index.ts';
import { type Bell, Lifetime } from './lifetime.ts';
import { eventMessage, type Message, type MessageStream } from './messages.ts';

export interface WatchSource {
  readonly cluster: ClusterState;
  /** Rings after each change to `cluster`. */
  readonly changed: Bell;
  /** For an event that has to be converted. */
  callWebhook(callOut: CallOut, lifetime: Lifetime): Promise<CallOutReply>;
}

const BOOKMARK_MS = 60_000;
/** The shortest time after which the real server ends a watch that set no timeout. */
const DEFAULT_TIMEOUT_SECONDS = 1800;
const BATCH_EVENTS = 200;
const BATCH_CHARACTERS = 256_000;

/** The next events, up to the one that fills a batch, and the watch that stands after them. */
function nextBatch(cluster: ClusterState, from: Watch, limit = BATCH_EVENTS) {
  const { events, watch, ended, callOut } = pollWatch(cluster, from, limit);
  const messages: Message[] = [];
  let characters = 0;
  for (const event of events) {
    if (characters > BATCH_CHARACTERS) {
      const shorter = pollWatch(cluster, from, messages.length);
      return { messages, watch: shorter.watch, ended: false };
    }
    const message = eventMessage(event);
    messages.push(message);
    characters += message.text.length;
  }
  return { messages, watch, ended, callOut };
}

/**
 * A watch's events until it times out, expires or its lifetime ends. They are read from the history on demand, so a
 * client that does not read costs one batch: it falls behind and gets 410, as it would from the real server.
 * A watch that asked for bookmarks gets one after each quiet minute, and one at its timeout.
 */
export function pumpWatch(
  source: WatchSource,
  opened: Watch,
  lifetime: Lifetime,
  openedAt = Date.now(),
): MessageStream {
  const timeoutAt = openedAt + (opened.timeoutSeconds || DEFAULT_TIMEOUT_SECONDS) * 1000;
  let hasTimedOut = false;
  void lifetime.sleep(timeoutAt - Date.now()).then(() => {
    hasTimedOut = !lifetime.ended;
    lifetime.end();
  });

  async function* batches(watch: Watch) {
    let bookmarkAt = Date.now() + BOOKMARK_MS;
    let isCaughtUp = false;
    while (!lifetime.ended) {
      const batch = nextBatch(source.cluster, watch);
      watch = batch.watch;
      isCaughtUp = batch.messages.length === 0 && !batch.callOut;
      if (batch.ended) lifetime.end();
      if (batch.messages.length > 0) yield batch.messages;
      else if (batch.callOut)
        watch = withReply(watch, batch.callOut, await source.callWebhook(batch.callOut, lifetime));
      else if (watch.bookmarks && Date.now() >= bookmarkAt) {
        bookmarkAt = Date.now() + BOOKMARK_MS;
        yield [eventMessage(bookmark(watch))];
      } else {
        const idle = new Lifetime(lifetime);
        if (watch.bookmarks) void idle.sleep(bookmarkAt - Date.now()).then(idle.end);
        await source.changed.next(idle);
        idle.end();
      }
    }
    if (hasTimedOut && isCaughtUp && watch.bookmarks) yield [eventMessage(bookmark(watch))];
  }
  return batches(opened);
}
