import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explore } from '../../src/explore/index.ts';
import { decodeLink, parseScenario, runScenario } from '../../src/scenario/index.ts';
import { configMap, COUNTER, failureOf, incrementBlindly, incrementWithRetry } from './support.ts';

const THREE = ['alice', 'bob', 'carol'];

async function countsOf(increment, options = {}, names = THREE) {
  const counts = {};
  const result = await explore({ seed: COUNTER, ...options }, async ({ cluster, start, settled }) => {
    for (const name of names) void start(name, increment);
    await settled();
    const { count } = (await cluster.get('cm/counter')).data;
    counts[count] = (counts[count] ?? 0) + 1;
  });
  return { ...result, counts };
}

describe('three functions that increment', () => {
  test('blindly give 1, 2 and 3, in the orders that a scenario counts', async () => {
    expect(await countsOf(incrementBlindly, { skipIndependent: false })).toMatchObject({
      complete: true,
      runs: 90,
      counts: { 1: 48, 2: 36, 3: 6 },
    });
    const skipping = await countsOf(incrementBlindly);
    expect(Object.keys(skipping.counts)).toEqual(['1', '2', '3']);
    expect(skipping).toMatchObject({ complete: true, coverage: 'complete' });
    expect(skipping.runs).toBeLessThan(90);
  });

  test('with a retry always give 3', async () => {
    expect(await countsOf(incrementWithRetry, { skipIndependent: false })).toMatchObject({ complete: true, runs: 498 });
    const { complete, counts, runs } = await countsOf(incrementWithRetry);
    expect({ complete, counts }).toEqual({ complete: true, counts: { 3: runs } });
  });

  test('can be come between inside the server under `unlocked`, but not under `optimistic`', async () => {
    const finals = async (concurrency) =>
      Object.keys((await countsOf(incrementWithRetry, { concurrency }, ['a', 'b'])).counts);
    expect(await finals('unlocked')).toEqual(['1', '2']);
    expect(await finals('optimistic')).toEqual(['2']);
  });
});

test('skipping independent orders loses no outcome, and no state that an invariant sees', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const action = fc.tuple(fc.constantFrom('get', 'list', 'append', 'put', 'create', 'delete', 'sleep', 'watch'), name);
  const programs = fc.array(fc.array(action, { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 3 });

  async function act([verb, name], { client, fetch, signal }, memory) {
    const note = (seen) => memory.push(seen);
    if (verb === 'get') note((await client.get(`cm/${name}`)).data);
    if (verb === 'list') note((await client.list('configmaps')).map(({ data }) => data));
    if (verb === 'append') await client.patch(`cm/${name}`, { data: { by: JSON.stringify(memory) } });
    if (verb === 'put') await client.put(configMap(name, { by: JSON.stringify(memory) }));
    if (verb === 'create') await client.create(configMap(name, { by: memory[0] }));
    if (verb === 'delete') await client.delete(`cm/${name}`);
    if (verb === 'sleep') await new Promise((resolve) => setTimeout(resolve, 10));
    if (verb !== 'watch') return;
    const path = `/api/v1/namespaces/default/configmaps?watch=1&fieldSelector=metadata.name=${name}`;
    const events = (await fetch(path, { signal })).body.pipeThrough(new TextDecoderStream());
    const write = (line) => void note(JSON.parse(line).object.data);
    events.pipeTo(new WritableStream({ write })).catch(() => {});
  }

  async function seenIn(clients, faults, skipIndependent) {
    const seen = new Set();
    const options = { seed: [configMap('a'), configMap('b')], faults, skipIndependent, budget: 500 };
    const { complete, runs } = await explore(options, async ({ cluster, start, settled, always }) => {
      const stored = async () => (await cluster.list('configmaps')).map(({ metadata, data }) => [metadata.name, data]);
      const memories = clients.map((_, index) => [`c${index}`]);
      always(async () => void seen.add(JSON.stringify(await stored())));
      clients.forEach(
        (actions, index) =>
          void start(`c${index}`, async (tools) => {
            for (const one of actions)
              await act(one, tools, memories[index]).catch((error) => memories[index].push(error.code));
          }),
      );
      await settled();
      seen.add(JSON.stringify([await stored(), memories]));
    });
    return { complete, runs, seen: [...seen].map(String).sort((a, b) => a.localeCompare(b)) };
  }

  let saved = 0;
  await fc.assert(
    fc.asyncProperty(programs, fc.constantFrom([], [], ['lost-response']), async (clients, faults) => {
      const all = await seenIn(clients, faults, false);
      fc.pre(all.complete);
      const fewer = await seenIn(clients, faults, true);
      expect(fewer).toMatchObject({ complete: true, seen: all.seen });
      saved += all.runs - fewer.runs;
    }),
    { seed: 19, numRuns: 20 },
  );
  expect(saved).toBeGreaterThan(100);
});

test('clients that share a lock are not taken to be independent', async () => {
  const firsts = new Set();
  await explore({ seed: [configMap('a'), configMap('b')] }, async ({ start, settled }) => {
    const log = [];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    void start('a', async ({ client }) => release(await client.get('cm/a')));
    void start('b', async ({ client }) => {
      const first = await Promise.race([released.then(() => 'a'), client.get('cm/b').then(() => 'b')]);
      log.push(first);
      await client.get('cm/b');
    });
    await settled();
    firsts.add(log[0]);
  });
  expect(firsts).toEqual(new Set(['a', 'b']));
});

describe('a search that does not fit its budget', () => {
  const FIVE = [...THREE, 'dave', 'erin'];

  test('says what it covered, and is never complete', async () => {
    const result = await countsOf(incrementBlindly, { budget: 100, skipIndependent: false }, THREE.concat('dave'));
    expect(result).toMatchObject({ complete: false, coverage: 'sample', runs: 100 });
    expect(result.summary).toBe(
      'No failure in 100 runs. That is a sample, and no proof: it holds every order with up to 0 preemptions, and 20 random orders.',
    );
  });

  test('is the same sample for the same seed', async () => {
    const sample = async (randomSeed) => (await countsOf(incrementBlindly, { budget: 60, randomSeed }, FIVE)).counts;
    expect(await sample(7)).toEqual(await sample(7));
    expect(await sample(7)).not.toEqual(await sample(8));
  });
});

test('shards are each incomplete, and together run every order', async () => {
  const orders = new Set();
  for (const shard of ['1/3', '2/3', '3/3']) {
    const result = await explore({ seed: COUNTER, shard, skipIndependent: false }, async ({ start, settled }) => {
      const log = [];
      const get = (client, name) => client.get('cm/counter').then(() => log.push(name));
      for (const name of THREE)
        void start(name, async ({ client }) => [await get(client, name), await get(client, name)]);
      await settled();
      orders.add(log.join());
    });
    expect(result).toMatchObject({ complete: false, coverage: 'shard' });
    expect(result.runs).toBeLessThan(60);
  }
  expect(orders.size).toBe(90);
});

describe('a failure', () => {
  const body = async ({ cluster, start, settled }) => {
    for (const name of THREE) void start(name, incrementBlindly);
    await settled();
    expect((await cluster.get('cm/counter')).data.count).toBe('3');
  };

  test('comes with the assertion, a short timeline, and an order that repeats it', async () => {
    const error = await failureOf({ seed: COUNTER }, body);
    expect(error).toMatchObject({ kind: 'assertion', cause: { name: 'AssertionError' } });
    expect(error.message).toContain("expected '2' to be '3'");
    expect(error.message).toContain(error.timeline);
    expect(error.timeline.split('\n')).toHaveLength(6);
    expect(error.order.filter((entry, index) => entry !== error.order[index - 1])).toHaveLength(4);
    expect((await failureOf({ seed: COUNTER, order: error.order }, body)).timeline).toBe(error.timeline);
    const serial = THREE.flatMap((name) => [name, name]);
    expect(await explore({ seed: COUNTER, order: serial }, body)).toMatchObject({ complete: false, runs: 1 });
  });

  test('has a link in which the same happens, a lost response included', async () => {
    const error = await failureOf({ seed: COUNTER, faults: ['lost-response'] }, async ({ cluster, start }) => {
      await start('alice', (tools) => incrementBlindly(tools).catch(() => incrementBlindly(tools)));
      expect((await cluster.get('cm/counter')).data.count).toBe('1');
    });
    expect(error.order).toEqual(['alice', 'alice:lost-response', 'alice', 'alice']);
    const { requests } = runScenario(parseScenario(decodeLink(error.link).source)).trace;
    expect(requests.filter(({ client }) => client === 'alice').map(({ verb, fault }) => [verb, fault])).toEqual([
      ['get', undefined],
      ['patch', 'lost-response'],
      ['get', undefined],
      ['patch', undefined],
    ]);
  });

  test('of an invariant is found although every order ends well', async () => {
    const error = await failureOf({}, async ({ cluster, start, always }) => {
      always(async () => (await cluster.list('configmaps')).length < 2);
      const visit =
        (name) =>
        async ({ client }) => [await client.create(configMap(name)), await client.delete(`cm/${name}`)];
      await Promise.all([start('a', visit('a')), start('b', visit('b'))]);
    });
    expect(error.order).toEqual(['a', 'b']);
    expect(error.message).toContain('An invariant is false');
  });
});

test('a client acts as its user', async () => {
  const error = await failureOf({}, ({ start }) =>
    start('eve', ({ client }) => client.list('secrets'), { user: 'eve' }),
  );
  expect(error.message).toContain('User "eve" cannot list resource "secrets"');
});

test("an edit can lose to the Deployment controller's write", async () => {
  const labels = { app: 'web' };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web:1' }] } };
  const spec = { selector: { matchLabels: labels }, template };
  const web = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec };
  const error = await failureOf({ workloads: true }, ({ start }) =>
    start('alice', async ({ client }) => client.put(await client.create(web))),
  );
  expect(error.cause.code).toBe(409);
  expect(error.order).toContain('controllers');
});

test.for([
  [{ budgt: 5 }, 'explore has no option "budgt"'],
  [{ shard: '0/2' }, 'shard takes a part and a total'],
  [{ faults: ['lost-respnse'] }, 'lost-response'],
  [{ budget: 0 }, 'budget takes a whole number from 1'],
])('%j is refused', async ([options, message]) => {
  await expect(explore(options, () => {})).rejects.toThrow(message);
});

test('a fault for a client that does not exist proves nothing', async () => {
  const result = await countsOf(incrementBlindly, { faults: [{ kind: 'stop', clients: ['alise'] }] }, ['alice']);
  expect(result.complete).toBe(false);
  expect(result.summary).toContain('A fault names alise, which never moved.');
});
