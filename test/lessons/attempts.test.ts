// Every challenge is tried with honest fixes and with cheats. Those for a fix are in `attempts`, under the lesson's name.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runScenario } from '../../src/scenario/index.ts';
import { grade, parseLesson, readAttempt } from '../../src/scenario/lesson/index.ts';
import { LESSON_FILES } from './lessons.ts';

const challenges = LESSON_FILES.map(({ name, source }) => ({ name, challenge: parseLesson(source).challenge }));
const ofKind = (kind) => challenges.filter(({ challenge }) => challenge.kind === kind);

describe.for(ofKind('fix'))('$name', ({ name, challenge }) => {
  const { honest, cheats } = parse(readFileSync(`test/lessons/attempts/${name}.yaml`, 'utf8'), { merge: true });
  const gradeOf = (clients) => grade(challenge, readAttempt(challenge, JSON.stringify({ clients })));

  test('has two honest fixes and three cheats', () => {
    expect([Object.keys(honest).length >= 2, Object.keys(cheats).length >= 3]).toEqual([true, true]);
  });

  test.for(Object.entries(honest))('passes %s', ([, clients]) => {
    const { verdict, details } = gradeOf(clients);
    expect(verdict, details.join('\n')).toBe('passed');
  });

  const written = parse(challenge.scenario.source).clients;
  const idle = challenge.edit.map((client) => [
    client,
    Array.isArray(written[client]) ? [] : { ...written[client], steps: [] },
  ]);

  test.for([['doing nothing', Object.fromEntries(idle)], ...Object.entries(cheats)])(
    'does not pass %s',
    ([, clients]) => {
      expect(gradeOf(clients).verdict).toMatch(/failed|refused/);
    },
  );
});

describe.for(ofKind('break'))('$name', ({ challenge }) => {
  const { scenario, solution } = challenge;

  test('passes an order other than the solution, where there is one', () => {
    const random = Array.from({ length: 60 }, (_, seed) => runScenario(scenario, { seed }).trace);
    const broken = random.filter(
      ({ verdict, findings }) => verdict === 'fails' || findings.some(({ kind }) => kind === 'panic'),
    );
    const orders = new Map(broken.map(({ order }) => [order.join(), order]));
    expect(orders.size).toBeGreaterThan(0);
    for (const order of orders.values()) expect(grade(challenge, { ...scenario, order }).verdict).toBe('passed');
  });

  test.for([
    [
      'a check that always fails',
      { checks: [...scenario.checks, { name: 'no', when: 'finally', expression: 'false', path: [] }] },
    ],
    [
      'a client that does nothing',
      { clients: scenario.clients.map((client, at) => (at ? client : { ...client, steps: [] })) },
    ],
    ['a fault', { faults: [{ kind: 'stop', clients: [scenario.clients[0].name], times: 1 }] }],
  ])('refuses %s', ([, change]) => {
    expect(grade(challenge, { ...solution.scenario, ...change }).verdict).toBe('refused');
  });
});
