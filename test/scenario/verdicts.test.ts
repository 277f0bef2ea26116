import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EXIT_CODES } from '../../src/cli/verdict.ts';
import { reportText, runScenario } from '../../src/scenario/index.ts';
import { timelineText } from '../../src/trace/explain/timeline-text.ts';
import { answers, COUNTER, parse, reportOf, results, traceOf } from './support.ts';

const proof = (name) => readFileSync(`test/scenario/proofs/${name}`, 'utf8');
const doubtsOf = ({ doubts }) => doubts.map(({ kind, line }) => [kind, line]);
const OPTIMISTIC = 'server: { concurrency: optimistic }';

test.for(readdirSync('test/scenario/proofs'))(
  '%s gets the exit code in its first line',
  { timeout: 120_000 },
  (name) => {
    const [expected] = /(?<=^# explore exits )[^:]+/.exec(proof(name));
    const { verdict, checks } = reportOf(proof(name));
    expect(expected.split(' or ')).toContain(String(EXIT_CODES[verdict]));
    const order = checks.find((check) => check.order)?.order;
    expect(order && traceOf(proof(name), { order }).verdict).toBe(verdict === 'fails' ? 'fails' : undefined);
  },
);

describe('not proved', () => {
  test.for([
    ['step-error.yaml', 'step-error', 10, 'cm.data.holdr'],
    ['never-sent.yaml', 'never-sent', 12, '"lokc" not found'],
    ['missing-namespace.yaml', 'missing-namespace', 15, 'Did you mean `default`?'],
    ['loop-cut-short.yaml', 'rounds', 7, 'set `rounds`'],
  ])('a search and a run of %s say why, with the line', ([name, kind, line, words]) => {
    const [report, trace] = [reportOf(proof(name)), traceOf(proof(name))];
    for (const result of [report, trace])
      expect([result.verdict, doubtsOf(result)]).toEqual(['not-proved', [[kind, line]]]);
    for (const text of [reportText(report), timelineText(trace)]) {
      expect(text).toContain(words);
      expect(text).not.toContain('✓');
    }
  });

  test('the line is that of the expression, within its step', () => {
    const text = `${COUNTER}\nclients:\n  a:\n    - patch: cm/counter\n      set:\n        data.x: "@{{ shared.nothing }}"`;
    expect(doubtsOf(reportOf(text))).toEqual([['step-error', 8]]);
  });

  test('a request that is skipped in only some orders leaves no doubt', () => {
    const text = `${COUNTER}\nclients: { a: [{ delete: cm/counter }], b: [{ get: cm/counter, as: cm }, { put: cm/counter, from: cm }] }`;
    expect([reportOf(text).verdict, traceOf(text).verdict, answers(traceOf(text))]).toEqual([
      'holds',
      'holds',
      ['a delete 200', 'b get 404'],
    ]);
  });

  test('a namespace that some order creates leaves no doubt', () => {
    const text = `clients: { a: [{ create: ns, body: { metadata: { name: new } } }] }\nchecks: [{ always: "size(objects('pods', 'new')) == 0" }]`;
    expect(reportOf(text).verdict).toBe('holds');
  });

  test('a run that the default rounds cut off has no end to judge, and one that its author bounded has', () => {
    const text = `${COUNTER}
clients: { a: [{ loop: { while: round <= 30 }, steps: [{ get: cm/counter }] }] }
checks: [{ finally: clients.a.done }]`;
    expect([reportOf(text).verdict, results(traceOf(text))]).toEqual(['not-proved', ['pending']]);
    expect(reportOf(`${text}\nrounds: 3`).verdict).toBe('fails');
    expect(reportText(reportOf(`${text}\nrounds: 20`))).toMatch(/^Holds .* bound[^]*20 rounds, as `rounds` says/);
  });

  test('what fails only on a real server comes with the order that shows it', () => {
    const scenario = parse(proof('finalizer-against-delete-default.yaml'));
    const [{ kind, order, concurrency }] = reportOf(scenario.source).doubts;
    expect([kind, order]).toEqual(['real-server', ['user:read', 'controller', 'user']]);
    expect(runScenario({ ...scenario, server: { ...scenario.server, concurrency } }, { order }).trace.verdict).toBe(
      'fails',
    );
    expect(reportOf(`${scenario.source}server: { concurrency: locked }`).verdict).toBe('holds');
  });
});

test('a check is not said to hold under the default policy just because another already fails', () => {
  const report = reportOf(`${proof('finalizer-against-delete-default.yaml')}  - { name: Never, finally: 'false' }`);
  expect([report.verdict, report.doubts[0].kind]).toEqual(['fails', 'real-server']);
  expect(reportText(report)).not.toContain('✓');
});

test('with no checks, it says that nothing was checked', () => {
  const text = 'clients: { a: [{ list: pods }] }';
  expect(reportText(reportOf(text))).toMatch(/^The scenario has no checks, so nothing was checked/);
  expect(timelineText(traceOf(text))).toContain('nothing was checked');
});

describe('the gaps of a real server', () => {
  const FINALIZE = '{ patch: cm/counter, set: { metadata.finalizers: [a.io/b] } }';
  const KEPT = `checks: [{ finally: "clients.a.status != 200 || exists('cm/counter')" }]`;

  test.for([
    ['{ delete: cm }', 'fails'],
    [
      '{ get: cm/counter, as: cm }, { delete: cm/counter, body: { preconditions: { uid: "@{{ cm.metadata.uid }}" } } }',
      'fails',
    ],
    ['{ delete: cm/counter, body: { propagationPolicy: Foreground } }', 'holds'],
  ])('a finalizer against %s', ([steps, verdict]) => {
    expect(reportOf(`${OPTIMISTIC}${COUNTER}\nclients: { a: [${FINALIZE}], b: [${steps}] }\n${KEPT}`).verdict).toBe(
      verdict,
    );
  });

  test('the timeline says why the finalizer did not hold', () => {
    const trace = traceOf(proof('finalizer-against-delete.yaml'), { order: ['user:read', 'controller', 'user'] });
    expect(timelineText(trace)).toContain('configmap/volume is gone, although it had a finalizer');
  });

  test('a pod is marked before it is removed, so an accepted finalizer holds it', () => {
    const text = `${OPTIMISTIC}
given: [{ apiVersion: v1, kind: Pod, metadata: { name: p }, spec: { containers: [{ name: a, image: a }] } }]
clients: { a: [{ patch: pod/p, set: { metadata.finalizers: [a.io/b] } }], b: [{ delete: pod/p }] }
checks: [{ finally: "clients.a.status != 200 || exists('pod/p')" }]`;
    expect(reportOf(text).verdict).toBe('holds');
  });

  test('the update that takes off the last finalizer succeeds although its version has gone by', () => {
    const text = `${OPTIMISTIC}${COUNTER}
clients:
  a: [${FINALIZE}, { delete: cm/counter, as: cm }, { put: cm/counter, from: cm, set: { metadata.finalizers: null } }]
  b: [{ patch: cm/counter, set: { data.count: "1" } }]`;
    expect(answers(traceOf(text, { order: ['a', 'a', 'a:read', 'b', 'a'] })).slice(2)).toEqual([
      'a put 200',
      'b patch 200',
    ]);
    expect(answers(traceOf(text, { order: ['a', 'a', 'b', 'a'] })).at(-1)).toBe('a put 409');
  });

  test('a create that was admitted is stored although its namespace has begun to terminate', () => {
    const text = `${OPTIMISTIC}
given: [{ apiVersion: v1, kind: Namespace, metadata: { name: team } }]
clients: { a: [{ create: cm, namespace: team, body: { metadata: { name: late } } }], b: [{ delete: ns/team }] }`;
    expect(answers(traceOf(text, { order: ['a:read', 'b', 'a'] }))).toEqual(['a create 201', 'b delete 200']);
    expect(answers(traceOf(text, { order: ['b', 'a'] }))).toEqual(['b delete 200', 'a create 403']);
  });
});

describe('runs that never end', () => {
  const keeper = (value, write = 'put: cm/counter, from: cm') => `
    reconcile: configmaps
    steps:
      - { get: cm/counter, as: cm }
      - { if: "cm.data.count != '${value}'", ${write}, set: { data.count: "${value}" } }`;
  const fight = (write?) => `${COUNTER}\nclients:\n  up:${keeper(1, write)}\n  down:${keeper(0, write)}`;

  test.for([undefined, 'patch: cm/counter'])(
    'two controllers that undo each other are a fight, shown for one turn',
    { timeout: 60_000 },
    (write) => {
      const report = reportOf(fight(write));
      expect([report.verdict, report.endless, report.fights.length]).toEqual(['not-proved', true, 1]);
      const [{ message, order }] = report.fights;
      expect(message).toMatch(
        /^down and up fight over `data.count` of configmap\/counter: down sets it to "0" and up sets it to "1"/,
      );
      expect(reportText(report)).not.toMatch(/\d orders/);
      for (const trace of [traceOf(fight(write), { order }), traceOf(fight(write))]) {
        expect(trace.findings.map((finding) => finding.message)).toContain(message);
        expect(trace.moves.filter(({ changes }) => changes.length > 0).length).toBeLessThan(5);
      }
    },
  );

  test('so is one in a scenario that looks at too much for a repetition to be seen', { timeout: 60_000 }, () => {
    const text = `${fight()}\nchecks: [{ always: "now > timestamp('2000-01-01T00:00:00Z') && object('cm/counter').metadata.resourceVersion != ''" }]`;
    const { verdict, endless, fights } = reportOf(text);
    const trace = traceOf(text, { order: fights[0].order });
    expect([verdict, endless, trace.verdict, trace.order]).toEqual(['not-proved', true, 'not-proved', fights[0].order]);
    expect(trace.findings.map(({ message }) => message)).toContain(fights[0].message);
    expect(trace.moves.filter(({ changes }) => changes.length > 0).length).toBeLessThan(5);
  });

  test.for(['', 'when: old.metadata.generation != new.metadata.generation'])(
    'a fight over a spec fails `settled`, though its generation grows: %s',
    { timeout: 60_000 },
    (when) => {
      const scaler = (replicas) =>
        `{ reconcile: { for: rs, ${when} }, steps: [{ patch: rs/web, set: { spec.replicas: ${replicas} } }] }`;
      const text = `given:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: { name: web }
    spec: { selector: { matchLabels: { a: b } }, template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: a, image: a }] } } }
clients: { git: ${scaler(2)}, scaler: ${scaler(5)} }
checks: [{ finally: settled }]`;
      const { verdict, checks } = reportOf(text, { budget: 400 });
      const trace = traceOf(text, { order: checks[0].order });
      expect([verdict, trace.verdict, trace.requests.length < 10]).toEqual(['fails', 'fails', true]);
    },
  );

  test('a fight is named under a bound on rounds too', () => {
    expect(reportOf(`${fight()}\nrounds: 3`).fights).toMatchObject([
      { message: expect.stringContaining('data.count') },
    ]);
  });

  test('a check can say that the system settles', { timeout: 60_000 }, () => {
    const settles = '\nchecks: [{ finally: settled }]';
    expect([reportOf(fight() + settles).verdict, traceOf(fight() + settles).verdict]).toEqual(['fails', 'fails']);
    expect(reportOf(`${COUNTER}\nclients:\n  up:${keeper(1)}\n  also:${keeper(1)}${settles}`).verdict).toBe('holds');
    expect(() => parse('clients: {}\nchecks: [{ always: settled }]')).toThrow('Use `finally`');
  });

  test('a reconciler that looks again every 30 seconds is at rest, and its checks are judged there', () => {
    const text = (count) => `${COUNTER}\nclients:\n  up:${keeper(1)}\n      - requeue: 30s
checks: [{ finally: "settled && object('cm/counter').data.count == '${count}'" }]`;
    expect(reportOf(text(1)).outcomes).toMatchObject([{ leaks: ['up:timer'] }]);
    expect([reportOf(text(1)).verdict, reportOf(text(2)).verdict, traceOf(text(1)).verdict]).toEqual([
      'holds',
      'fails',
      'holds',
    ]);
  });

  test('a loop that polls for what never comes is not proved', () => {
    const report = reportOf(
      'clients: { a: [{ get: cm/a }, { loop: { while: status == 404, every: 1s }, steps: [{ get: cm/a }] }] }',
    );
    expect([report.verdict, doubtsOf(report)]).toEqual(['not-proved', [['never-settles', 1]]]);
  });

  test('a loop that ends, but later than a run follows it, is not proved', () => {
    const text = `${COUNTER}
clients:
  a:
    reconcile: configmaps
    steps: [{ get: cm/counter, as: cm }, { if: int(cm.data.count) < 25, put: cm/counter, from: cm, set: { data.count: "@{{ string(int(cm.data.count) + 1) }}" } }]`;
    expect(doubtsOf(reportOf(text))).toEqual([['rounds', 5]]);
  });
});
