import { parseScenario, runScenario } from '../../src/scenario/index.ts';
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
  stage,
  test,
  watch,
} from './harness/fixtures.ts';
import { counters, scenarioOf } from './harness/scenarios.ts';

test('on a first visit, a run is concurrent requests that the worker answers', async ({ page, site }) => {
  const responses = [];
  page.on('response', (response) => response.url().includes('/api/v1/') && responses.push(response));
  await page.goto('./');
  const { where, sent } = await fire(page, counters(4));

  expect(where).toBe('worker');
  expect(sent).toBe(runScenario(parseScenario(counters(4))).trace.requests.length);
  await expect.poll(() => responses.length).toBe(sent);
  expect(responses.every((response) => response.fromServiceWorker())).toBe(true);
  expect(responses.map((response) => response.status())).toContain(409);
  expect(await page.evaluate(() => harness.mostInFlight)).toBeGreaterThanOrEqual(4);
  expect(await countIn(page)).toBe('4');
  expect(site.requests.filter((path) => /api\/|_kuberace/.test(path))).toEqual([]);
});

test('the worker works out its own answers, and one that is not in the trace is an error', async ({ page }) => {
  await open(page);
  const trace = structuredClone(runScenario(parseScenario(counters(2))).trace);
  trace.requests[0].response.body = '{}';
  const fired = page.evaluate((run) => harness.fireTrace(...run), [counters(2), trace]);
  await expect(fired).rejects.toThrow(/answer to writer-1's get of configmap\/counter/);
});

test('a run that is cut short, with requests in flight, releases its lock', async ({ page }) => {
  await open(page);
  await fire(page, counters(3), { order: ['writer-1', 'writer-2', 'writer-1:read', 'writer-2:wait'], stop: true });
  expect((await create(page, 'after')).status).toBe(201);
  expect(await countIn(page)).toBe('0');
});

test("a scenario's paths and names arrive unaltered, and reach nothing but the fake", async ({ page, site }) => {
  await open(page);
  await expectHost(page, { offlineReady: true });
  site.requests.length = 0;
  const steps = [
    { get: '/api/v1/namespaces/default/configmaps/é' },
    { get: '/api/v1/namespaces/default/configmaps?labelSelector=a in (b, c)#d' },
    { patch: 'configmap/counter', manager: 'Zoë 世界', body: { data: { 世界: '1' }, 未知: true } },
    { patch: 'configmap/counter', manager: 'Zoë 世界', body: { data: { count: '世界' }, 未知: true } },
  ];
  expect(await fire(page, scenarioOf({ alice: steps }))).toEqual({ where: 'worker', sent: 4 });
  expect(site.requests.filter((path) => !path.endsWith('service-worker.js'))).toEqual([]);
});

for (const [where, serviceWorkers] of [
  ['worker', 'allow'],
  ['page', 'block'],
]) {
  test.describe(`with the server in the ${where}`, () => {
    test.use({ serviceWorkers });
    test.beforeEach(({ page }) => open(page, where));

    test('the console sees the run on screen, and its requests are reported', async ({ page }) => {
      await stage(page, counters(2));
      expect(await countIn(page)).toBe('2');
      expect((await create(page, 'typed')).body.metadata.managedFields).toBeUndefined();
      const made = await ask(page, `/${CONFIG_MAPS}`, 'POST', { metadata: { name: 'rooted' }, data: { a: 'b' } });
      expect(made.body.metadata.managedFields[0].manager).toBe('console');
      expect((await ask(page, `${CONFIG_MAPS}/missing`)).body.reason).toBe('NotFound');
      await expect.poll(() => exchangesOf(page)).toEqual(['GET 200', 'POST 201', 'POST 201', 'GET 404']);

      expect(await fire(page, counters(3))).toMatchObject({ where });
      expect(await exchangesOf(page)).toEqual([]);
      expect(await namesIn(page)).toEqual(['counter']);
    });

    test('a hard reload loses nothing', async ({ page }) => {
      await fire(page, counters(2));
      await create(page, 'typed');
      const devtools = await page.context().newCDPSession(page);
      await Promise.all([page.waitForEvent('load'), devtools.send('Page.reload', { ignoreCache: true })]);
      await expectHost(page, { where });
      await stage(page, counters(2));
      await expect.poll(() => exchangesOf(page)).toEqual(['POST 201']);
      expect(await namesIn(page)).toEqual(['counter', 'typed']);
    });

    test('each tab has its own cluster, even one that starts with a copy of the session', async ({ page, context }) => {
      await page.reload();
      await create(page, 'first');
      const [copy] = await Promise.all([context.waitForEvent('page'), page.evaluate(() => void open('./'))]);
      await expectHost(copy, { where });
      await create(copy, 'second');
      expect([await namesIn(page), await namesIn(copy)]).toEqual([['first'], ['second']]);
    });

    test('a watch streams until its timeout, or until another run replaces the cluster', async ({ page }) => {
      await fire(page, counters(1));
      const [endless, brief] = [await watch(page), await watch(page, '&timeoutSeconds=1')];
      await expect.poll(brief).toEqual(['ADDED counter', 'end']);
      await create(page, 'typed');
      await expect.poll(endless).toEqual(['ADDED counter', 'ADDED typed']);
      await fire(page, counters(1));
      await expect.poll(endless).toEqual(['ADDED counter', 'ADDED typed', 'ERROR 410', 'end']);
    });

    test('stopping a run ends all of its requests, and the next one works', async ({ page }) => {
      const outcome = await page.evaluate(async (source) => {
        const stop = new AbortController();
        let progress = 0;
        const onProgress = () => ++progress === 3 && stop.abort();
        const error = await harness.fire(source, {}, { signal: stop.signal, onProgress }).catch(({ name }) => name);
        stop.abort();
        return { error, progress };
      }, counters(8));
      expect(outcome).toEqual({ error: 'AbortError', progress: 3 });
      await expect.poll(() => page.evaluate(() => harness.inFlight)).toBe(0);
      expect(await countIn(page)).toBe('8');
    });

    test('firing again aborts the run before', async ({ page }) => {
      const outcomes = await page.evaluate(
        (sources) =>
          Promise.all(
            sources.map((source) =>
              harness.fire(source).then(
                () => 'done',
                ({ name }) => name,
              ),
            ),
          ),
        [counters(5), counters(2)],
      );
      expect(outcomes).toEqual(['AbortError', 'done']);
      expect(await countIn(page)).toBe('2');
    });
  });
}

test('a watch outlives the worker, with no event lost or repeated', async ({ page }) => {
  await open(page);
  const stopWorker = await workerStopper(page);
  await fire(page, counters(1));
  const received = await watch(page);
  const expected = ['ADDED counter'];
  for (const name of ['one', 'two', 'three']) {
    await stopWorker();
    await create(page, name);
    expected.push(`ADDED ${name}`);
    await expect.poll(received).toEqual(expected);
  }
});

test('a reload in the middle of a run leaves nothing held', async ({ page }) => {
  await open(page);
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate((source) => void harness.fire(source, {}, { onProgress: () => location.reload() }), counters(8)),
  ]);
  await stage(page, counters(8));
  expect(await countIn(page)).toBe('8');
});
