import { atTime, bootstrap, handle } from '../../src/apiserver/index.ts';
import { CONTROLLERS, nextDueTime, runToRest, seedWorkloads, startQueue } from '../../src/controllers/index.ts';
import type { Target } from './targets.ts';

/** The core and its controllers with no host around them. They work only during a pause, which moves the clock. */
export function workloadsTarget(): Target {
  let cluster = seedWorkloads(bootstrap({ workloads: true, tick: 0 }), []);
  let queue = startQueue(CONTROLLERS);
  return {
    async send(request) {
      const handled = handle(cluster, request);
      cluster = handled.cluster;
      return handled.response;
    },
    async pause(ms) {
      const end = cluster.now + ms;
      for (let now = cluster.now; now <= end; now = nextDueTime(queue) ?? Infinity)
        ({ cluster, queue } = runToRest({ cluster: atTime(cluster, now), queue }));
      cluster = atTime(cluster, end);
    },
  };
}
