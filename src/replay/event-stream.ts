// The events of a watch on the cluster.
import { EventEmitter, once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import type { Json } from '../json/json.ts';
import { objectIn } from '../json/loose.ts';
import { answerOf } from './connection.ts';

const PATIENCE_MS = 5000;

export interface EventStream {
  /** The next events. Fewer come if the watch ends or stays silent. */
  take(count: number): Promise<Json[]>;
  /** The events that have come and were never taken. */
  close(): Json[];
}

export function eventStream(response: IncomingMessage, matters: (object: Json | undefined) => boolean): EventStream {
  const waiting: Json[] = [];
  const news = new EventEmitter();
  response.socket.setTimeout(0);
  response.on('close', () => news.emit('news'));
  createInterface({ input: response })
    // A watch that breaks shows as the events that are missing.
    .on('error', () => undefined)
    .on('line', (line) => {
      const event = answerOf(200, undefined, line).body;
      const { type, object } = objectIn(event);
      if (type === 'ERROR' || (type !== 'BOOKMARK' && matters(object))) waiting.push(event);
      news.emit('news');
    });
  return {
    async take(count) {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      while (waiting.length < count && !response.closed && !signal.aborted)
        await once(news, 'news', { signal }).catch(() => undefined);
      return waiting.splice(0, count);
    },
    close() {
      response.destroy();
      return waiting.splice(0);
    },
  };
}
