import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromCel, toCel } from '../../src/cel/json.ts';
import { compileTyped, evaluateTyped } from '../../src/cel/kubernetes.ts';
import { DYN } from '../../src/cel/types.ts';

const OBJECT = toCel({ data: { a: 'x' }, none: null, items: Array.from({ length: 200 }, (_, index) => index) });

function run(source) {
  const program = compileTyped(source, new Map([['object', DYN]]));
  if (typeof program === 'string') return program.split('\n')[0];
  const evaluation = evaluateTyped(program, { variable: () => OBJECT });
  return 'error' in evaluation ? evaluation.error : evaluation.value;
}

// The errors are those of kube-apiserver 1.34 for the same expressions in an admission policy.
test.each([
  ['object.data.a > 1', 'no such overload'],
  ['object.none > 1', 'no such overload: _>_'],
  ['object.none.data == 1', 'no such key: data'],
  ['size(dyn(1))', 'no such overload: size'],
  ["dyn(1).split('a')", 'no such overload: split(int, string)'],
  ['object.none.all(x, x)', "got 'types.Null', expected iterable type"],
  ['object.items[200]', 'index out of bounds: 200'],
  ['object.items.a', "unsupported index type 'string' in list"],
  ['int(object.data.a)', "type conversion error from 'string' to 'int'"],
  ['9223372036854775807 + dyn(1)', 'integer overflow'],
  ['0u - dyn(1u)', 'unsigned integer overflow'],
  ['dyn(1) % 0', 'modulus by zero'],
  ["timestamp(0).getHours('Nope')", 'unknown time zone Nope'],
  ['object.first || object.second', 'no such key: first'],
  ['cel.bind(x, 1, x)', "ERROR: <input>:1:1: undeclared reference to 'cel' (in container '')"],
  [
    'object.items.all(a, object.items.all(b, object.items.all(c, true))) || true',
    'operation cancelled: actual cost limit exceeded',
  ],
])('%s fails', (source, error) => expect(run(source)).toBe(error));

test.each([
  ['object.missing || true', true],
  ['[0, 1].exists(x, 1 / x == 1)', true],
  ['[has(object.none.data), has(object.none), object.data.a.?x.hasValue()]', [false, true, false]],
  ['[?object.?missing, ?object.data.?a] + [object.items[?0].value()]', ['x', 0]],
  ["{?'a': object.?missing, ?'[?': object.data[?'a']}", { '[?': 'x' }],
  ['object.?data.orValue(object.missing)', { a: 'x' }],
  [
    "[timestamp(0).getHours('+02:00'), timestamp(0).getHours('Asia/Tokyo'), timestamp(86400).getDayOfYear()]",
    [2, 9, 1],
  ],
  ["duration('0s') - duration('500ms')", '-0.5s'],
  ["{'a': 1, 'b': 2}.transformMap(k, v, v > 1, v * 2)", { b: 4 }],
  ["[type(null) == null_type, b'a' < b'ab', dyn(1) == 1.0, -9223372036854775808 < 0]", [true, true, true, true]],
])('%s gives %j', (source, value) => expect(fromCel(run(source))).toEqual(value));

test('no text makes compiling or evaluating throw', () => {
  const signs = '( ) [ ] { } , . ? .? [? : ! - + == < && || in " \' //'.split(' ');
  const words = "object data items x 1 1u 1.5 'a' null has size all map dyn sum or orValue format timestamp".split(' ');
  const texts = fc.array(fc.constantFrom(...signs, ...words), { maxLength: 9 });
  fc.assert(
    fc.property(texts, (parts) => run(parts.join(' ')) !== undefined),
    { seed: 1, numRuns: 3000 },
  );
});
