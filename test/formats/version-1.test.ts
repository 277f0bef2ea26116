// What people stored with format version 1. Every release must open these files, so they never change.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeLink } from '../../src/scenario/index.ts';
import { grade, parseLesson, refuteClaim } from '../../src/scenario/lesson/index.ts';
import { answers, traceOf } from '../scenario/support.ts';

const stored = (name) => readFileSync(`test/formats/fixtures/${name}`, 'utf8');

test('a link', () => {
  const { source, order } = decodeLink(stored('v1-link.txt'));
  expect(answers(traceOf(source, { order }))).toEqual([
    'carol get 200',
    'bob get 200',
    'bob put 200',
    'alice get 200',
    'carol put 409',
    'alice put 200',
  ]);
});

test('a scenario file', () => {
  expect(traceOf(stored('v1-scenario.yaml')).requests.map(({ response }) => response.status)).toEqual([200, 200, 409]);
});

test('a lesson file', () => {
  const { runs, challenge } = parseLesson(stored('v1-lesson.yaml'));
  const refuted = runs.flatMap(({ scenario, claims }) => claims.map((claim) => refuteClaim(scenario, claim)));
  expect(refuted).toEqual(Array(6).fill(undefined));
  expect(grade(challenge, challenge.solution.scenario).verdict).toBe('passed');
});
