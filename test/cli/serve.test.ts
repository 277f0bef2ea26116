import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, scratch, startCli } from '../support/cli.ts';
import { caller, CONFIG_MAPS, configMap, eventsOf, linesOf, testServer } from '../support/hosts.ts';

const withSite = () => ({ env: { ...process.env, KUBERACE_SITE: scratch({ 'index.html': 'page', 'app.js': '' }) } });

test('serve seeds, writes a kubeconfig, prints only its URL, and ends cleanly on Ctrl-C with a watch open', async () => {
  const seeds = scratch({
    'a.yaml': '\uFEFF---\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: { name: a }\r\n---\r\n',
    'b.json': JSON.stringify({ kind: 'List', items: [configMap('b')] }),
    'notes.txt': 'not a manifest',
  });
  const kubeconfig = join(scratch(), 'new', 'config');
  for (const _ of ['first run', 'over its own kubeconfig']) {
    const { url, output, interrupt } = await startCli([
      'serve',
      '--seed',
      seeds,
      '--kubeconfig',
      kubeconfig,
      '--controllers',
    ]);
    expect(output).toMatch(/^http:\/\/127\.0\.0\.1:\d+\n$/);
    expect(readFileSync(kubeconfig, 'utf8')).toContain(url);
    const next = eventsOf(await fetch(`${url}${CONFIG_MAPS}?watch=1`));
    expect([(await next()).object.metadata.name, (await next()).object.metadata.name]).toEqual(['a', 'b']);
    expect(await interrupt()).toBe(0);
    expect(await next()).toBeUndefined();
  }
});

test('serve has the timeline beside the API, and feeds it past and new requests', async () => {
  const { url } = await startCli(['serve'], withSite());
  const page = await fetch(url, { headers: { accept: 'text/html' } });
  expect([page.url, await page.text()]).toEqual([`${url}/ui/`, 'page']);

  const call = caller((path, init) =>
    fetch(url + path, { ...init, headers: { ...init.headers, 'user-agent': 'operator/1.0' } }),
  );
  await call('GET', '/apis');
  await call('POST', CONFIG_MAPS, configMap('a'));
  const lines = linesOf(await fetch(`${url}/feed`));
  const next = async () => JSON.parse((await lines.next()).value.replace('data: ', ''));
  expect(await next()).toMatchObject({ version: 1, type: 'start', concurrency: 'locked', dropped: 0 });
  expect((await next()).exchanges).toMatchObject([
    { client: 'operator', request: { body: JSON.stringify(configMap('a')) }, changes: [{ type: 'ADDED' }] },
  ]);
  await call('POST', CONFIG_MAPS, configMap('a'));
  expect((await next()).exchanges).toMatchObject([{ response: { status: 409 }, changes: [] }]);
  await lines.return();
});

test('the playground is served from its folder and from nowhere else', async () => {
  const site = withSite();
  const { url, interrupt } = await startCli([], site);
  expect(await (await fetch(`${url}/?embed`)).text()).toBe('page');
  expect((await fetch(`${url}/app.js`)).headers.get('content-type')).toContain('text/javascript');
  const neighbour = scratch({ 'private.txt': 'private' });
  const path = `/../${basename(neighbour)}/private.txt`;
  const [response] = await once(get(url, { path, agent: false }), 'response');
  expect(response.resume().statusCode).toBe(404);
  expect(await interrupt()).toBe(0);
});

const FILES = {
  'bad.yaml': `${JSON.stringify(configMap('a'))}\n---\n${JSON.stringify(configMap('Not A Name'))}`,
  'broken.yaml': 'a: 1\nb: [\n',
  'real-config': 'clusters: [{ name: production }]\nusers: []\ncontexts: []\n',
};

test.for([
  ['sevre', 'no command "sevre"'],
  ['serve --prot 1', "Unknown option '--prot'"],
  ['serve --port http', '--port takes 0 to 65535'],
  ['serve --concurrency lock', 'locked, unlocked, optimistic'],
  ['serve --allow-origin localhost:5173', 'is not an origin'],
  ['serve --seed missing.yaml', 'missing.yaml: ENOENT'],
  ['serve --seed broken.yaml', 'broken.yaml: yaml: line 3'],
  ['serve --seed bad.yaml', 'bad.yaml, document 2: ConfigMap "Not A Name" is invalid'],
  ['serve --port 0 --kubeconfig real-config', 'something that kuberace did not write'],
])('kuberace %s exits with 2 and says why', async ([args, message]) => {
  const cwd = scratch(FILES);
  expect(await runCli(args.split(' '), { cwd })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(cwd, 'real-config'), 'utf8')).toBe(FILES['real-config']);
});

test('a port that was asked for and is taken is an error', async () => {
  const { port } = new URL((await testServer()).url);
  expect(await runCli(['serve', '--port', port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`port ${port} is in use`),
  });
});

test.for(['sent', 'seeded'])('serve enforces the rules of a definition that is %s', async (how) => {
  const file = 'test/cli/widget-definition.json';
  const { url } = await startCli(['serve', ...(how === 'seeded' ? ['--seed', file] : [])]);
  const call = caller((path, init) => fetch(url + path, init));
  const definition = JSON.parse(readFileSync(file, 'utf8'));
  if (how === 'sent') await call('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', definition);
  const widget = { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'gear' }, size: 11, code: 'x' };
  const { body } = await call('POST', '/apis/example.com/v1/widgets', widget);
  expect(body.message).toMatch(/should match '\^\[A-Z\]'.*failed rule: self <= 10/);
});
