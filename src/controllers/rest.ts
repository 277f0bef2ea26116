// Driving the controllers with nobody else about.
import { type Change, type ClusterState, handle, type Webhooks } from '../apiserver/index.ts';
import { nextWrite, withAnswer, type WorkQueue } from './queue.ts';
import type { ControllerWrite } from './requests.ts';

export interface Running {
  readonly cluster: ClusterState;
  readonly queue: WorkQueue;
}

/** Stores the Events that `withAnswer` gave. */
export function recordEvents(before: ClusterState, events: readonly ControllerWrite[]) {
  let cluster = before;
  const changes: Change[] = [];
  for (const { request } of events) {
    const handled = handle(cluster, request);
    cluster = handled.cluster;
    changes.push(...handled.changes);
  }
  return { cluster, changes };
}

/** Sends writes until there are none left for now, or `limit` have been sent. It does not wait for timers. */
export function runToRest(
  start: Running,
  limit = Infinity,
  webhooksIn?: (cluster: ClusterState) => Webhooks,
): Running & { readonly isAtRest: boolean } {
  let { cluster, queue } = start;
  for (let sent = 0; ; sent++) {
    const next = nextWrite(queue, cluster);
    if (!next.write) return { cluster, queue: next.queue, isAtRest: true };
    if (sent >= limit) return { cluster, queue, isAtRest: false };
    const handled = handle(cluster, next.write.request, webhooksIn?.(cluster));
    const answered = withAnswer(next.queue, handled.cluster, handled.response);
    queue = answered.queue;
    cluster = recordEvents(handled.cluster, answered.events).cluster;
  }
}
