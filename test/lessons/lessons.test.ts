import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { parseScenario, runScenario } from '../../src/scenario/index.ts';
import { grade, parseLesson, refuteClaim } from '../../src/scenario/lesson/index.ts';
import { LESSON_FILES } from './lessons.ts';

const template = { name: 'the template', source: readFileSync('src/ui/starters/lesson.yaml', 'utf8') };

describe.for([...LESSON_FILES, template])('$name', ({ source }) => {
  const { runs, challenge } = parseLesson(source);

  test.for(runs)('$title: each claim is true, and the order is followed', ({ scenario, claims }) => {
    expect(claims).not.toEqual([]);
    expect(claims.map((claim) => [claim.name, refuteClaim(scenario, claim)])).toEqual(
      claims.map(({ name }) => [name, undefined]),
    );
    expect(runScenario(scenario).trace.notices.filter(({ path, level }) => level === 'info' && !path)).toEqual([]);
  });

  test.runIf(challenge)('the challenge fails as given, and its solution passes', () => {
    expect(grade(challenge, challenge.scenario)).toMatchObject({ verdict: 'failed' });
    expect(grade(challenge, challenge.solution.scenario)).toMatchObject({ verdict: 'passed' });
  });

  if (challenge?.kind !== 'fix') return;
  test('doing no work is no fix', () => {
    const document = parseDocument(challenge.scenario.source);
    for (const client of challenge.edit) {
      const hasSettings = document.hasIn(['clients', client, 'steps']);
      document.setIn(['clients', client, ...(hasSettings ? ['steps'] : [])], []);
    }
    expect(grade(challenge, parseScenario(String(document))).verdict).toMatch(/failed|refused/);
  });
});
