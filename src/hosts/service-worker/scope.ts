// The project is typed for the DOM, whose library cannot be loaded beside the workers' one. This is the part in use.
import { DEVELOPMENT } from './protocol.ts';

interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent extends ExtendableEvent {
  readonly request: Request;
  readonly clientId: string;
  respondWith(response: Promise<Response>): void;
}

interface Client {
  postMessage(message: unknown): void;
}

interface Events {
  install: ExtendableEvent;
  fetch: FetchEvent;
  message: ExtendableEvent & { readonly ports: readonly MessagePort[] };
}

interface WorkerScope {
  /** Written into the built worker by tools/site/release.ts. */
  readonly RELEASE?: { readonly id: string; readonly files: readonly string[] };
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    claim(): Promise<void>;
    get(id: string): Promise<Client | undefined>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<Client[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
}

export const worker = globalThis as unknown as WorkerScope;

export const release = worker.RELEASE ?? { id: DEVELOPMENT, files: [] };

export const site = new URL(worker.registration.scope);
