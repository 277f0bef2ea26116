import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_DEPTH, parseJson } from '../../src/apiserver/body/json-text.ts';

const repeatedIn = (text) => parseJson(text).keys.flatMap(({ path, repeated }) => (repeated ? [path] : []));

test('JSON gives the same value however it is spaced', () => {
  const property = fc.property(fc.jsonValue(), fc.constantFrom(0, 2, '\t'), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    expect(JSON.stringify(parseJson(text).value)).toBe(JSON.stringify(JSON.parse(text)));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test.each([
  ['{"a":1,"a":2}', ['a']],
  ['{"a":1,"\\u0061":2}', ['a']],
  ['{"a":"\\\\","b":{"c":":","c":"\\":"}}', ['b.c']],
  ['{"a":"x:y","b":"\\"a\\":"}', []],
])('the repeated keys of %s are found', (text, paths) => {
  expect(repeatedIn(text)).toEqual(paths);
});

test.each(['1.0', '1e2', '-0E0'])('%s is kept as it was written', (literal) => {
  expect(parseJson(`{"a":[true, ${literal}],"b":"2.5"}`).floats).toEqual([{ path: ['a', 1], literal }]);
});

test('an integer that no float can hold is refused', () => {
  expect(() => parseJson(`[${'9'.repeat(400)}]`)).toThrow('out of range');
});

test('nesting is refused just past its limit', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parseJson(nested(MAX_DEPTH)).value).toHaveLength(1);
  expect(() => parseJson(nested(MAX_DEPTH + 1))).toThrow('depth');
});
