import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { handle } from '../../src/apiserver/index.ts';
import { explore, parseScenario, runScenario } from '../../src/scenario/index.ts';
import { expect, workerStopper } from './fixtures.ts';
import {
  ask,
  CONFIG_MAPS,
  countIn,
  create,
  exchangesOf,
  expectHost,
  fire,
  namesIn,
  open,
  statusOf,
  test,
} from './harness/fixtures.ts';
import { counters, randomScenarios } from './harness/scenarios.ts';

/** Fires a trace computed here. The page holds each answer against it; this holds the cluster that is left. */
async function expectSameRun(page, source, { trace, cluster }) {
  const { where } = await page.evaluate(
    (run) => harness.fireTrace(run[0], JSON.parse(run[1])),
    [source, JSON.stringify(trace)],
  );
  expect(where).toBe('worker');
  const { response } = handle(cluster, { method: 'GET', path: `/${CONFIG_MAPS}` });
  expect((await ask(page, CONFIG_MAPS)).body, source).toEqual(JSON.parse(response.body));
}

/** Gives a function that has the worker stopped some milliseconds after the nth request from now goes out. */
async function plannedStops(page) {
  const stopWorker = await workerStopper(page);
  const stops = { count: 0 };
  await page.exposeFunction('stopWorker', () => stopWorker().then(() => stops.count++));
  const plan = (nth, delay) =>
    page.evaluate(
      ([left, ms]) => {
        harness.onSent = async () => {
          if (left-- === 0) await new Promise((resolve) => setTimeout(resolve, ms)).then(() => window.stopWorker());
        };
      },
      [nth, delay],
    );
  return { plan, stops };
}

test('the orders that the explorer finds give the same trace through the worker', async ({ page }) => {
  await open(page);
  let replayed = 0;
  for (const source of randomScenarios(4, 12)) {
    const scenario = parseScenario(source);
    for (const { order } of explore(scenario, { budget: 2000 }).outcomes.slice(0, 4)) {
      await expectSameRun(page, source, runScenario(scenario, { order }));
      replayed++;
    }
  }
  expect(replayed).toBeGreaterThan(12);
});

for (const batch of [1, 2, 3, 4]) {
  test(`a worker stopped at a random point changes nothing, in 50 runs (${batch} of 4)`, async ({ page }) => {
    test.slow();
    await open(page);
    const { plan, stops } = await plannedStops(page);
    const points = fc.sample(fc.noBias(fc.tuple(fc.nat(1000), fc.nat(8))), { seed: batch, numRuns: 50 });
    for (const [index, source] of randomScenarios(batch, 50).entries()) {
      const [point, delay] = points[index];
      const run = runScenario(parseScenario(source), { seed: point });
      await plan(point % run.trace.requests.length, delay);
      await expectSameRun(page, source, run);
    }
    expect(stops.count).toBe(50);
  });
}

test('a write from the console is applied once, whenever the worker is stopped', async ({ page }) => {
  await open(page);
  expect(await namesIn(page)).toEqual([]);
  const { plan } = await plannedStops(page);
  for (const delay of [0, 1, 2, 4, 8, 16]) {
    await plan(0, delay);
    expect((await ask(page, CONFIG_MAPS, 'POST', { metadata: { generateName: 'once-' } })).status).toBe(201);
  }
  await expect.poll(() => exchangesOf(page)).toEqual(['GET 200', ...Array(6).fill('POST 201')]);
  expect(await namesIn(page)).toHaveLength(6);
});

async function leaveRoom(page, site, bytes) {
  const { origin } = new URL(site.url);
  const devtools = await page.context().newCDPSession(page);
  const { usage } = await devtools.send('Storage.getUsageAndQuota', { origin });
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + bytes });
}

test('with no room for its files, the site says that it will not work offline', async ({ page, site }) => {
  await leaveRoom(page, site, 1000);
  await page.goto('./');
  await expectHost(page, { storageTrouble: expect.stringContaining('will not work offline') });
  await fire(page, counters(2));
  expect(await countIn(page)).toBe('2');
});

test('when storage fills up, the server moves to the page with a message and loses nothing', async ({ page, site }) => {
  await open(page);
  await expectHost(page, { offlineReady: true });
  await leaveRoom(page, site, 300_000);
  await fire(page, counters(2));
  await create(page, 'before');
  await expectHost(page, { where: 'worker' });

  const data = { text: randomBytes(450_000).toString('hex') };
  expect((await ask(page, CONFIG_MAPS, 'POST', { metadata: { name: 'large' }, data })).status).toBe(201);
  await expectHost(page, { where: 'page', storageTrouble: expect.stringContaining('not survive a reload') });
  expect(await namesIn(page)).toEqual(['before', 'counter', 'large']);
  expect(await fire(page, counters(3))).toMatchObject({ where: 'page' });
});

test('with all storage blocked, runs and the console work, with a message', async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, 'serviceWorker', { get });
  });
  await open(page, 'page');
  await fire(page, counters(3));
  expect(await countIn(page)).toBe('3');
  expect(await statusOf(page)).toMatchObject({
    reason: expect.stringContaining('unavailable'),
    storageTrouble: expect.stringContaining('full or blocked'),
  });
});

test('if the journal is cleared, the run on screen is played again', async ({ page, site }) => {
  await open(page);
  await fire(page, counters(2));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: new URL(site.url).origin, storageTypes: 'indexeddb' });
  await (
    await workerStopper(page)
  )();
  expect(await countIn(page)).toBe('2');
});
