// Edits the colour of each config map.
import { call, follow } from './api.js';

const CONFIG_MAPS = '/k8s/api/v1/namespaces/default/configmaps';

const [status, alert, list, template] = ['[role=status]', '[role=alert]', 'ul', 'template'].map((selector) =>
  document.querySelector(selector),
);
const rows = new Map();
/** With `?careless`, the app makes two common mistakes, which race.spec.ts finds. */
const isCareless = location.search === '?careless';

async function can(verb) {
  const spec = { resourceAttributes: { verb, resource: 'configmaps', namespace: 'default' } };
  const review = await call('POST', '/k8s/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', { spec });
  return review.status.allowed;
}

function report(error) {
  alert.textContent =
    error.code === 409 ? 'Someone else changed it first. Check the value and save again.' : error.message;
}

function save(object, colour) {
  // Without its version, a save overwrites whatever was written since the page last heard.
  const metadata = isCareless ? { ...object.metadata, resourceVersion: undefined } : object.metadata;
  return call('PUT', `${CONFIG_MAPS}/${metadata.name}`, { ...object, metadata, data: { ...object.data, colour } });
}

async function duplicate({ metadata: { name }, data }) {
  // A request whose answer is lost may have been carried out. Under the same name, a second try cannot make a second copy.
  const metadata = isCareless ? { generateName: `${name}-` } : { name: `${name}-${Date.now().toString(36)}` };
  const create = () => call('POST', CONFIG_MAPS, { metadata, data });
  try {
    await create().catch((error) => (error instanceof TypeError ? create() : Promise.reject(error)));
  } catch (error) {
    if (error.reason !== 'AlreadyExists') report(error);
  }
}

function addRow(name) {
  const element = template.content.firstElementChild.cloneNode(true);
  const form = element.querySelector('form');
  const row = { element, form };
  element.querySelector('span').textContent = name;
  form.elements.remove.disabled = !canDelete;
  form.elements.remove.onclick = () => call('DELETE', `${CONFIG_MAPS}/${name}`).catch(report);
  form.elements.duplicate.onclick = () => duplicate(row.object);
  form.onsubmit = async (event) => {
    event.preventDefault();
    alert.textContent = '';
    form.elements.save.disabled = true;
    await save(row.object, form.elements.colour.value).catch(report);
    form.elements.save.disabled = false;
  };
  list.append(element);
  rows.set(name, row);
  return row;
}

function show({ type, object }) {
  const { name } = object.metadata;
  const row = rows.get(name) ?? addRow(name);
  row.object = object;
  row.form.elements.colour.value = object.data?.colour ?? '';
  if (type !== 'DELETED') return;
  row.element.remove();
  rows.delete(name);
}

status.textContent = 'Loading';
const canDelete = await can('delete');

await follow(CONFIG_MAPS, {
  onList(items) {
    rows.clear();
    list.replaceChildren();
    for (const object of items) show({ type: 'ADDED', object });
    status.textContent = 'Live';
  },
  onEvent: show,
  onError: report,
});
