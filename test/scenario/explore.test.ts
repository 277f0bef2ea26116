import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explore, reportText, runScenario, startSearch } from '../../src/scenario/index.ts';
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

describe('against a naive enumeration', () => {
  const NEXT = '"@{{ string(int(cm.data.count) + 1) }}"';
  const READ = '{ get: cm/counter, as: cm }';
  const fragments = [
    `${READ}, { put: cm/counter, from: cm, set: { data.count: ${NEXT}, metadata.resourceVersion: null } }`,
    `{ retry: { attempts: 2, codes: [409, 0] }, steps: [${READ}, { put: cm/counter, from: cm, set: { data.count: ${NEXT} } }] }`,
    '{ patch: cm/counter, set: { data.count: "5" } }',
    '{ put: cm/counter, body: { metadata: { name: counter }, data: { count: "@{{ string(size(client)) }}" } } }',
    '{ delete: cm }',
    '{ create: cm, body: { metadata: { name: counter }, data: { count: "1" } } }',
    '{ wait: 2s }, { share: { at: "@{{ now }}" } }',
    '{ watch: cm, as: events, query: { resourceVersion: "9" } }, { await: size(events) > 0 }, { unwatch: events }',
  ];
  const client = fc.record({ fragment: fc.constantFrom(...fragments), cache: fc.constantFrom('', '', 'cm') });
  const scenarios = fc
    .record({
      policy: fc.constantFrom('locked', 'unlocked', 'optimistic'),
      fault: fc.constantFrom('', '', '', 'lost-response', '500', 'restart', 'compaction', 'dropped-watch'),
      clients: fc.array(client, { minLength: 2, maxLength: 3 }),
    })
    .map(
      ({ policy, fault, clients }) => `server: { concurrency: ${policy} }${COUNTER}
faults: [${fault}]
clients: { ${clients.map(({ fragment, cache }, i) => `${'c'.repeat(i + 1)}: { cache: [${cache}], steps: [${fragment}] }`).join(', ')} }
checks: [{ finally: "object('cm/counter').data.count == '2'" }, { always: "exists('cm/counter')" }]`,
    );

  /** Runs every order from the start, remembering nothing. Unless the server is locked, a step is one server step. */
  function* everyTrace(scenario, order = [], moves = 0) {
    const isLocked = scenario.server.concurrency === 'locked';
    const { trace } = runScenario(scenario, { order, stop: true, moves: isLocked ? undefined : moves });
    if (/lost-response|stored/.test(order.at(-1)) && !trace.moves.at(-1).fault) return;
    if (trace.finished) yield trace;
    const taken = trace.moves.map(({ entry }) => entry);
    for (const entry of trace.next) yield* everyTrace(scenario, [...taken, entry], moves + 1);
  }

  test('clusters that look the same stay apart if only one would store a write that changes nothing', () => {
    const put = (value) =>
      `{ put: cm/counter, body: { metadata: { name: counter, managedFields: [{}] }, binaryData: { a: ${value} } } }`;
    const scenario = parse(`${COUNTER}
clients: { alice: [${put(null)}, ${put(null)}], bob: [${put("''")}, ${put("''")}] }
checks: [{ finally: "int(object('cm/counter').metadata.resourceVersion) % 2 == 0" }]`);
    const failing = [...everyTrace(scenario)].filter(({ checks }) => checks[0].result === 'fails');
    const [check] = explore(scenario).checks;
    expect(check.failing).toBe(String(failing.length));
    expect(failing.map(({ order }) => order)).toContainEqual(check.order);
  });

  test('the counts agree, and each simplest order shows what it is said to', { timeout: 120_000 }, () => {
    const property = fc.property(scenarios, (text) => {
      const scenario = parse(text);
      const report = explore(scenario, { budget: 300 });
      fc.pre(report.complete && Number(report.orders) <= 150);
      const traces = [...everyTrace(scenario)];
      const count = (applies) => String(traces.filter(applies).length);
      expect(report.orders).toBe(String(traces.length));
      expect(report.checks.map(({ failing }) => failing)).toEqual(
        [0, 1].map((i) => count(({ checks }) => checks[i].result === 'fails')),
      );
      for (const kind of ['lost-update', 'shared-version', 'never-ends', 'step-error']) {
        expect(report.findings.find((finding) => finding.kind === kind)?.failing ?? '0').toBe(
          count((trace) => kindsOf(trace).includes(kind)),
        );
      }
      for (const { order, failedChecks } of report.outcomes) {
        const { trace } = runScenario(scenario, { order, stop: true });
        expect([trace.finished, trace.order]).toEqual([true, order]);
        expect(trace.checks.filter(({ result }) => result === 'fails').map(({ name }) => name)).toEqual(failedChecks);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 60, endOnFailure: true });
  });
});
