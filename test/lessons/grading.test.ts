import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseScenario } from '../../src/scenario/index.ts';
import {
  carriedOver,
  findLessons,
  grade,
  parseLesson,
  readAttempt,
  refuteClaim,
  summariseLesson,
} from '../../src/scenario/lesson/index.ts';
import { runCli, scratch } from '../support/cli.ts';
import { LESSON_FILES } from './lessons.ts';

const template = readFileSync('src/ui/starters/lesson.yaml', 'utf8');
const { challenge } = parseLesson(readFileSync('src/lessons/05-lost-update.yaml', 'utf8'));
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
  const { headline, details, counterexample } = attempt(/ *metadata.resourceVersion: null\n/g, '');
  expect(headline).toBe('Not yet. It fails in 4 of 6 orders.');
  expect(counterexample.order).toHaveLength(4);
  expect(details.at(-1)).toMatch(/put of `configmap\/counter` was refused with 409: .*the object has been modified/);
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

test('a fix that oversteps is told what it did, and what it may do', () => {
  expect(grade(challenge, readAttempt(challenge, 'clients: { bob: [{ delete: cm/counter }] }')).details).toEqual([
    'In some order, bob deletes `configmap/counter`. A fix may only change `configmap/counter`.',
  ]);
});

test("a saved attempt survives a change to its lesson's checks and rivals", () => {
  const saved = challenge.solution.scenario.source
    .replace("== '2'", "!= '1'")
    .replace('clients:', 'clients:\n  gone: []');
  expect(grade(challenge, parseScenario(saved)).verdict).toBe('refused');
  expect(grade(challenge, parseScenario(carriedOver(challenge, saved))).verdict).toBe('passed');
});

test.for([
  ['the object has been modified', 'your-first-409'],
  ['Field is  IMMUTABLE', 'field-is-immutable'],
  [
    'The Deployment "shop" is invalid: spec.selector: Invalid value: {"app":"x"}: field is\nimmutable',
    'field-is-immutable',
  ],
  ['Error: UPGRADE FAILED: another operation (install/upgrade/rollback) is in progress', 'upgrade-killed-half-way'],
  [
    'error when evicting pods/"db-0" (will retry after 5s): Cannot evict pod as it would violate the pod’s disruption budget.',
    'two-drains',
  ],
  ['error: Apply failed with 1 conflict: conflict with "kube-controller-manager": .spec.replicas', 'who-owns-replicas'],
  ['finalizer', 'finalizers'],
])('searching for %j leads to %s', ([typed, name]) => {
  const lessons = LESSON_FILES.map((file) => ({ ...file, ...summariseLesson(file.source) }));
  expect(findLessons(lessons, typed)[0].lesson.name).toBe(name);
});

describe('kuberace grade', () => {
  const files = {
    'lesson.yaml': template,
    'false.yaml': template.replace('bob: [409]', 'bob: [201]'),
    'solved.yaml': template.replace('order: [alice, bob]', 'order: [bob, alice]'),
    'right.yaml': 'order: [bob, alice]',
    'wrong.yaml': 'order: [alice, bob]',
    'fix.yaml': challenge.solution.scenario.source,
    'typo.yaml': '# mine\nclients:\n  alice:\n    - gte: cm/counter',
  };

  test.for([
    ['lesson.yaml', 0, '1 claim, none false'],
    ['false.yaml', 1, 'is false: bob is answered 409'],
    ['solved.yaml', 1, 'already solved'],
    ['lesson.yaml right.yaml', 0, 'You broke it.'],
    ['lesson.yaml wrong.yaml', 1, 'Try another.'],
    ['lost-update fix.yaml', 0, 'Fixed.'],
    ['lost-update right.yaml', 2, 'needs `clients`'],
    ['lost-update typo.yaml', 2, 'typo.yaml: Line 4'],
    ['right.yaml', 2, 'not a lesson'],
  ])('%s exits with %i', async ([line, expected, message]) => {
    const { stdout, stderr, code } = await runCli(['grade', ...line.split(' ')], { cwd: scratch(files) });
    expect(stdout + stderr).toContain(message);
    expect(code).toBe(expected);
  });
});
