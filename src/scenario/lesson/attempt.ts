// An attempt is a whole scenario, of which only the clients or the order are the learner's own.
import { ScenarioError } from '../../text/error.ts';
import { parseScenario } from '../format/parse.ts';
import { Place } from '../format/place.ts';
import type { Scenario } from '../format/scenario.ts';
import { readSource } from '../format/source.ts';
import type { Challenge } from './lesson.ts';
import { withKeysOf } from './variant.ts';

/** The challenge with the `clients`, or the `order`, of a file. A mistake is shown at its line in that file. */
export function readAttempt({ kind, scenario }: Challenge, file: string): Scenario {
  const key = kind === 'fix' ? 'clients' : 'order';
  const root = new Place(file, [], readSource(file).scenario);
  if (!root.optional(key)) root.fail(`An attempt at a \`${kind}\` challenge needs \`${key}\``);
  try {
    return parseScenario(withKeysOf(scenario.source, file, ['clients', key]));
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return new Place(file, error.path ?? [], undefined).fail(error.reason);
  }
}

/** An attempt that was saved when the lesson had other checks or rivals, moved into the challenge as it is now. */
export const carriedOver = ({ scenario, edit }: Challenge, saved: string) =>
  withKeysOf(scenario.source, saved, ['clients', 'order'], edit);
