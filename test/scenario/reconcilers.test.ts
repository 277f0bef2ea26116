// What reconcilers have in common with controller-runtime's, and the faults that concern them.
import { describe, expect, test } from 'vitest';
import { shuffleCount, shuffled } from '../../src/scenario/run/shuffles.ts';
import { answers, bodyOf, COUNTER, parse, reportOf, traceOf } from './support.ts';

const TWO = `given: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: a } }, { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }]`;
const CREATE = '{ create: secrets, body: { metadata: { generateName: s- } } }';
const AT_MOST_ONE = `checks: [{ always: "size(objects('secrets')) <= 1" }]`;

test('a kind that a reconciler only reads is cached from that read on, unless the step says otherwise', () => {
  const text = (cached) => `${COUNTER}
clients:
  ctl: { reconcile: configmaps, steps: [{ list: secrets, as: found, cached: ${cached} }, { if: size(found.items) == 0, steps: [${CREATE}] }] }
  alice: [{ patch: cm/counter, set: { data.count: "1" } }]
${AT_MOST_ONE}`;
  expect([reportOf(text(true)).verdict, reportOf(text(false)).verdict]).toEqual(['fails', 'holds']);
});

describe('workers', () => {
  const text = (workers) => `${TWO}
clients:
  ctl:
    reconcile: { for: configmaps, workers: ${workers} }
    steps: [{ list: secrets, as: found, cached: false }, { if: size(found.items) == 0, steps: [${CREATE}] }]
${AT_MOST_ONE}`;

  test('reconcile two objects at once, under one field manager', () => {
    expect(reportOf(text(1)).verdict).toBe('holds');
    const { order } = reportOf(text(2)).checks[0];
    const { requests } = traceOf(text(2), { order });
    expect(
      requests
        .slice(-2)
        .map(({ client, request }) => `${client} ${request.path.split('?')[1]}`)
        .sort(),
    ).toEqual(['ctl fieldManager=ctl', 'ctl#2 fieldManager=ctl']);
  });

  test('never have the same object at once', () => {
    const one = text(2)
      .replace('for: configmaps', 'for: cm/a')
      .replace('clients:', 'clients:\n  alice: [{ patch: cm/a, set: { data.x: "1" } }]');
    expect(reportOf(one).verdict).toBe('holds');
  });

  test('stop together, and need a reconciler', () => {
    expect(traceOf(`${text(2)}\nfaults: [stop]`, { order: ['ctl#2', 'ctl:stop'] }).requests).toHaveLength(1);
    expect(() => parse('clients: { a: { workers: 2, steps: [] } }')).toThrow('Only a client with `reconcile`');
  });
});

test('a retry on Conflict does not repeat an AlreadyExists', () => {
  const text = (options) =>
    `${COUNTER}\nclients: { a: [{ retry: { attempts: 2, ${options} }, steps: [{ create: cm, body: { metadata: { name: counter } } }] }] }`;
  const tries = (options) => traceOf(text(options)).requests.length;
  expect(['', 'reasons: [Conflict]', 'reasons: AlreadyExists'].map(tries)).toEqual([2, 1, 2]);
  expect(() => tries('reasons: conflict')).toThrow('spells this reason `Conflict`');
});

describe('faults', () => {
  const creator = (faults) => `faults: [${faults}]\nclients: { a: [${CREATE}, ${CREATE}] }`;

  test('any status can strike, in the words that the scenario gives it', () => {
    const text = creator('{ kind: 403, message: no }, { kind: 403, message: never, reason: Odd, retryAfter: 2 }');
    const { requests } = traceOf(text, { order: ['a:403', 'a:403'] });
    expect(requests.map(({ response }) => bodyOf(response))).toMatchObject([
      { code: 403, reason: 'Forbidden', message: 'no' },
      { reason: 'Odd', message: 'never', details: { retryAfterSeconds: 2 } },
    ]);
    expect(() => parse(creator('200'))).toThrow('a status from 400 to 599');
    expect(() => parse(creator('{ kind: stop, message: x }'))).toThrow('not a status');
  });

  test('a 500 turns a write away, or comes after it was stored', () => {
    const trace = traceOf(creator('{ kind: 500, times: 2 }'), { order: ['a:500', 'a:500-stored'] });
    expect([answers(trace), trace.requests.map(({ changes }) => changes.length)]).toEqual([
      ['a create 500', 'a create 500'],
      [0, 1],
    ]);
    expect(['500', '{ kind: 500, stored: false }', '429'].map((fault) => reportOf(creator(fault)).orders)).toEqual([
      '5',
      '3',
      '3',
    ]);
  });

  test('a resync queues what has not changed, unless a predicate drops it', () => {
    const text = (when) =>
      `${COUNTER}\nfaults: [resync]\nclients: { ctl: { reconcile: { for: configmaps, when: ${when} }, steps: [${CREATE}] } }\n${AT_MOST_ONE}`;
    expect([reportOf(text(true)).verdict, reportOf(text('old != new')).verdict]).toEqual(['fails', 'holds']);
  });

  test('after a stale restart, a reconciler acts on an object that it has already seen go', () => {
    const text = (fault) => `${COUNTER}
faults: [{ kind: ${fault}, clients: ctl }]
clients:
  ctl: { reconcile: configmaps, steps: [{ get: cm/counter }, { share: { saw: "@{{ shared.?saw.orValue([]) + [status] }}" } }] }
  alice: [{ delete: cm/counter }]
checks: [{ always: "!has(shared.saw) || shared.saw[0] == 200 || shared.saw.all(s, s == 404)" }]`;
    expect(reportOf(text('restart')).verdict).toBe('holds');
    expect(reportOf(text('stale-restart')).checks[0].order).toContain('ctl:stale-restart:1');
  });

  test('a shuffled list undoes a reliance on its order', () => {
    const text = (faults) => `${TWO}\nfaults: [${faults}]
clients: { ctl: { cache: cm, steps: [{ list: cm, as: all }] } }
checks: [{ finally: "clients.ctl.all.items[0].metadata.name == 'a'" }]`;
    expect([reportOf(text('')).verdict, reportOf(text('shuffled-list')).checks[0].order]).toEqual([
      'holds',
      ['ctl:shuffled-list:1'],
    ]);
  });

  test('a short list has every other order, and a long one is not proved', () => {
    const items = [1, 2, 3, 4];
    const orders = Array.from({ length: shuffleCount(4) }, (_, i) => shuffled(items, i + 1).join());
    expect(new Set([items.join(), ...orders]).size).toBe(24);
    const six = 'a b c d e f'
      .split(' ')
      .map((name) => `{ apiVersion: v1, kind: ConfigMap, metadata: { name: ${name} } }`);
    expect(
      reportOf(`given: [${six.join()}]\nfaults: [shuffled-list]\nclients: { a: [{ list: cm }] }`).doubts,
    ).toMatchObject([{ kind: 'limit' }]);
  });
});

test('an await sees other clients, whichever comes first in the file', () => {
  const text = `${COUNTER}
clients:
  last: [{ await: clients.middle.done }, { delete: cm/counter }]
  middle: [{ await: "clients.first.status == 200 && clients.first.cm.data.count == '0'" }]
  first: [{ get: cm/counter, as: cm }]`;
  expect([answers(traceOf(text)), reportOf(text).orders]).toEqual([['first get 200', 'last delete 200'], '1']);
});
