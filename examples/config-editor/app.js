// Edits the colour of each config map. It knows nothing of kuberace: it expects a Kubernetes API under /k8s.
const CONFIG_MAPS = '/k8s/api/v1/namespaces/default/configmaps';
const RETRY_MS = 200;

const [status, alert, list, template] = ['[role=status]', '[role=alert]', 'ul', 'template'].map((selector) =>
  document.querySelector(selector),
);
const rows = new Map();

async function call(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw answer;
  return answer;
}

async function can(verb) {
  const spec = { resourceAttributes: { verb, resource: 'configmaps', namespace: 'default' } };
  const review = await call('POST', '/k8s/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', { spec });
  return review.status.allowed;
}

function report(error) {
  alert.textContent =
    error.code === 409 ? 'Someone else changed it first. Check the value and save again.' : error.message;
}

function addRow(name) {
  const element = template.content.firstElementChild.cloneNode(true);
  const form = element.querySelector('form');
  const row = { element, form };
  element.querySelector('span').textContent = name;
  form.elements.remove.disabled = !canDelete;
  form.elements.remove.onclick = () => call('DELETE', `${CONFIG_MAPS}/${name}`).catch(report);
  form.onsubmit = async (event) => {
    event.preventDefault();
    alert.textContent = '';
    form.elements.save.disabled = true;
    const data = { ...row.object.data, colour: form.elements.colour.value };
    await call('PUT', `${CONFIG_MAPS}/${name}`, { ...row.object, data }).catch(report);
    form.elements.save.disabled = false;
  };
  list.append(element);
  rows.set(name, row);
  return row;
}

function show({ type, object }) {
  if (type === 'ERROR') return;
  const { name } = object.metadata;
  const row = rows.get(name) ?? addRow(name);
  row.object = object;
  row.form.elements.colour.value = object.data?.colour ?? '';
  if (type !== 'DELETED') return;
  row.element.remove();
  rows.delete(name);
}

async function watchOverHttp(url) {
  const response = await fetch(url);
  if (!response.ok) throw await response.json();
  let rest = '';
  // Safari cannot loop over a stream with `for await`.
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop();
    for (const line of lines) show(JSON.parse(line));
  }
}

function watchOverWebSocket(url) {
  const socket = new WebSocket(new URL(url, location.href.replace(/^http/, 'ws')));
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  return new Promise((resolve) => (socket.onclose = resolve));
}

const watch = location.search === '?websocket' ? watchOverWebSocket : watchOverHttp;
const canDelete = await can('delete');

for (;;) {
  try {
    status.textContent = 'Loading';
    const { items, metadata } = await call('GET', CONFIG_MAPS);
    rows.clear();
    list.replaceChildren();
    for (const object of items) show({ type: 'ADDED', object });
    status.textContent = 'Live';
    await watch(`${CONFIG_MAPS}?watch=1&resourceVersion=${metadata.resourceVersion}`);
  } catch (error) {
    report(error);
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}
