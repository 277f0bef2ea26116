// No Kubernetes request of a page reaches the app's real backend.
import { createCluster } from 'kuberace';
import { attachCluster, expect, test } from 'kuberace/playwright';
import { askWorker, CONFIG_MAPS, startBackend } from './backend.ts';

const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const nameAt = (page, url) => page.evaluate(async (url) => (await (await fetch(url)).json()).metadata.name, url);
const A = `${CONFIG_MAPS}/a`;

let backend;
test.describe.configure({ mode: 'default' });
test.use({ clusterOptions: { seed: configMap('a') } });
test.beforeAll(async () => void (backend = await startBackend()));
test.afterAll(() => {
  backend.stop();
  expect(backend.reached).toEqual([]);
});

async function keepDeleting(page, cluster) {
  await page.goto(backend.url);
  await page.evaluate((url) => {
    setInterval(() => void fetch(url, { method: 'DELETE' }).catch(() => {}), 5);
    addEventListener('pagehide', () => navigator.sendBeacon(url));
  }, A);
  await cluster.waitFor({ verb: 'delete' });
}

for (const round of [1, 2, 3, 4]) {
  test(`a page that is writing as its test ends (${round})`, ({ page, cluster }) => keepDeleting(page, cluster));
}

test('a page that is writing as it navigates or closes, or its context does', async ({ page, browser, cluster }) => {
  await keepDeleting(page, cluster);
  await keepDeleting(page, cluster);
  cluster.delay({}, 60_000);
  const held = cluster.hold({});
  await held.reached;
  await page.close();
  void held.release();
  const other = await browser.newPage();
  await other.goto(backend.url);
  await other.evaluate((url) => void setInterval(() => void fetch(url, { method: 'DELETE' }).catch(() => {}), 5), A);
  const again = cluster.hold({});
  await again.reached;
  await other.close();
  void again.release();
});

test("a test's own handler continues to the cluster, and can be removed", async ({ page, context, cluster }) => {
  const handler = (route) => route.continue({ headers: { 'X-Extra': 'yes' } });
  for (const target of [page, context]) {
    await target.route('**/*', handler);
    await page.goto(backend.url);
    expect(await nameAt(page, A)).toBe('a');
    await target.unroute('**/*', handler);
    expect(await nameAt(page, A)).toBe('a');
  }
  expect(cluster.requests.map(({ headers }) => headers['x-extra'])).toEqual(['yes', undefined, 'yes', undefined]);
});

test("a test's own handler fetches from the cluster", async ({ page }) => {
  await page.goto(backend.url);
  await page.route('**/configmaps/a', async (route) => {
    const response = await route.fetch();
    const { metadata } = await response.json();
    await route.fulfill({ response, json: { metadata: { name: `${metadata.name}, changed` } } });
  });
  expect(await nameAt(page, A)).toBe('a, changed');
});

test('unrouteAll leaves the cluster in place', async ({ page, context }) => {
  await page.goto(backend.url);
  for (const behavior of [undefined, 'wait', 'ignoreErrors']) {
    await page.unrouteAll({ behavior });
    await context.unrouteAll({ behavior });
    expect(await nameAt(page, A)).toBe('a');
  }
  const first = (url) => new Promise((resolve) => (new WebSocket(url).onmessage = ({ data }) => resolve(data)));
  expect(await page.evaluate(first, `${backend.url.replace('http', 'ws')}${CONFIG_MAPS}?watch=1`)).toContain('ADDED');
});

test('a new context gets the cluster, and may be left open', async ({ browser, cluster }) => {
  const page = await (await browser.newContext()).newPage();
  await keepDeleting(page, cluster);
  expect(await cluster.list('configmaps')).toEqual([]);
});

test.describe('a page made before its test', () => {
  let page;
  test.beforeAll(async ({ browser }) => {
    for (const context of browser.contexts()) await context.close();
    page = await browser.newPage();
  });
  test.afterAll(() => page.close());
  for (const round of [1, 2]) {
    test(`gets each test's cluster (${round})`, async ({ cluster }) => {
      await page.goto(backend.url);
      expect(await nameAt(page, A)).toBe('a');
      await cluster.delete('cm/a');
    });
  }
});

for (const kind of ['dedicated', 'shared', 'service']) {
  test(`a ${kind} worker writes to the cluster`, async ({ page, cluster }) => {
    await page.goto(backend.url);
    expect(await askWorker(page, kind, 'from-worker')).toBe(201);
    expect(await cluster.list('configmaps')).toHaveLength(2);
  });
}

test('a redirect leads to the cluster', async ({ page }) => {
  await page.goto(backend.url);
  expect(await nameAt(page, '/moved')).toBe('a');
});

test('another cluster answers at another prefix', async ({ page, context }) => {
  const other = createCluster({ seed: configMap('b') });
  await attachCluster(other, context, { apiPrefix: '/other' });
  await page.goto(backend.url);
  expect([await nameAt(page, A), await nameAt(page, `/other${CONFIG_MAPS}/b`)]).toEqual(['a', 'b']);
  other.stop();
});
