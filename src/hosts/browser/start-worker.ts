import workerUrl from '../../../service-worker.ts?worker&url';
import { DEVELOPMENT } from '../service-worker/protocol.ts';

export const RELEASE = document.documentElement.dataset.release ?? DEVELOPMENT;

/** Registering can hang without an error, as can an update behind a busy worker. */
const PATIENCE_MS = 20_000;
const ASK_AGAIN_MS = 1000;
const POLL_MS = 20;

export const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

/** Asks a worker to take control of the page. Gives its release, or nothing if it was stopped before it could reply. */
function claim(worker: ServiceWorker): Promise<string | undefined> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage('claim', [port2]);
  const reply = new Promise<string>((resolve) => (port1.onmessage = ({ data }) => resolve(data as string)));
  return Promise.race([reply, pause(ASK_AGAIN_MS)]);
}

async function takeControl(signal: AbortSignal): Promise<Outcome> {
  // Only the development server serves it as a module. With workers blocked, this may give undefined.
  const registration: ServiceWorkerRegistration | undefined = await navigator.serviceWorker.register(workerUrl, {
    scope: './',
    type: import.meta.env.DEV ? 'module' : 'classic',
  });
  let updated = false;
  while (!signal.aborted && (registration?.installing ?? registration?.waiting ?? registration?.active)) {
    const { active } = registration;
    const release = active?.state === 'activated' ? await claim(active) : undefined;
    if (release === RELEASE && navigator.serviceWorker.controller === active) return 'ready';
    if (
      release &&
      release !== RELEASE &&
      !registration.installing &&
      !registration.waiting &&
      registration.active === active
    ) {
      if (updated) return 'other-release';
      updated = true;
      await registration.update();
    }
    await pause(POLL_MS);
  }
  return 'unavailable';
}

type Outcome = 'ready' | 'other-release' | 'unavailable';

/** Puts the page under the control of a worker of its own release. */
export function startWorker(): Promise<Outcome> {
  const unavailable = (): Outcome => 'unavailable';
  return Promise.race([
    takeControl(AbortSignal.timeout(PATIENCE_MS)).catch(unavailable),
    pause(PATIENCE_MS).then(unavailable),
  ]);
}
