import { readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import timers from 'node:timers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { explore } from '../../src/explore/index.ts';
import { configMap, COUNTER, failureOf, incrementBlindly } from './support.ts';

const seed = COUNTER;

describe('time', () => {
  test('is virtual, for every way to wait and to read it', async () => {
    const hour = 3_600_000;
    const { complete } = await explore({}, ({ start }) =>
      start('sleeper', async ({ client }) => {
        const [before, tick] = [Date.now(), performance.now()];
        await sleep(hour);
        await new Promise((resolve) => setTimeout(resolve, hour));
        await new Promise((resolve) => timers.setTimeout(resolve, hour));
        await new Promise((resolve) => AbortSignal.timeout(hour).addEventListener('abort', resolve));
        expect([new Date().getTime() - before, Math.round(performance.now() - tick)]).toEqual([4 * hour, 4 * hour]);
        const { metadata } = await client.create(configMap('late'));
        expect(Date.parse(metadata.creationTimestamp)).toBe(Date.now());
      }),
    );
    expect(complete).toBe(true);
  });

  test("lets a timer fall on either side of another's request, but a time-out waits for its own", async () => {
    const seen = new Set();
    await explore({ seed }, async ({ start }) => {
      void start('writer', incrementBlindly);
      await start('reader', async ({ fetch }) => {
        await sleep(5000);
        const timeout = new AbortController();
        const timer = setTimeout(() => timeout.abort(), 10_000);
        const response = await fetch('/api/v1/namespaces/default/configmaps/counter', { signal: timeout.signal });
        clearTimeout(timer);
        seen.add((await response.json()).data.count);
      });
    });
    expect(seen).toEqual(new Set(['0', '1']));
  });

  test('a loop that polls for another starves nobody, and is no proof', async () => {
    const result = await explore({ seed, rounds: 2 }, async ({ start }) => {
      void start('writer', incrementBlindly);
      await start('poller', async ({ client }) => {
        while ((await client.get('cm/counter')).data.count === '0') await sleep(100);
      });
    });
    expect(result.complete).toBe(false);
    expect(result.summary).toMatch(/After 2 rounds of .*, poller moved only when nobody else could/);
  });

  test('an interval that changes nothing lets an order settle', async () => {
    const result = await explore({ seed }, async ({ start, settled }) => {
      void start('resync', ({ client, signal }) => {
        const timer = setInterval(() => void client.get('cm/counter'), 30_000);
        signal.addEventListener('abort', () => clearInterval(timer));
      });
      await settled();
    });
    expect(result).toMatchObject({ complete: false, summary: expect.stringContaining('resync was still polling') });
  });
});

test('reading a file, hashing and logging are part of the step that began them', async () => {
  const result = await explore({ seed, skipIndependent: false }, async ({ start, settled }) => {
    for (const name of ['a', 'b']) {
      void start(name, async (tools) => {
        await crypto.subtle.digest('SHA-256', await readFile('package.json'));
        crypto.randomUUID();
        await incrementBlindly(tools);
      });
    }
    await settled();
  });
  expect(result).toMatchObject({ complete: true, runs: 6 });
});

const realSetTimeout = setTimeout;

test('a timer that escapes the search is waited for, and leaves no proof', async () => {
  const result = await explore({ seed }, async ({ cluster, start, settled }) => {
    void start('early', async (tools) => {
      await new Promise((resolve) => realSetTimeout(resolve, 150));
      await incrementBlindly(tools);
    });
    await settled();
    expect((await cluster.get('cm/counter')).data.count).toBe('1');
  });
  expect(result).toMatchObject({ complete: false, summary: expect.stringContaining('early used a real timer') });
});

test('a stopped client does nothing more, and a restarted one begins again', async () => {
  const finals = async (fault) => {
    const seen = new Set();
    await explore({ seed, faults: [fault] }, async ({ cluster, start }) => {
      await start('alice', async (tools) => {
        try {
          await incrementBlindly(tools);
        } finally {
          await incrementBlindly(tools);
        }
      });
      seen.add((await cluster.get('cm/counter')).data.count);
    });
    return seen;
  };
  expect(await finals('stop')).toEqual(new Set(['0', '1', '2']));
  expect(await finals('restart')).toEqual(new Set(['2', '3']));
});

describe('code is reported as what it is when it', () => {
  test.for([
    ['path', (client, run) => client.list(run === 1 ? 'pods' : 'secrets'), /pods before, and for GET \S+secrets now/],
    ['body', (client, run) => client.patch('cm/counter', { data: { run: String(run) } }), /"1".* before, and .*"2"/],
  ])('sends another %s on the same order', async ([, send, message]) => {
    let runs = 0;
    const error = await failureOf({ seed }, async ({ start }) => {
      void start('steady', incrementBlindly);
      await start('fickle', ({ client }) => send(client, ++runs));
    });
    expect(error).toMatchObject({ kind: 'nondeterminism', message: expect.stringMatching(message) });
  });

  test('fails only once', async () => {
    let runs = 0;
    expect((await failureOf({}, () => expect(++runs).not.toBe(1))).kind).toBe('nondeterminism');
  });

  const never = () => new Promise(() => {});

  test.for([
    ['is awaited', ({ start }) => start('stuck', never)],
    ['is not awaited', ({ start, settled }) => [start('stuck', never), settled()][1]],
    [
      'makes an assertion fail',
      ({ start, settled }) => [start('stuck', never), settled().then(() => expect(1).toBe(2))][1],
    ],
  ])('hangs, and %s', async ([, body]) => {
    const error = await failureOf({ timeout: 50 }, body);
    expect(error).toMatchObject({ kind: 'hang', message: expect.stringContaining('stuck') });
  });

  test('writes for ever', async () => {
    const error = await failureOf({ seed, maxSteps: 50 }, ({ start }) =>
      start('busy', async (tools) => {
        for (;;) await incrementBlindly(tools);
      }),
    );
    expect(error).toMatchObject({ kind: 'hang', message: expect.stringContaining("busy's PATCH") });
  });

  test('leaves a timer running', async () => {
    const error = await failureOf({}, ({ start }) => start('careless', () => void setInterval(() => {}, 5000)));
    expect(error).toMatchObject({
      kind: 'leak',
      message: expect.stringContaining('careless left a timer of 5s running'),
    });
  });

  test('leaves a port open', async () => {
    const server = createServer();
    const error = await failureOf({ timeout: 50 }, ({ start }) =>
      start('careless', () => void server.listen(0, '127.0.0.1')),
    );
    server.close();
    expect(error).toMatchObject({ kind: 'leak', message: expect.stringContaining('a listening socket') });
  });

  test.for([
    ['a timer', () => void setTimeout(() => JSON.parse('{'), 5)],
    ['a promise that nobody awaits', ({ client }) => void client.get('cm/counter').then(() => JSON.parse('{'))],
    ['a callback', () => process.nextTick(() => JSON.parse('{'))],
  ])('throws in %s', async ([, run]) => {
    const error = await failureOf({ seed }, ({ start }) => start('alice', run));
    expect(error).toMatchObject({ kind: 'assertion', cause: { name: 'SyntaxError' } });
  });
});

test('everything that was patched is restored, after a failure and after searches that overlap', async () => {
  const patched = () => [
    { setTimeout, setInterval, clearTimeout, clearInterval, Date },
    [timers.setTimeout, sleep],
    [Reflect.get(AbortSignal, 'timeout'), Reflect.get(performance, 'now')],
    ...process.listeners('unhandledRejection'),
    ...process.listeners('uncaughtException'),
  ];
  const before = patched();
  let cleanedUp = false;
  await Promise.all([
    explore({ seed }, ({ start }) => Promise.all([start('a', incrementBlindly), start('b', incrementBlindly)])),
    failureOf({ seed }, async ({ start, settled }) => {
      void start('a', ({ client }) => client.get('cm/none'));
      await settled().finally(() => (cleanedUp = true));
    }),
  ]);
  expect(patched()).toEqual(before);
  expect(cleanedUp).toBe(true);
});
