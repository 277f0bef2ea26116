import { describe, expect, test } from 'vitest';
import { reportText, startSearch } from '../../src/scenario/index.ts';
import { counter, COUNTER, kindsOf, parse, reportOf } from './support.ts';

test.each([
  [2, false, '6', { 1: '4', 2: '2' }],
  [3, false, '90', { 1: '48', 2: '36', 3: '6' }],
  [5, false, '113400', { 1: '46080', 2: '48000', 3: '16800', 4: '2400', 5: '120' }],
  [3, true, '498', { 3: '498' }],
  [4, true, '1033272', { 4: '1033272' }],
  [5, true, '88019039640', { 5: '88019039640' }],
])('%i counters, versioned: %s', { timeout: 120_000 }, (clients, versioned, orders, counts) => {
  const report = reportOf(counter(clients, versioned));
  expect([report.complete, report.orders]).toEqual([true, orders]);
  expect(Object.fromEntries(report.outcomes.map((outcome) => [outcome.summary.join(), outcome.orders]))).toEqual(
    Object.fromEntries(
      Object.entries(counts).map(([count, total]) => [`configmap/counter data.count = "${count}"`, total]),
    ),
  );
  expect(report.checks[0].failing).toBe(String(BigInt(orders) - BigInt(counts[clients])));
  expect(kindsOf(report)).toEqual(versioned ? [] : ['lost-update', 'not-serial']);
});

test('the simplest order has the fewest changes of client', () => {
  expect(reportOf(counter(2, false)).outcomes.map(({ order }) => order.map((entry) => entry.at(-1)).join(''))).toEqual([
    '1221',
    '1122',
  ]);
});

test.each([
  ['locked', []],
  ['optimistic', []],
  ['unlocked', ['shared-version']],
])('parallel unconditional updates under %s', (policy, findings) => {
  const report = reportOf(`server: { concurrency: ${policy} }${COUNTER}
clients: { writer: { copies: 2, steps: [{ put: cm/counter, body: { metadata: { name: counter }, data: { by: "@{{ client }}" } } }] } }`);
  expect(kindsOf(report)).toEqual(findings);
});

test('outcomes say who was refused', () => {
  const report = reportOf(`server: { concurrency: unlocked }${COUNTER}
clients: { alice: [{ patch: cm/counter, set: { data.a: "1" } }], bob: [{ patch: cm/counter, set: { data.b: "1" } }] }`);
  expect(report.outcomes.map(({ summary, findings }) => [...summary, ...findings])).toEqual([
    ['configmap/counter data.a = "1"', 'configmap/counter data.b = "1"'],
    [
      'configmap/counter data.a = "1"',
      'configmap/counter data.b is absent',
      "bob's patch configmap/counter gets 409",
      'not-serial',
    ],
    [
      'configmap/counter data.b = "1"',
      'configmap/counter data.a is absent',
      "alice's patch configmap/counter gets 409",
      'not-serial',
    ],
  ]);
});

describe('the budget', () => {
  test('a search that hits it claims no proof', () => {
    const report = reportOf(counter(4, true), { budget: 50 });
    expect(report).toMatchObject({ complete: false, checks: [{ failing: '0' }] });
    expect(Number(report.orders)).toBeLessThan(1_033_272);
    expect(reportText(report)).toMatch(/^Not proved[^]*\? not proved[^]*every order with (no|up to \d) switch/);
  });

  test('a search in slices, with reports on the way, ends as a whole one does', () => {
    const search = startSearch(parse(counter(3, false)));
    while (!search.advance(25).done) expect(search.report().complete).toBe(false);
    expect(search.report()).toEqual(reportOf(counter(3, false)));
  });
});

describe('large scenarios', () => {
  const names = (count) => Array.from({ length: count }, (_, i) => `c${i}`);
  const each = (count, steps) => `given: [${names(count)
    .map((name) => `{ apiVersion: v1, kind: ConfigMap, metadata: { name: ${name} } }`)
    .join()}]
clients: { ${names(count)
    .map((name) => `${name}: [${steps(name)}]`)
    .join()} }`;

  test('seven copies that retry', { timeout: 180_000 }, () => {
    expect(reportOf(counter(7, true), { budget: 50_000 })).toMatchObject({
      verdict: 'holds',
      orders: '211136116351439015199464400',
    });
  });

  test(
    'clients that write different objects need a state for each set of them that is done',
    { timeout: 60_000 },
    () => {
      const patches = each(10, (name) => `{ patch: cm/${name}, set: { data.x: "1" } }`);
      expect(reportOf(patches)).toMatchObject({ verdict: 'holds', orders: '3628800', states: 1024 });
      const creates = each(6, (name) => `{ create: secrets, body: { metadata: { name: ${name} } } }`);
      expect(reportOf(creates.replace(/^given.*/, ''))).toMatchObject({ orders: '720', states: 64 });
    },
  );

  test(
    'a failure is found early in a search that is far too large, and needs only one interruption',
    { timeout: 60_000 },
    () => {
      const search = startSearch(
        parse(counter(14, false).replace('set:', 'set:\n              data.by: "@{{ client }}"')),
      );
      let progress = search.advance(0);
      while (!progress.hasFailed) progress = search.advance(20);
      const [{ order }] = search.report().checks;
      expect(progress.states).toBeLessThan(1000);
      expect(order.filter((entry, i) => entry !== order[i - 1]).length).toBe(15);
    },
  );
});

describe('outcomes', () => {
  const summaries = (text) => reportOf(text).outcomes.map(({ summary }) => summary.join('; '));

  test('which copy won, and which uid it wrote, make no difference', () => {
    const text = `${COUNTER}
clients:
  w:
    copies: 3
    steps:
      - { create: secrets, as: s, body: { metadata: { generateName: s- } } }
      - { patch: cm/counter, set: { data.by: "@{{ client }}", data.name: "@{{ s.metadata.name }}", metadata.labels.owner: "@{{ s.metadata.uid }}" } }`;
    expect(reportOf(text).outcomes).toMatchObject([{ orders: '90' }]);
  });

  test('nor does which of two clients with the same steps was refused', () => {
    const steps = '[{ create: cm, body: { metadata: { name: lock } } }]';
    expect(summaries(`clients: { alice: ${steps}, bob: ${steps} }`)).toEqual([
      "configmap/lock is created; bob's create configmaps gets 409; or the same with the clients swapped",
    ]);
  });

  test('two never read the same, however far in they differ', () => {
    const write = (end) => `[{ patch: cm/counter, set: { data.count: ${'x'.repeat(300)}${end} } }]`;
    expect(
      summaries(`${COUNTER}\nclients: { a: ${write('A')}, b: ${write('B')} }`).map((text) => text.slice(-3)),
    ).toEqual(['xA"', 'xB"']);
  });

  test('two that differ only in a failed check say so', () => {
    const text = `${COUNTER}
clients: { a: [{ get: secret/s }], b: [{ create: secrets, body: { metadata: { name: s } } }] }
checks: [{ name: seen, finally: clients.a.status == 200 }]`;
    expect(summaries(text)[0]).toContain('fails “seen”');
  });

  test('a write that is refused in every order is told, even a reconciler’s', () => {
    const report = reportOf(
      `${COUNTER}\nclients: { ctl: { reconcile: configmaps, steps: [{ patch: cm/counter, set: { metadata.labels.a: '-' } }] } }`,
    );
    expect(report.neverAccepted).toEqual(["ctl's patch of configmap/counter is never accepted: it gets 422."]);
  });
});
