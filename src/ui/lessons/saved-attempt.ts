// A saved attempt holds the whole challenge as it was then. When the lesson has changed since, only the learner's own
// part is carried over, and the attempt as it was saved is kept among the earlier ones.
import type { Link } from '../../scenario/index.ts';
import { carriedOver, type Challenge } from '../../scenario/lesson/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import type { LessonProgress } from './progress.ts';

export function inTodaysChallenge(challenge: Challenge, attempt: Link): Link {
  const source = orMistake(() => carriedOver(challenge, attempt.source));
  // Text that is not YAML stays as it is, for the learner to mend.
  return source instanceof ScenarioError ? attempt : { source, order: attempt.order };
}

export const isOutdated = (challenge: Challenge, { attempt, madeFor }: Partial<LessonProgress>) =>
  attempt !== undefined && madeFor !== challenge.scenario.source;
