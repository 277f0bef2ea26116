import { describe, expect, test } from 'vitest';
import { advance, atTime, compact } from '../../src/apiserver/index.ts';
import { moveRequest, nudgeRequest, runScenario, startCluster } from '../../src/scenario/index.ts';
import { objectsAt, serverScript } from '../../src/trace/inspect.ts';
import { answers, bodyOf, counter, COUNTER, kindsOf, parse, results, traceOf } from './support.ts';

const PATCHERS = `${COUNTER}
clients:
  alice: [{ patch: cm/counter, set: { data.a: "1" } }]
  bob: [{ patch: cm/counter, set: { data.b: "1" } }]`;
const RACE = { order: ['alice:read', 'bob:read', 'alice', 'bob'] };
const steps = ({ moves }) => moves.map(({ lane, kind }) => `${lane} ${kind}`).join(', ');

describe('orders', () => {
  test('with none, clients take turns', () => {
    expect(answers(traceOf(counter(2, true))).join(', ')).toBe(
      'writer-1 get 200, writer-2 get 200, writer-1 put 200, writer-2 put 409, writer-2 get 200, writer-2 put 200',
    );
  });

  test.each([
    ['locked', 'alice read, bob wait, alice store, bob read, bob store', 200],
    ['unlocked', 'alice read, bob read, alice store, bob store', 409],
    ['optimistic', 'alice read, bob read, alice store, bob miss, bob store', 200],
  ])('the same order under %s', (policy, expected, status) => {
    const trace = traceOf(`server: { concurrency: ${policy} }${PATCHERS}`, RACE);
    expect([steps(trace), trace.requests[1].response.status]).toEqual([expected, status]);
  });

  test('a move shows who holds the lock and who waits', () => {
    const { moves } = traceOf(PATCHERS, RACE);
    expect(moves.map(({ lock, waiting }) => [lock, waiting])).toEqual([
      [0, []],
      [0, [1]],
      [undefined, [1]],
      [1, []],
      [undefined, []],
    ]);
  });

  test('an entry that cannot move is skipped with a notice', () => {
    const { notices, finished } = traceOf(PATCHERS, {
      order: ['alice', 'alice', 'bbo', 'bob:429', 'bob:raed', 'bob:deliver'],
    });
    const reasons = [
      'alice has finished',
      'Did you mean `bob`',
      '`faults` does not list 429',
      'Did you mean `read`',
      'no event',
    ];
    expect(notices.map(({ message }) => message)).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
    expect(finished).toBe(true);
  });

  test('a prefix has the same moves as the whole run, and says what could come next', () => {
    const scenario = parse(counter(2, true));
    const { trace } = runScenario(scenario, { moves: 3 });
    expect(trace.moves).toEqual(runScenario(scenario).trace.moves.slice(0, 3));
    expect([trace.finished, trace.next, results(trace)]).toEqual([false, ['writer-1', 'writer-2'], ['pending']]);
  });

  test('seeds give different orders, and each order replays to the same trace', () => {
    const scenario = parse(counter(3, true));
    const traces = Array.from({ length: 20 }, (_, seed) => runScenario(scenario, { seed }).trace);
    expect(new Set(traces.map(({ order }) => order.join())).size).toBeGreaterThan(15);
    for (const trace of traces)
      expect(runScenario(structuredClone(scenario), { order: trace.order }).trace).toEqual(structuredClone(trace));
  });

  test("a dragged request takes its client's other requests along", () => {
    const trace = traceOf(counter(2, false));
    const brief = (order) => order?.map((entry) => entry.at(-1)).join('');
    expect(brief(trace.order)).toBe('1212');
    expect(
      [moveRequest(trace, 3, 0), moveRequest(trace, 0, trace.moves.length), moveRequest(trace, 3, 3)].map(brief),
    ).toEqual(['2211', '2211', '1221']);
    expect(
      [
        nudgeRequest(trace, 2, -1),
        nudgeRequest(trace, 2, 1),
        nudgeRequest(trace, 0, -1),
        nudgeRequest(trace, 3, 1),
      ].map(brief),
    ).toEqual(['1122', '1221', undefined, undefined]);
  });
});

test("a trace's script makes another server give the same answers", () => {
  const scenario = parse(
    `${counter(3, true).replace('attempts: 10', 'backoff: 5s')}faults: [lost-response, 500, compaction]`,
  );
  for (let seed = 0; seed < 10; seed++) {
    const { trace, cluster: expected } = runScenario(scenario, { seed });
    let cluster = startCluster(scenario);
    const calls = trace.requests.map(({ index, request }) => ({ id: String(index), request }));
    for (const action of serverScript(trace)) {
      if (action.kind === 'compact') {
        cluster = compact(cluster);
        continue;
      }
      const taken = advance(atTime(cluster, action.now ?? cluster.now), calls[action.request]);
      expect([taken.step, taken.response]).toEqual([
        action.step,
        action.last ? (trace.requests[action.request].unaltered ?? trace.requests[action.request].response) : undefined,
      ]);
      [cluster, calls[action.request]] = [taken.cluster, taken.call];
    }
    expect(cluster.objects).toEqual(expected.objects);
  }
});

describe('steps', () => {
  const labels = (client) =>
    traceOf(`${COUNTER}\nclients:\n  alice: ${client}`)
      .requests.map(({ ref }) => ref.name)
      .join(' ');

  test.each([
    [
      '[{ get: cm/a }, { if: status == 404, steps: [{ get: cm/b }], else: [{ get: cm/c }] }, { if: status == 200, get: cm/d }]',
      'a b',
    ],
    ['[{ if: false, steps: [{ get: cm/b }], else: [{ get: cm/c }] }, { return: }, { get: cm/d }]', 'c'],
    [
      '[{ loop: { times: 2 }, steps: [{ each: [a, b], as: x, steps: [{ get: "cm/@{{ x }}@{{ round }}" }] }, { get: "cm/@{{ round }}" }] }]',
      'a1 b2 1 a1 b2 2',
    ],
    [
      '[{ let: { n: 0 } }, { loop: { while: n < 3 }, steps: [{ get: "cm/@{{ n }}" }, { let: { n: "@{{ n + 1 }}" } }] }]',
      '0 1 2',
    ],
    ['[{ list: cm, as: all }, { each: all.items, steps: [{ get: "cm/@{{ item.metadata.name }}" }] }]', ' counter'],
    [
      '[{ retry: { codes: 404, attempts: 2 }, steps: [{ get: "cm/a@{{ attempt }}" }, { get: cm/counter }] }]',
      'a1 a2 counter',
    ],
    ['[{ get: cm/none, as: cm }, { put: cm/none, from: cm }, { get: cm/after }]', 'none after'],
    ['[{ get: cm/none, as: cm }, { put: cm/none, body: "@{{ cm.data }}" }, { get: cm/after }]', 'none after'],
  ])('%s', (client, expected) => expect(labels(client)).toBe(expected));

  test('each verb is sent as kubectl would send it', () => {
    const { requests } = traceOf(`clients:
  alice:
    - { apply: deploy/web, force: true, manager: ci, body: { a: null } }
    - { patch: deployments.apps/web/scale, type: json, body: [], query: { dryRun: All } }
    - { list: po, namespace: "*", query: { labelSelector: a in (b) } }
    - { delete: api/v1/namespaces/x/pods }`);
    expect(
      requests.map(({ request }) => [request.method, request.path, request.headers?.['content-type'], request.body]),
    ).toEqual([
      [
        'PATCH',
        '/apis/apps/v1/namespaces/default/deployments/web?fieldManager=ci&force=true',
        'application/apply-patch+yaml',
        '{"a":null}',
      ],
      [
        'PATCH',
        '/apis/apps/v1/namespaces/default/deployments/web/scale?dryRun=All&fieldManager=alice',
        'application/json-patch+json',
        '[]',
      ],
      ['GET', '/api/v1/pods?labelSelector=a+in+%28b%29', undefined, undefined],
      ['DELETE', '/api/v1/namespaces/x/pods', undefined, undefined],
    ]);
  });

  test('waits overlap, and a back-off doubles', () => {
    const scenario = parse(`clients:
  alice: [{ wait: 10s }]
  bob: [{ retry: { codes: 404, attempts: 4, backoff: 1s }, steps: [{ get: cm/a }] }]`);
    const timers = runScenario(scenario).trace.moves.filter(({ kind }) => kind === 'timer');
    expect(timers.map(({ lane, now }) => `${lane} ${(now - startCluster(scenario).now) / 1000}`)).toEqual([
      'bob 1',
      'bob 3',
      'bob 7',
      'alice 10',
    ]);
  });

  test('an `always` check fails at the move that breaks it, though it is true again later', () => {
    const trace = traceOf(`${COUNTER}
clients: { alice: [{ delete: cm/counter }, { create: cm, body: { metadata: { name: counter } } }] }
checks: [{ always: "exists('cm/counter')" }, { finally: "clients.alice.done && clients.alice.status == 201" }]`);
    expect(trace.checks).toMatchObject([{ result: 'fails', move: 2 }, { result: 'holds' }]);
    expect([0, 2, 4].map((moves) => objectsAt(trace, moves).size)).toEqual([1, 0, 1]);
  });
});

describe('lost updates', () => {
  const POD =
    `given: [{ apiVersion: v1, kind: Pod, metadata: { name: a, labels: { n: "0" }, finalizers: [a.io/a, a.io/b] }, spec: { containers: [{ name: c, image: i }] } }]`.replace(
      '{ n:',
      '{ "n":',
    );
  const BLIND = 'from: old, set: { metadata.resourceVersion: null }';
  const LABEL = '{ patch: pod/a, set: { metadata.labels.n: "1" } }';
  const NEXT = '"@{{ string(int(old.metadata.labels.n) + 1) }}"';
  const lost = (mine, theirs) => {
    const trace = traceOf(`${POD}\nclients: { alice: [{ get: pod/a, as: old }, ${mine}], bob: [${theirs}] }`, {
      order: ['alice', 'bob'],
    });
    expect(trace.requests.map(({ response }) => response.status).filter((status) => status !== 200)).toEqual([]);
    return trace.requests.flatMap(({ lostUpdate }) => lostUpdate?.fields.map(({ path }) => path) ?? []);
  };

  test.each([
    ['a blind PUT', `{ put: pod/a, ${BLIND} }`, LABEL, ['metadata.labels.n']],
    [
      'a patch that stores the same value again',
      `{ patch: pod/a, set: { metadata.labels.n: ${NEXT} } }`,
      LABEL,
      ['metadata.labels.n'],
    ],
    [
      'a value passed through let',
      `{ let: { next: ${NEXT} } }, { patch: pod/a, type: json, body: [{ op: replace, path: /metadata/labels/n, value: "@{{ next }}" }] }`,
      LABEL,
      ['metadata.labels.n'],
    ],
    [
      'an old body under a fresh version',
      '{ get: pod/a, as: fresh }, { put: pod/a, from: old, set: { metadata.resourceVersion: "@{{ fresh.metadata.resourceVersion }}" } }',
      LABEL,
      ['metadata.labels.n'],
    ],
    [
      'a list sent whole',
      '{ patch: pod/a, set: { metadata.finalizers: "@{{ old.metadata.finalizers.filter(f, f != \'a.io/a\') }}" } }',
      '{ patch: pod/a, set: { metadata.finalizers: [a.io/a] } }',
      ['metadata.finalizers["a.io/b"]'],
    ],
    ['not a patch of another field', `{ patch: pod/a, set: { metadata.labels.other: ${NEXT} } }`, LABEL, []],
    [
      'not a patch that only takes the uid',
      '{ patch: pod/a, set: { metadata.labels.n: "2", metadata.uid: "@{{ old.metadata.uid }}" } }',
      LABEL,
      [],
    ],
    [
      'not a status that the PUT cannot touch',
      `{ put: pod/a, ${BLIND} }`,
      '{ patch: pod/a/status, set: { status.message: hello } }',
      [],
    ],
    ['not a dry run', `{ put: pod/a, ${BLIND}, query: { dryRun: All } }`, LABEL, []],
  ])('%s', (_, mine, theirs, fields) => expect(lost(mine, theirs)).toEqual(fields));

  test('without the lock, two writes from one version both pass, and share the next', () => {
    const trace = traceOf(`server: { concurrency: unlocked }${counter(2, true).replace('+ 1', '+ index')}`, {
      order: ['writer-1', 'writer-2', 'writer-1:read', 'writer-2', 'writer-1'],
    });
    expect(kindsOf(trace)).toEqual(['lost-update', 'shared-version']);
    expect(bodyOf(trace.requests[2].response).metadata.resourceVersion).toBe(trace.requests[3].version);
  });

  test('a write that stores nothing shares no version', () => {
    expect(kindsOf(traceOf(`server: { concurrency: unlocked }${counter(2, false)}`))).toEqual(['lost-update']);
  });
});

describe('a run always ends', () => {
  const forever = (body) => `{ loop: { times: 10000 }, steps: [{ loop: { times: 10000 }, steps: [${body}] }] }`;

  test('endless computing is an error of its client', () => {
    expect(traceOf(`clients: { alice: [${forever('{ let: { a: 1 } }')}] }`).notices[0].message).toContain(
      'computes too much',
    );
  });

  test('endless moves are cut short, with the checks undecided', () => {
    const trace = traceOf(`clients: { alice: [${forever('{ send: a }')}] }\nchecks: [{ finally: true }]`);
    expect([trace.finished, results(trace), trace.notices.at(-1).message]).toEqual([
      false,
      ['pending'],
      expect.stringContaining('cut short'),
    ]);
  });
});
