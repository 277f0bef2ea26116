// What is wrong with a lesson that reads well.
import { refuteClaim } from './claims.ts';
import { grade } from './grade.ts';
import type { Challenge, Lesson } from './lesson.ts';

function challengeFlaws(challenge: Challenge): string[] {
  const [given, solution] = [grade(challenge, challenge.scenario), grade(challenge, challenge.solution.scenario)];
  const told = ({ headline, details }: typeof given) => [headline, ...details].join(' ');
  return [
    given.verdict === 'passed' && 'The challenge is already solved as it is given.',
    given.verdict !== 'passed' &&
      given.verdict !== 'failed' &&
      `The challenge does not fail as it is given. ${told(given)}`,
    solution.verdict !== 'passed' && `The solution does not pass. ${told(solution)}`,
  ].flatMap((flaw) => flaw || []);
}

/** A sentence for each false claim, for a challenge that does not fail as given, and for a solution that does not pass. */
export function flawsOf({ runs, challenge }: Lesson): string[] {
  const falseClaims = runs.flatMap(({ title, scenario, claims }) =>
    claims.flatMap((claim) => {
      const truth = refuteClaim(scenario, claim);
      return truth ? `In the run “${title}”, the claim “${claim.name}” is false: ${truth}.` : [];
    }),
  );
  return [...falseClaims, ...(challenge ? challengeFlaws(challenge) : [])];
}
