// The app knows nothing of kuberace: it expects a Kubernetes API under /k8s.
const RETRY_MS = 200;

export async function call(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw answer;
  return answer;
}

export async function readLines(url, onLine, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw await response.json();
  let rest = '';
  // Safari cannot loop over a stream with `for await`.
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop();
    for (const line of lines) onLine(line);
  }
}

function readMessages(url, onMessage) {
  const socket = new WebSocket(new URL(url, location.href.replace(/^http/, 'ws')));
  socket.onmessage = ({ data }) => onMessage(data);
  return new Promise((resolve) => (socket.onclose = resolve));
}

const watch = location.search === '?websocket' ? readMessages : readLines;

/** Lists a collection and watches it, and starts again whenever the watch ends. */
export async function follow(url, { onList, onEvent, onError }) {
  for (;;) {
    try {
      const { items, metadata } = await call('GET', url);
      onList(items);
      await watch(`${url}?watch=1&resourceVersion=${metadata.resourceVersion}`, (text) => {
        const event = JSON.parse(text);
        if (event.type !== 'ERROR') onEvent(event);
      });
    } catch (error) {
      onError(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
