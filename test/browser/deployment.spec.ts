import { expect } from './fixtures.ts';
import { buildHarness, countIn, create, expectHost, fire, namesIn, open, test, watch } from './harness/fixtures.ts';
import { counters } from './harness/scenarios.ts';

const loadLazily = (page) => page.evaluate(() => harness.loadLazily());
const keptReleases = (page) => page.evaluate(async () => (await caches.keys()).length);

test('after one visit the site works offline, even the parts that were not loaded', async ({ page, context, site }) => {
  await open(page);
  await expectHost(page, { offlineReady: true });
  await page.close();
  site.close();

  const later = await context.newPage();
  await later.goto('./?from=chat#fragment');
  expect(await fire(later, counters(2))).toMatchObject({ where: 'worker' });
  expect(await loadLazily(later)).toBe('first');
});

test('a new deployment replaces the worker without breaking an open tab', async ({ page, context, site }, info) => {
  await open(page);
  await expectHost(page, { offlineReady: true });
  await fire(page, counters(2));
  await create(page, 'before');
  const received = await watch(page);

  await buildHarness(info.outputPath('second'), 'second');
  site.directory = info.outputPath('second');
  const fresh = await context.newPage();
  await open(fresh);
  await expectHost(fresh, { offlineReady: true });
  expect(await loadLazily(fresh)).toBe('second');
  expect(await fire(fresh, counters(3))).toMatchObject({ where: 'worker' });

  await create(page, 'after');
  expect(await namesIn(page)).toEqual(['after', 'before', 'counter']);
  await expect.poll(received).toEqual(['ADDED before', 'ADDED counter', 'ADDED after']);
  await expectHost(page, { where: 'page', reason: expect.stringContaining('new version') });
  expect(await loadLazily(page)).toBe('first');
  expect(await countIn(fresh)).toBe('3');
  expect(await keptReleases(page)).toBe(2);

  await fresh.close();
  await page.reload();
  await expectHost(page, { where: 'worker', offlineReady: true });
  expect(await keptReleases(page)).toBe(1);
});
