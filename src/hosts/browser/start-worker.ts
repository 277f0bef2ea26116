import workerUrl from '../../../service-worker.ts?worker&url';
import { DEVELOPMENT } from '../service-worker/protocol.ts';

export const RELEASE = document.documentElement.dataset.release ?? DEVELOPMENT;

/** Registering can hang without an error, as can an update behind a busy worker. Unbundled, a worker loads slowly. */
const PATIENCE_MS = import.meta.env.DEV ? 120_000 : 20_000;
const ASK_AGAIN_MS = 1000;
const POLL_MS = 20;

type WorkerStart = 'ready' | 'other-release' | 'unavailable' | 'slow';

export const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

/** Asks a worker to take control of the page. Gives its release, or nothing if it was stopped before it could reply. */
function claim(worker: ServiceWorker): Promise<string | undefined> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage('claim', [port2]);
  const reply = new Promise<string>((resolve) => (port1.onmessage = ({ data }) => resolve(data as string)));
  return Promise.race([reply, pause(ASK_AGAIN_MS)]);
}

const successorIn = ({ installing, waiting }: ServiceWorkerRegistration) => installing ?? waiting;

async function takeControl(registration: ServiceWorkerRegistration, signal: AbortSignal): Promise<WorkerStart> {
  let hasUpdated = false;
  for (; !signal.aborted; await pause(POLL_MS)) {
    const { active } = registration;
    if (successorIn(registration)) continue;
    if (!active) return 'unavailable';
    const release = await claim(active);
    if (release === RELEASE && navigator.serviceWorker.controller === active) return 'ready';
    if (!release || release === RELEASE || successorIn(registration) || registration.active !== active) continue;
    if (hasUpdated) return 'other-release';
    await registration.update();
    hasUpdated = true;
  }
  return 'slow';
}

async function register(onSuperseded: () => void): Promise<WorkerStart> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  // Only the development server serves it as a module. With workers blocked, this may give undefined.
  const registration: ServiceWorkerRegistration | undefined = await navigator.serviceWorker.register(workerUrl, {
    scope: './',
    type: import.meta.env.DEV ? 'module' : 'classic',
  });
  if (!registration) return 'unavailable';
  // In development every worker has the same release, so the page cannot tell that one is out of date.
  if (import.meta.env.DEV && !successorIn(registration)) await registration.update();
  const result = await takeControl(registration, signal);
  if (result === 'ready') registration.addEventListener('updatefound', onSuperseded);
  return result;
}

/**
 * Puts the page under the control of a worker of its own release. `onSuperseded` is called when another release is on
 * its way, which cannot take over until every tab has let go of the old worker's streams.
 */
export function startWorker(onSuperseded: () => void): Promise<WorkerStart> {
  return Promise.race([
    register(onSuperseded).catch((): WorkerStart => 'unavailable'),
    pause(PATIENCE_MS).then((): WorkerStart => 'slow'),
  ]);
}
