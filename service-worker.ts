// The service worker's entry. It sits beside index.html because a worker controls only its own folder.
import { answer } from './src/hosts/service-worker/handlers.ts';
import { serveFile } from './src/hosts/service-worker/offline.ts';
import { HEADER } from './src/hosts/service-worker/protocol.ts';
import { release, worker } from './src/hosts/service-worker/scope.ts';

// A new release takes over at once. Tabs of an older one find their requests declined, and run the server themselves.
worker.addEventListener('install', (event) => event.waitUntil(worker.skipWaiting()));

// A first visit and a hard reload leave a page uncontrolled until it is claimed. A message with no port is a ping.
worker.addEventListener('message', (event) => {
  const [port] = event.ports;
  if (port) event.waitUntil(worker.clients.claim().finally(() => port.postMessage(release.id)));
});

worker.addEventListener('fetch', (event) => {
  const response = event.request.headers.has(HEADER.tab) ? answer(event) : serveFile(event.request);
  if (response) event.respondWith(response);
});
