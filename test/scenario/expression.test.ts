import { describe, expect, test } from 'vitest';
import { parseFieldPath, withField } from '../../src/json/field-path.ts';
import { bodyOf, COUNTER, results, traceOf } from './support.ts';

const GIVEN = `given: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { count: "1", constructor: c, __proto__: p } }]`;

function sent(value) {
  const trace = traceOf(
    `${GIVEN}\nclients: { alice: [{ get: cm/a, as: cm }, { patch: cm/a, body: { value: ${JSON.stringify(value)} } }] }`,
  );
  return trace.notices[0]?.message ?? bodyOf(trace.requests[1].request).value;
}

test.each([
  ['@{{ int(cm.data.count) + 1 }}', 2],
  ['n=@{{ 1 + 1 }}, @{{ [true] }}', 'n=2, [true]'],
  ['$@{{ literal }} @{{ "x" }}', '${{ literal }} x'],
  ["@{{ {'a': {'b': '}}'}} }}", { a: { b: '}}' } }],
  [{ '@{{ client }}': '@{{ index }}' }, { alice: 1 }],
  ['@{{ [status, attempt, round] }}', [200, 1, 1]],
  ['@{{ 1.5 * 2.5 - -0.25 }}', 4],
  ['@{{ [has(cm.data.count), has(cm.data.toString), has(cm.spec)] }}', [true, false, false]],
  ["@{{ cm.data.constructor + cm.data['__proto__'] }}", 'cp'],
  ["@{{ cm.?spec.?replicas.orValue(3) + size(cm.data[?'none'].orValue('')) }}", 3],
  ['@{{ [1, 2, 3].filter(x, x != 2).map(x, x * 2) + [0] }}', [2, 6, 0]],
  [
    "@{{ [{0: 'a', 1: 'b'}[index], {'1': 'c'}[index], string(1e6), int(''), sum([1, 2])] }}",
    ['b', 'c', '1000000', 0, 3],
  ],
  ["@{{ [cm.?data.exists(key, key == 'count'), cm.?spec.all(key, false)] }}", [true, true]],
  ["@{{ [b'a'.base64(), b'a'.hex(), bytes('[1]').json()] }}", ['YQ==', '61', [1]]],
  ['@{{ cel.bind(x, 2, x * x) }}', 4],
  ["@{{ cm.metadata.name.matches('^[a-z]$') && cm.data.exists(key, key == 'count') }}", true],
  ["@{{ {'count': '1'} == {'count': cm.data.count} && cm.data == cm.data && type(1) == int }}", true],
  ["@{{ timestamp('2025-01-01T00:00:00Z') + duration('90s') }}", '2025-01-01T00:01:30.000000Z'],
  ["@{{ string(timestamp('2025-01-01T00:00:00Z')) }}", '2025-01-01T00:00:00Z'],
  ['@{{ now > timestamp(cm.metadata.creationTimestamp) }}', true],
  ["@{{ [string(duration('90s')), duration('1500ms'), int(timestamp(5)), 1u] }}", ['90s', '1.5s', 5, 1]],
  ["@{{ 'a😀b'.replace('😀', '\\n').split('\\n').join('-') }}", 'a-b'],
  ['@{{ [[1, 2].sum(), [1, 2].max(), [1, 2].indexOf(2), sets.contains([1, 2], [1])] }}', [3, 2, 1, true]],
  ["@{{ quantity('1Gi') == quantity('1024Mi') && quantity('1').isGreaterThan(quantity('900m')) }}", true],
])('%j gives %j', (template, value) => expect(sent(template)).toEqual(value));

describe('an expression that cannot be evaluated ends its client, and says why', () => {
  const ten = '[0,1,2,3,4,5,6,7,8,9]';
  const nested = 'abcdefghi'.split('').reduce((inner, name) => `${ten}.all(${name}, ${inner})`, 'true');
  const wide = `'${'a'.repeat(1000)}'`;
  const doubled = (seed, twice) => `cel.bind(x, ${seed}, ${`cel.bind(x, ${twice}, `.repeat(40)}x == x${')'.repeat(41)}`;
  test.each([
    ['cm.spec.replicas', 'No such key: spec'],
    ['1 / (index - 1)', 'division by zero'],
    ['cm.?data', 'finish it with a conversion such as orValue()'],
    ["'a'.sum()", 'sum() does not take (string)'],
    [`cel.bind(x, ${wide}, x.replace('', x).replace('', x))`, 'costs more than the limit'],
    [`cel.bind(x, ${wide}, x.replace('', x).matches('(a|b){1000}c'))`, 'costs more than the limit'],
    [nested, 'costs more than the limit'],
    [doubled("'ab'", 'x + x'), 'costs more than the limit'],
    [doubled('[1]', '[x, x]'), 'costs more than the limit'],
  ])('%#', (expression, reason) => expect(sent(`@{{ ${expression} }}`)).toContain(reason));
});

test('a pattern that backtracks for ever elsewhere is quick', () => {
  expect(sent(`@{{ '${'a'.repeat(60)}!'.matches('^(a+)+$') }}`)).toBe(false);
});

test('checks look at the store, and show what they found', () => {
  const trace = traceOf(`${COUNTER}
checks:
  - finally: has(object('cm/counter').data) && object('cm/none') == null && !exists('cm/counter', 'kube-system')
  - finally: "@{{ size(objects('namespaces')) == 5 }}"
  - finally: object('cm/counter').data.count
  - always: object('cm/counter').spec.size == 1`);
  expect(results(trace)).toEqual([
    'holds',
    "fails: size(objects('namespaces')) is 4",
    expect.stringContaining('must be true or false, but is "0"'),
    expect.stringContaining('No such key: spec'),
  ]);
});

test.each([
  ['a.b[0].c', 1, { a: { b: [{ c: 1 }, 2] } }],
  ['a.b[2]', 3, { a: { b: [{}, 2, 3] } }],
  ['a.b[0]', undefined, { a: { b: [2] } }],
  ['a["x.io/y"]', 1, { a: { b: [{}, 2], 'x.io/y': 1 } }],
  ['x.y', undefined, { a: { b: [{}, 2] } }],
])('setting %s to %j', (path, value, expected) => {
  expect(withField({ a: { b: [{}, 2] } }, parseFieldPath(path), value)).toEqual(expected);
});

test('a path through __proto__ sets ordinary data', () => {
  expect(JSON.stringify(withField({}, parseFieldPath('__proto__.polluted'), 1))).toBe('{"__proto__":{"polluted":1}}');
  expect({}).not.toHaveProperty('polluted');
});
