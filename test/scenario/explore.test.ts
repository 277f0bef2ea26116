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
