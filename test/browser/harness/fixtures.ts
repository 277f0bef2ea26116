import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, test as base } from '../fixtures.ts';

/** Builds the harness as the site is built. Editions differ as two deployments would. */
export async function buildHarness(outDir: string, edition: string) {
  await build({
    configFile: 'vite.config.ts',
    root: import.meta.dirname,
    logLevel: 'error',
    define: { 'import.meta.env.EDITION': JSON.stringify(edition) },
    build: { outDir },
  });
}

/** As the fixtures for the UI, but the site is the harness. */
export const test = base.extend<object, { harnessSite: string }>({
  harnessSite: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, provide) => {
      const directory = await mkdtemp(join(tmpdir(), 'kuberace-harness-'));
      await buildHarness(directory, 'first');
      await provide(directory);
      await rm(directory, { recursive: true });
    },
    { scope: 'worker' },
  ],
  siteDirectory: ({ harnessSite }, provide) => provide(harnessSite),
});

export const statusOf = (page) => page.evaluate(() => window.harness?.status);

export const expectHost = (page, status) => expect.poll(() => statusOf(page)).toMatchObject(status);

export async function open(page, where = 'worker') {
  await page.goto('./');
  await expectHost(page, { where });
}

export const fire = (page, source, options = {}) => page.evaluate((run) => harness.fire(...run), [source, options]);

export const stage = (page, source) => page.evaluate((text) => harness.stage(text), source);

export const exchangesOf = (page) =>
  page.evaluate(() => harness.exchanges.map(({ request, response }) => `${request.method} ${response.status}`));

export const CONFIG_MAPS = 'api/v1/namespaces/default/configmaps';

/** A request as a person would type it in the console. */
export const ask = (page, path, method = 'GET', body?) =>
  page.evaluate(
    async ([url, init]) => {
      const response = await fetch(url, init);
      return { status: response.status, body: await response.json() };
    },
    [path, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }],
  );

export const create = (page, name) => ask(page, CONFIG_MAPS, 'POST', { metadata: { name } });

export const namesIn = async (page) => (await ask(page, CONFIG_MAPS)).body.items.map((item) => item.metadata.name);

export const countIn = async (page) => (await ask(page, `${CONFIG_MAPS}/counter`)).body.data.count;

/** Opens a watch in the page. Gives a function that says what it has received, and how it ended. */
export async function watch(page, query = '') {
  const received = await page.evaluateHandle(async (url) => {
    const lines = [];
    const { body } = await fetch(url);
    void (async () => {
      for await (const text of body.pipeThrough(new TextDecoderStream())) {
        for (const { type, object } of text
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))) {
          lines.push(`${type} ${object.metadata.name ?? object.code}`);
        }
      }
      lines.push('end');
    })();
    return lines;
  }, `${CONFIG_MAPS}?watch=true${query}`);
  return () => received.jsonValue();
}
