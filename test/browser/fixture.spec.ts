// kuberace/playwright, as built.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'kuberace/playwright';
import { decodeLink } from '../../src/scenario/link/link.ts';
import { findChromium } from '../../tools/test/browsers.ts';

const CONFIG_MAPS = '/api/v1/namespaces/default/configmaps';
const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });

/** Runs another Playwright project, and gives each test's result by its title. */
function runProject(folder) {
  const args = [
    'playwright',
    'test',
    '--config',
    folder,
    '--reporter',
    'json',
    '--workers',
    '1',
    '--output',
    test.info().outputPath(),
  ];
  const env = { ...process.env, KUBERACE_CHROMIUM: findChromium() };
  const { suites } = JSON.parse(spawnSync('npx', args, { env, encoding: 'utf8' }).stdout);
  return Object.fromEntries(suites[0].specs.map(({ title, tests }) => [title, tests[0].results[0]]));
}

test("the example app's tests pass", () => {
  const results = Object.entries(runProject('examples/config-editor'));
  expect(results).toHaveLength(7);
  expect(results.filter(([, { status }]) => status !== 'passed')).toEqual([]);
});

test('a failed test gets a link to its timeline, and a leaked hold fails its test', () => {
  const results = runProject('test/browser/planted');
  const timeline = (title) => results[title].attachments.find(({ name }) => name === 'kuberace timeline');
  expect(decodeLink(atob(timeline('fails after a write').body)).source).toMatch(/bob:[^]*evidence/);
  expect(results['leaks a hold'].error).toMatchObject({
    message: expect.stringContaining('The hold on {"verb":"update"} was never released'),
    location: { file: expect.stringContaining('failing.ts') },
  });
  expect([results.passes.status, timeline('passes')]).toEqual(['passed', undefined]);
});

for (const [origin, api] of [
  ['http://localhost:1234', ''],
  ['http://app.test', ''],
  ['https://app.test', ''],
  ['https://app.test', 'https://api.test:6443'],
]) {
  test(`ten watches stream at once to a page on ${origin} from ${api || 'its own origin'}`, async ({
    page,
    cluster,
  }) => {
    await page.route(`${origin}/`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(origin);
    const readers = await page.evaluateHandle((url) => {
      const open = async () => (await fetch(url, { headers: { authorization: 'Bearer x' } })).body.getReader();
      return Promise.all(Array.from({ length: 10 }, open));
    }, `${api}${CONFIG_MAPS}?watch=true`);
    const read = () =>
      readers.evaluate((all) =>
        Promise.all(all.map(async (reader) => new TextDecoder().decode((await reader.read()).value))),
      );

    await cluster.create(configMap('a'));
    expect(await read()).toEqual(Array(10).fill(expect.stringContaining('"ADDED"')));
    cluster.dropWatches();
    expect(await read()).toEqual(Array(10).fill(''));
  });
}
