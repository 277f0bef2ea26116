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
  return Object.fromEntries(
    suites.flatMap(({ specs }) => specs).map(({ title, tests }) => [title, tests[0].results[0]]),
  );
}

test("the example app's tests pass", () => {
  test.slow();
  const results = Object.entries(runProject('examples/config-editor'));
  expect(results).toHaveLength(16);
  expect(results.filter(([, { status }]) => status !== 'passed')).toEqual([]);
});

test('a failed test gets a link to its timeline, and a leaked hold or an escaped request fails its test', () => {
  const results = runProject('test/browser/planted');
  const timeline = (title) => results[title].attachments.find(({ name }) => name === 'kuberace timeline');
  expect(decodeLink(atob(timeline('fails after a write').body)).source).toMatch(/bob:[^]*evidence/);
  const { path } = results['fails after a write'].attachments.find(({ name }) => name === 'kuberace scenario');
  const { stdout } = spawnSync(process.execPath, ['dist/lib/cli.js', 'run', path], { encoding: 'utf8' });
  expect(stdout).toMatch(/bob +create configmaps → 201/);
  expect(results['leaks a hold'].error).toMatchObject({
    message: expect.stringContaining('The hold on {"verb":"update"} was never released'),
    location: { file: expect.stringContaining('failing.ts') },
  });
  expect([results.passes.status, timeline('passes')]).toEqual(['passed', undefined]);
  for (const kind of ['dedicated', 'shared'])
    expect(results[`opens a WebSocket in a ${kind} worker`].error?.message).toContain('escaped to the real network');
});

async function openBlank(page, origin = 'http://app.test') {
  await page.route(`${origin}/`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(origin);
}

for (const [origin, api] of [
  ['http://app.test', ''],
  ['https://app.test', 'https://api.test:6443'],
]) {
  test(`ten watches stream at once to a page on ${origin} from ${api || 'its own origin'}`, async ({
    page,
    cluster,
  }) => {
    await openBlank(page, origin);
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

test('an aborted watch rejects its reader, and an aborted held write is never stored', async ({ page, cluster }) => {
  cluster.seed(configMap('a'));
  await openBlank(page);
  const hold = cluster.hold({ verb: 'delete' });
  const abort = await page.evaluateHandle(async (url) => {
    const sender = new AbortController();
    const watch = await fetch(`${url}?watch=1`, { signal: sender.signal });
    const pending = Promise.allSettled([watch.text(), fetch(`${url}/a`, { method: 'DELETE', signal: sender.signal })]);
    return async () => {
      sender.abort();
      return (await pending).map(({ status }) => status);
    };
  }, CONFIG_MAPS);
  await hold.reached;
  const dropped = page.waitForEvent('requestfailed');
  expect(await abort.evaluate((run) => run())).toEqual(['rejected', 'rejected']);
  await dropped;
  await hold.release();
  expect(await cluster.list('configmaps')).toHaveLength(1);
});

test('a watch from XMLHttpRequest gets its first events', async ({ page, cluster }) => {
  cluster.seed(configMap('a'));
  await openBlank(page);
  const text = await page.evaluate(async (url) => {
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.send();
    await new Promise((resolve) => (request.onload = resolve));
    return request.responseText;
  }, `${CONFIG_MAPS}?watch=1`);
  expect(JSON.parse(text)).toMatchObject({ type: 'ADDED', object: configMap('a') });
});

test('a WebSocket watch gets the subprotocol that it asks for, and a refused one is closed', async ({
  page,
  cluster,
}) => {
  cluster.seed(configMap('a'));
  await openBlank(page);
  const watch = () =>
    page.evaluate((url) => {
      const socket = new WebSocket(url, ['base64.binary.k8s.io']);
      return new Promise((resolve) => {
        socket.onmessage = ({ data }) => resolve([socket.protocol, JSON.parse(data).type]);
        socket.onclose = ({ code, reason }) => resolve([code, reason]);
      });
    }, `ws://app.test${CONFIG_MAPS}?watch=1`);
  expect(await watch()).toEqual(['base64.binary.k8s.io', 'ADDED']);
  cluster.deny({ verb: 'watch' });
  expect(await watch()).toEqual([1011, 'the server answered 403']);
});

test.describe('with workloads', () => {
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'web' },
    spec: { containers: [{ name: 'web', image: 'web' }] },
  };
  test.use({ clusterOptions: { workloads: true, seed: pod } });

  test('a log comes over a WebSocket as bytes, or as base64 if that is asked for', async ({ page, cluster }) => {
    await cluster.settled();
    cluster.writeLog('pod/web', 'hello');
    await openBlank(page);
    const read = (protocols) =>
      page.evaluate((protocols) => {
        const socket = new WebSocket('ws://app.test/api/v1/namespaces/default/pods/web/log', protocols);
        const messages = [];
        socket.binaryType = 'arraybuffer';
        socket.onmessage = ({ data }) => messages.push(typeof data === 'string' ? data : data.byteLength);
        return new Promise((resolve) => (socket.onclose = () => resolve(messages)));
      }, protocols);
    expect(await read([])).toEqual([0, 6]);
    expect(await read(['base64.binary.k8s.io'])).toEqual(['', btoa('hello\n')]);
  });
});
