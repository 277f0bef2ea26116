import { base32nopad } from '@scure/base';
import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { decodeLink, encodeLink, isLink } from '../../src/scenario/index.ts';
import { ScenarioError } from '../../src/text/error.ts';
import { counter } from './support.ts';

const LINK = { source: counter(2, true), order: ['writer-1', 'writer-2:read'] };
const FRAGMENT = encodeLink(LINK);
const URL = `https://example.com/kuberace/#${FRAGMENT}`;

test('any text and order come back, from letters and digits alone', () => {
  const link = fc.record({ source: fc.string({ unit: 'binary' }), order: fc.array(fc.string()) });
  const property = fc.property(link, (sent) => {
    expect(encodeLink(sent)).toMatch(/^v1\.[a-z\d]+$/);
    expect(decodeLink(encodeLink(sent))).toEqual(sent);
  });
  fc.assert(property, { seed: 1 });
});

test.for([
  ['the end of a sentence', `${URL}.`],
  ['Markdown', `[the race](${URL})`],
  ['angle brackets', `<${URL}>`],
  ['an escaped #', URL.replace('#', '%23')],
  ['a wrapped mail', URL.replace(/.{72}/g, '$&\r\n')],
  ['capitals', URL.toUpperCase()],
  ['a tracking suffix', `${URL}?utm_source=chat`],
  ['the embed view', URL.replace('#', '#/embed/')],
])('a link survives %s', ([, text]) => {
  expect(decodeLink(text)).toEqual(LINK);
});

test("a file's name is no link", () => {
  expect([URL, FRAGMENT, 'v1.yaml', 'races/v1.counter.yaml'].map(isLink)).toEqual([true, true, false, false]);
});

test('a damaged link is refused, and never opens as something else', () => {
  const damage = fc.tuple(fc.nat(FRAGMENT.length - 1), fc.nat(40), fc.string({ maxLength: 3 }));
  const property = fc.property(damage, ([at, length, text]) => {
    let opened = LINK;
    try {
      opened = decodeLink(FRAGMENT.slice(0, at) + text + FRAGMENT.slice(at + length));
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
    }
    expect(opened).toEqual(LINK);
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('a bomb and a later version are refused with their cause', () => {
  const bomb = base32nopad.encode(zlibSync(new Uint8Array(20_000_000)));
  expect(() => decodeLink(`v1.${bomb}`)).toThrow('unpacks to more than');
  expect(() => decodeLink(FRAGMENT.replace('v1', 'v2'))).toThrow('This link has version 2');
});
