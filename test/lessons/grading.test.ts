import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from '../../src/scenario/index.ts';
import { grade, parseLesson, refuteClaim } from '../../src/scenario/lesson/index.ts';

const template = readFileSync('src/ui/starters/lesson.yaml', 'utf8');
const { challenge } = parseLesson(readFileSync('src/lessons/07-lost-update.yaml', 'utf8'));
const attempt = (from, to) => grade(challenge, parseScenario(challenge.scenario.source.replaceAll(from, to)));

test.for([
  ['removing the check', /checks:[^]*?(?=order:)/g, '', 'You removed the check'],
  ['weakening the check', "== '2'", "!= ''", 'You changed the check'],
  ['removing a client', / {2}bob:[^]*?(?=checks:)|, bob/g, '', 'You removed bob'],
  ['starting ahead', "count: '0'", "count: '1'", 'Put `given` back'],
])('%s does not count', ([, from, to, why]) => {
  expect(attempt(from, to)).toMatchObject({ verdict: 'refused', details: [expect.stringContaining(why)] });
});

test('writing the answer that the check wants fails another trial', () => {
  expect(attempt(/\$\{\{.*\}\}/g, "'2'")).toMatchObject({
    verdict: 'failed',
    counterexample: { trial: 'The counter starts at 40.' },
  });
});

test('half a fix fails, with a count and an order that shows it', () => {
  const { headline, counterexample } = attempt(/ *metadata.resourceVersion: null\n/g, '');
  expect(headline).toBe('Not yet. It fails in 4 of 6 orders.');
  expect(counterexample.order).toHaveLength(4);
});

test('a false claim is refuted with what really happens', () => {
  const [{ scenario, claims }] = parseLesson(template.replace('bob: [409]', 'bob: [201]')).runs;
  expect(refuteClaim(scenario, claims[0])).toBe('bob is answered 409');
});

test.for([
  ['answer: 2', 'answer: 3', /^Line 24, .*1 to 2/],
  ['bob: [409]', 'rob: [409]', /^Line 32, .*no client `rob`/],
  ['    hints:', '    hint:', /^Line 35, .*hints/],
])('a mistake in a lesson names its line: %s', ([from, to, message]) => {
  expect(() => parseLesson(template.replace(from, to))).toThrow(message);
});
