import { pendingWrites } from '../../controllers/index.ts';
import type { ControllerName } from '../../controllers/names.ts';
import type { Host } from './host.ts';

/** A controller looks at the whole store, so an idle one lets changes gather before it looks again. */
const REST_MS = 20;

/** Sends the controller's writes until one changes the store, and says whether one did. */
async function reconcile(host: Host, name: ControllerName): Promise<boolean> {
  const { cluster } = host.engine;
  for (const { request } of pendingWrites(cluster, name)) {
    await host.send(request, { client: name, direct: true });
    if (host.engine.cluster.revision !== cluster.revision) return true;
  }
  return false;
}

/** Runs until the host stops. */
export async function runController(host: Host, name: ControllerName): Promise<void> {
  const { engine, lifetime } = host;
  while (!lifetime.ended) {
    const { revision } = engine.cluster;
    const isBusy = await reconcile(host, name);
    if (engine.cluster.revision === revision) await engine.changed.next(lifetime);
    await lifetime.sleep(isBusy ? 0 : REST_MS);
  }
}
