import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { decodeLink } from '../../src/scenario/index.ts';
import { optionalProgram } from '../support/programs.ts';
import { button, choose, copyLink, dropFile, marks, openPlayground } from './actions.ts';
import { expect, test as base } from './fixtures.ts';

const KUBECTL = optionalProgram('kubectl');
const PASSWORD = 'correct-horse-9';
const SECRET = `apiVersion: v1\nkind: Secret\nmetadata: { name: login }\nstringData:\n  password: ${PASSWORD}\n`;

const region = (page, name) => page.getByRole('region', { name });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** `kuberace serve` with a counter, and a kubectl that can reach nothing else. */
const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  served: async ({}, provide, info) => {
    const [seed, kubeconfig] = [info.outputPath('seed.yaml'), info.outputPath('kubeconfig')];
    writeFileSync(seed, '{ apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: "0" } }');
    const server = spawn(process.execPath, [
      'dist/lib/cli.js',
      'serve',
      '--port',
      '0',
      '--seed',
      seed,
      '--kubeconfig',
      kubeconfig,
    ]);
    const url = /http:\S+/.exec(String(await once(server.stdout, 'data')))[0];
    async function kubectl(line, input?) {
      const running = promisify(execFile)(KUBECTL, line.split(' '), {
        env: { HOME: info.outputDir, KUBECONFIG: kubeconfig },
      });
      running.child.stdin.end(JSON.stringify(input));
      return (await running).stdout;
    }
    await provide({ url, kubectl });
    server.kill();
  },
});

/** Each saves the counter to a file, adds one, drops the version and replaces it. */
async function incrementTogether(kubectl, flags) {
  const copies = [];
  for (const flag of flags) copies.push(JSON.parse(await kubectl(`get cm counter -o json${flag}`)));
  for (const [index, { metadata, ...copy }] of copies.entries()) {
    const edited = { ...copy, metadata: { ...metadata, resourceVersion: undefined }, data: { count: '1' } };
    await kubectl(`replace -f -${flags[index]}`, edited);
  }
}

test('two kubectl users on serve lead to a search that finds their lost update', async ({ page, served }) => {
  test.skip(!KUBECTL);
  await incrementTogether(
    served.kubectl,
    ['alice', 'bob'].map((user) => ` --as ${user} --as-group system:masters`),
  );
  await page.goto(served.url);
  await expect(page.getByText("Lost update: bob overwrote alice's change")).toBeVisible();

  await page.goto(await copyLink(region(page, 'Save a stretch'), page));
  await button(page, 'Try every order').click();
  await expect(page.getByText('A lost update in 6 of 20 orders')).toBeVisible();
  await expect(page.getByText('--client').first()).toBeVisible();

  await page.getByRole('link', { name: 'Live timeline' }).click();
  await expect(page.getByRole('heading', { name: 'Live timeline' })).toBeVisible();
});

test('people who share a lane are told apart before saving', async ({ page, served }) => {
  test.skip(!KUBECTL);
  await incrementTogether(served.kubectl, ['', '']);
  await page.goto(served.url);
  await expect(marks(page)).toHaveCount(6);
  await choose(page, 'Split this lane', 'Concurrent requests');
  await page.getByLabel('Name of the selected lane').fill('bob');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/Lost update: bob overwrote kubectl(-2)?'s change/)).toBeVisible();

  await choose(page, 'Move this kubectl run', 'A new lane');
  const { source } = decodeLink(await copyLink(region(page, 'Save a stretch'), page));
  expect(source.match(/^ {2}(bob|kubectl)\S*:$/gm)).toHaveLength(3);
});

test('a gzipped log opens on a summary, each entry leads to its conflict, and nothing is stored', async ({ page }) => {
  await openPlayground(page);
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const before = await stored();
  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'New', 'Open a file');
  const buffer = gzipSync(readFileSync('test/recording/fixtures/scale-and-patch.log'));
  await (await chooser).setFiles({ name: 'download.gz', mimeType: 'application/gzip', buffer });

  await expect(region(page, 'Summary')).toContainText('2 conflicts in 10 requests');
  await button(page, 'spec.replicas').click();
  await expect(page.getByText("scaler wrote first, so alice@example.com's copy was stale")).toBeVisible();
  await page.getByLabel('Narrow the log').fill('409 configmap/settings');
  await expect(marks(page)).toHaveText(['GET 200', 'PATCH 200', 'PUT 409']);
  expect(await stored()).toBe(before);
});

test('a pasted Secret gets placeholders, and one that is kept is named before anything is copied', async ({ page }) => {
  async function paste(keeps) {
    await button(page, /^Paste/).click();
    await page.getByLabel('Text to paste').fill(SECRET);
    await page.getByLabel('Keep the real values of secret/login').setChecked(keeps);
    await button(page, 'Add 1 object').click();
  }
  await openPlayground(page);
  await paste(false);
  const harmless = await copyLink(page);
  expect(decodeLink(harmless).source).toContain('password: placeholder-1');

  await paste(true);
  await button(page, 'Copy link').click();
  await expect(page.getByRole('dialog')).toContainText('secret/login');
  expect([await clipboard(page), page.url().includes('#v1')]).toEqual([harmless, false]);
  for (const [choice, holdsIt] of [
    ['Copy with placeholders', false],
    ['Copy with the real values', true],
  ]) {
    await button(page, choice).click();
    await expect
      .poll(
        async () => (await clipboard(page)) !== harmless && decodeLink(await clipboard(page)).source.includes(PASSWORD),
      )
      .toBe(holdsIt);
  }
  await page.keyboard.press('Escape');

  await choose(page, 'Export', 'curl script');
  await expect(page.getByRole('dialog')).toContainText('secret/login');
  await button(page, 'Export with placeholders').click();
  await expect(page.getByLabel('Exported text')).toHaveValue(/"password": "placeholder-1"/);
});

test('a dropped file of manifests gets placeholders too', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'secret.yaml', SECRET);
  await expect(page.getByText('The values of secret/login were replaced by placeholders.')).toBeVisible();
  expect(decodeLink(await copyLink(page)).source).not.toContain(PASSWORD);
});

test('a 403 offers the Role that is missing, and adding it lets the request in', async ({ page }) => {
  await openPlayground(page);
  await dropFile(page, 'rbac.yaml', 'clients:\n  alice: { user: alice, steps: [{ list: configmaps }] }');
  await expect(page.getByText('No role lets alice list configmaps in default')).toBeVisible();
  await expect(region(page, 'Inspector')).toContainText(/- list\s---\s[^]*kind: RoleBinding/);
  await button(page, 'Add them to the starting objects').click();
  await expect(marks(page)).toHaveText(['LIST 200']);
});
