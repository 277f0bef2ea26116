// An app's real backend, which no Kubernetes request of a test may reach.
import { once } from 'node:events';
import { createServer } from 'node:http';

export const CONFIG_MAPS = '/api/v1/namespaces/default/configmaps';

const WORKER = `
const act = ({ data, ports }) => {
  if (data === 'socket') return void new WebSocket('${CONFIG_MAPS}?watch=1');
  const body = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: data } });
  fetch('${CONFIG_MAPS}', { method: 'POST', headers: { 'content-type': 'application/json' }, body })
    .then(({ status }) => ports[0].postMessage(status), ({ message }) => ports[0].postMessage(message));
};
onmessage = act;
self.onconnect = ({ ports }) => (ports[0].onmessage = act);`;

export async function startBackend() {
  const reached = [];
  const server = createServer(({ method, url }, response) => {
    if (url.startsWith('/api/v1')) reached.push(`${method} ${url}`);
    if (url === '/moved') return void response.writeHead(307, { location: `${CONFIG_MAPS}/a` }).end();
    const isWorker = url === '/worker.js';
    response
      .writeHead(200, { 'content-type': isWorker ? 'text/javascript' : 'text/html' })
      .end(isWorker ? WORKER : 'real');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    reached,
    stop: () => server.close().closeAllConnections(),
  };
}

/** Has a worker create a ConfigMap, and gives the status. With the name `socket`, it opens a WebSocket instead. */
export const askWorker = (page, kind, name) =>
  page.evaluate(
    async ([kind, name]) => {
      const start = {
        dedicated: () => new Worker('/worker.js'),
        shared: () => new SharedWorker('/worker.js').port,
        service: async () => (
          await navigator.serviceWorker.register('/worker.js'),
          (await navigator.serviceWorker.ready).active
        ),
      };
      const { port1, port2 } = new MessageChannel();
      (await start[kind]()).postMessage(name, [port2]);
      return name === 'socket' || new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    },
    [kind, name],
  );
