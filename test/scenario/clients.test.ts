import { describe, expect, test } from 'vitest';
import { answers, bodyOf, counter, COUNTER, kindsOf, reportOf, results, traceOf } from './support.ts';

const texts = ({ moves }) => moves.flatMap(({ text }) => text ?? []);
const fails = ({ checks }) => checks.map(({ failing }) => failing !== '0');
const leaks = (trace) => trace.leaks.map(({ id, allowed }) => (allowed ? `${id} allowed` : id));

describe('caches', () => {
  const creator = (cached) => `clients:
  ctl:
    cache: [secrets]
    steps:
      - loop: { times: 2 }
        steps:
          - { list: secrets, as: found, cached: ${cached} }
          - { if: size(found.items) == 0, create: secrets, body: { metadata: { generateName: s- } } }
checks: [{ always: "size(objects('secrets')) <= 1" }]`;

  test('a cache does not show your own write until its event arrives', () => {
    const trace = traceOf(creator(true), { order: ['ctl', 'ctl', 'ctl', 'ctl'] });
    expect(answers(trace)).toEqual(['ctl list 200', 'ctl create 201', 'ctl list 200', 'ctl create 201']);
    expect(trace.moves.map(({ lag }) => lag[0]?.behind)).toEqual([0, 0, 1, 1, 1, undefined]);
    expect(results(traceOf(creator(true)))).toEqual(['holds']);
  });

  test('the search finds that order, and none once the read is live', () => {
    const report = reportOf(creator(true));
    expect(report.outcomes.map(({ summary }) => summary)).toEqual([
      ['2 × secret/s-* are created'],
      ['secret/s-* is created'],
    ]);
    expect([fails(report), fails(reportOf(creator(false)))]).toEqual([[true], [false]]);
  });

  test('a cache steps through each version, and still has what the server has deleted', () => {
    const text = `${COUNTER}
clients:
  alice: [{ patch: cm/counter, set: { data.count: "1" } }, { delete: cm/counter }]
  bob: { cache: cm, steps: [{ loop: { times: 3 }, steps: [{ get: cm/counter }] }] }`;
    const { requests } = traceOf(text, {
      order: ['alice', 'alice', 'bob', 'bob:deliver', 'bob', 'bob:deliver:configmaps', 'bob'],
    });
    expect(requests.slice(2).map(({ response }) => bodyOf(response).data?.count ?? response.status)).toEqual([
      '0',
      '1',
      404,
    ]);
  });
});

describe('reconcile loops', () => {
  const reconciler = (steps, options = '', others = '') => `${COUNTER}
clients:
  ctl: { reconcile: { for: configmaps, ${options} }, steps: [{ get: "cm/@{{ request.name }}", as: cm }, ${steps}] }
  ${others}`;
  const EDITOR =
    'editor: [{ loop: { times: 3 }, steps: [{ patch: cm/counter, set: { data.count: "@{{ string(round) }}" } }] }]';
  const STAMP = '{ patch: cm/counter, set: { metadata.annotations.seen: "@{{ now }}" } }';
  const reconciles = ({ requests }) => requests.filter(({ cached }) => cached).length;

  test('the queue merges events that arrive before the worker does', () => {
    const order = ['ctl', 'editor', 'editor', 'editor', 'ctl:deliver', 'ctl:deliver', 'ctl:deliver'];
    expect([
      reconciles(traceOf(reconciler('', '', EDITOR), { order })),
      reconciles(traceOf(reconciler('', '', EDITOR))),
    ]).toEqual([2, 4]);
  });

  test('a timestamp wakes its own controller for ever, unless a predicate drops the event', () => {
    expect(traceOf(reconciler(STAMP)).findings).toMatchObject([{ kind: 'never-ends', client: 'ctl' }]);
    expect(reportOf(reconciler(STAMP))).toMatchObject({
      verdict: 'not-proved',
      endless: true,
      findings: [{ kind: 'never-ends' }],
    });
    expect(reportOf(reconciler(STAMP, 'when: old.data != new.data'))).toMatchObject({ bounded: false, findings: [] });
  });

  test('requeue-after runs it again when the time has passed', () => {
    const trace = traceOf(
      reconciler('{ if: "now < timestamp(cm.metadata.creationTimestamp) + duration(\'1m\')", requeue: 30s }'),
    );
    expect([reconciles(trace), texts(trace), trace.leaks]).toEqual([
      3,
      ['queues counter again', 'queues counter again'],
      [],
    ]);
  });
});

describe('faults', () => {
  const creator = (name) => `faults: [lost-response, 429]
clients: { alice: [{ retry: { codes: [0, 429] }, steps: [{ create: secrets, body: { metadata: { ${name}: s } } }] }] }
checks: [{ finally: "size(objects('secrets')) == 1" }]`;

  test('a retry after a lost response creates a second object, unless the name is fixed', () => {
    expect(reportOf(creator('generateName'))).toMatchObject({
      orders: '5',
      checks: [{ failing: '3', order: ['alice:lost-response', 'alice'] }],
    });
    expect(fails(reportOf(creator('name')))).toEqual([false]);
    expect(answers(traceOf(creator('name'), { order: ['alice:429', 'alice:lost-response'] }))).toEqual([
      'alice create 429',
      'alice create 201',
      'alice create 409',
    ]);
  });

  test('a lost response is one more order, not one for each server step', () => {
    expect(reportOf(`server: { concurrency: optimistic }\n${creator('name')}`).orders).toBe('5');
  });

  test('a restarted client begins again, and a stopped one does not go on', () => {
    const text = `${counter(1, true)}faults: [stop, restart]`;
    expect(answers(traceOf(text, { order: ['writer-1', 'writer-1:restart', 'writer-1', 'writer-1:stop'] }))).toEqual([
      'writer-1 get 200',
      'writer-1 get 200',
    ]);
  });

  test('a dropped informer resumes, or after a compaction lists again and misses what came between', () => {
    const text = `${COUNTER}
faults: [dropped-watch, compaction]
clients:
  ctl: { reconcile: configmaps, steps: [{ get: "cm/@{{ request.name }}" }] }
  alice: [{ create: cm, body: { metadata: { name: brief } } }, { delete: cm/brief }]`;
    const order = ['ctl', 'ctl:dropped-watch', 'alice', 'alice'];
    const seen = (trace) => trace.requests.filter(({ cached }) => cached).map(({ ref }) => ref.name);
    expect(seen(traceOf(text, { order }))).toEqual(['counter', 'brief']);
    const compacted = traceOf(text, { order: [...order, 'server:compaction'] });
    expect([seen(compacted), texts(compacted).at(-1)]).toEqual([
      ['counter', 'counter'],
      'gets 410 Gone, and lists configmaps again',
    ]);
  });

  test('a watch from a compacted version ends with 410', () => {
    const text = `${COUNTER}
faults: [compaction]
clients:
  alice:
    - { list: cm, as: found }
    - { patch: cm/counter, set: { data.count: "1" } }
    - { watch: cm/counter, as: events, query: { resourceVersion: "@{{ found.metadata.resourceVersion }}" } }
    - await: size(events) > 0
checks: [{ finally: "clients.alice.events[0].type == 'MODIFIED'" }]`;
    expect(reportOf(text).checks[0].order).toEqual(['alice', 'alice', 'server:compaction', 'alice', 'alice:deliver']);
    expect([leaks(traceOf(text)), leaks(traceOf(text, { order: ['alice', 'alice', 'server:compaction'] }))]).toEqual([
      ['alice:watch'],
      [],
    ]);
  });
});

describe('the leak check', () => {
  const program = (stop, until) => `rounds: 2
clients:
  main: [{ wait: 3s }, { ${stop}: stop }]
  loop: { copies: 2, background: true, steps: [{ loop: { every: 2s, until: stop }, steps: [{ list: pods }] }] }
  retrier: { background: true, steps: [{ retry: { codes: 404, attempts: 2, backoff: 1m, ${until} }, steps: [{ get: cm/none }] }] }`;

  test('one signal for two loops leaves one running, and a back-off that does not listen goes on', () => {
    const trace = traceOf(program('send', ''));
    expect(leaks(trace)).toEqual(['loop-2:loop', 'retrier:backoff']);
    expect(trace.leaks[0].step).toEqual(['clients', 'loop', 'steps', 0]);
  });

  test('closing the signal stops them all, in every order', () => {
    expect(reportOf(program('close', 'until: stop'))).toMatchObject({ complete: true, leaks: [] });
  });

  test('a scenario can exempt a client, or one kind of its leaks', () => {
    expect(leaks(traceOf(`${program('send', '')}\nleaks: { allow: [loop, "retrier:watch"] }`))).toEqual([
      'loop-2:loop allowed',
      'retrier:backoff',
    ]);
  });

  test('a run that is stopped mid-write leaves the request and its lock', () => {
    expect(leaks(traceOf(counter(1, true), { order: ['writer-1', 'writer-1:read'], stop: true }))).toEqual([
      'writer-1:request',
      'writer-1:lock',
    ]);
  });
});

describe('waiting for another client', () => {
  test('polling is not blamed for an order that starves the other', () => {
    const report = reportOf(`clients:
  poller: [{ get: cm/a }, { loop: { while: status == 404 }, steps: [{ get: cm/a }] }]
  creator: [{ create: cm, body: { metadata: { name: a } } }]`);
    expect(report).toMatchObject({ verdict: 'holds', bounded: false, orders: '2', findings: [] });
  });

  test('an await that nobody satisfies never ends', () => {
    expect(kindsOf(traceOf('clients: { alice: [{ await: has(shared.go) }] }'))).toEqual(['never-ends']);
  });
});
