import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runScenario } from '../../src/scenario/index.ts';
import { grade, parseLesson, refuteClaim } from '../../src/scenario/lesson/index.ts';
import { LESSON_FILES } from './lessons.ts';

const template = { name: 'the template', source: readFileSync('src/ui/starters/lesson.yaml', 'utf8') };

describe.for([...LESSON_FILES, template])('$name', ({ source }) => {
  const { runs, challenge, errors } = parseLesson(source);

  test.for(runs)('$title: each claim is true, and the order is followed', ({ scenario, claims }) => {
    expect(claims).not.toEqual([]);
    expect(claims.map((claim) => [claim.name, refuteClaim(scenario, claim)])).toEqual(
      claims.map(({ name }) => [name, undefined]),
    );
    expect(
      runScenario(scenario).trace.notices.filter(({ message }) => message.startsWith("The order's entry")),
    ).toEqual([]);
  });

  test.runIf(challenge)('the challenge fails as given, and its solution passes', () => {
    expect(grade(challenge, challenge.scenario)).toMatchObject({ verdict: 'failed' });
    expect(grade(challenge, challenge.solution.scenario)).toMatchObject({ verdict: 'passed' });
  });

  test.for(errors)('a run shows the error "%s"', (error) => {
    expect(JSON.stringify(runs.map(({ scenario }) => runScenario(scenario).trace))).toContain(error);
  });
});
