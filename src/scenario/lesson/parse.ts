import { suggest } from '../../text/suggest.ts';
import { parseScenario } from '../format/parse.ts';
import { Place } from '../format/place.ts';
import type { Scenario } from '../format/scenario.ts';
import { readSource } from '../format/source.ts';
import { readClaim } from './claims.ts';
import { type Challenge, type Lesson, type LessonRun, type LessonSummary, VIEWS } from './lesson.ts';
import { readPermissions } from './permissions.ts';
import { VARIANT_KEYS, variantsOf } from './variant.ts';

type Vary = ReturnType<typeof variantsOf>;

/** Of runs, claims, choices, trials or hints. It keeps the work of opening a stranger's lesson small. */
const MAX_ITEMS = 12;
const KINDS = ['break', 'fix'] as const;

const prose = (place: Place | undefined) => place?.text().trim() ?? '';

function readPrediction(place: Place): Lesson['prediction'] {
  place.only(['question', 'choices', 'answer'], 'of `predict`');
  const choices = place.at('choices').list(MAX_ITEMS).map(prose);
  if (choices.length < 2) place.at('choices').fail('A prediction needs at least two `choices`');
  return { question: prose(place.at('question')), choices, answer: place.at('answer').integer(1, choices.length) - 1 };
}

function readRun(place: Place, base: Scenario, vary: Vary): LessonRun {
  place.only(['title', 'explain', 'claims', 'select', 'view', ...VARIANT_KEYS], 'of a run');
  const scenario = vary(base, place);
  return {
    title: prose(place.at('title')),
    scenario,
    explanation: prose(place.at('explain')),
    claims: place
      .at('claims')
      .list(MAX_ITEMS)
      .map((claim) => readClaim(claim, scenario)),
    select: place.optional('select')?.choice(scenario.clients.map(({ name }) => name)),
    view: place.optional('view')?.choice(VIEWS),
  };
}

function kindOf(challenge: Place): Challenge['kind'] {
  const [kind, second] = KINDS.filter((key) => challenge.optional(key));
  return kind && !second
    ? kind
    : challenge.fail('A challenge needs either `break` or `fix`, with the task as its text');
}

function readEditable(place: Place, { clients }: Scenario): string[] {
  const families = [...new Set(clients.map(({ family }) => family))];
  if (place.value == null) return families;
  return place.oneOrMore().map((item) => {
    const name = item.text();
    return families.includes(name) ? name : item.fail(`There is no client \`${name}\`. ${suggest(name, families)}`);
  });
}

function readChallenge(place: Place, base: Scenario, vary: Vary): Challenge {
  const kind = kindOf(place);
  const isFix = kind === 'fix';
  place.only(
    [kind, 'hints', 'solution', ...(isFix ? ['edit', 'may', 'trials'] : []), ...VARIANT_KEYS],
    `of a \`${kind}\` challenge`,
  );
  const scenario = vary(base, place);
  const answerKey = isFix ? 'clients' : 'order';
  const solution = place.at('solution').only(['explain', 'order', ...(isFix ? ['clients'] : [])], 'of this solution');
  if (!solution.optional(answerKey))
    solution.fail(`A \`${kind}\` challenge needs a \`solution\` with \`${answerKey}\``);
  const trials = place
    .at('trials')
    .list(MAX_ITEMS)
    .map((trial) => {
      vary(scenario, trial.only(['name', ...VARIANT_KEYS], 'of a trial'));
      return { name: prose(trial.at('name')), apply: (attempt: Scenario) => vary(attempt, trial) };
    });
  return {
    kind,
    task: prose(place.at(kind)),
    scenario,
    edit: isFix ? readEditable(place.at('edit'), scenario) : [],
    may: place.optional('may') && readPermissions(place.at('may'), scenario),
    trials,
    hints: place.at('hints').oneOrMore(MAX_ITEMS).map(prose),
    solution: { scenario: vary(scenario, solution), explanation: prose(solution.optional('explain')) },
  };
}

function openLesson(source: string): { place: Place; summary: LessonSummary } {
  const root = new Place(source, [], readSource(source).scenario);
  const place = root.optional('lesson') ?? root.fail('This scenario is not a lesson: it has no `lesson` key');
  place.only(['topic', 'errors', 'intro', 'predict', 'runs', 'challenge'], 'of `lesson`');
  const challenge = place.optional('challenge');
  const summary = {
    title: prose(root.at('title')),
    description: prose(root.optional('description')),
    topic: prose(place.optional('topic')),
    errors: place.at('errors').oneOrMore(MAX_ITEMS).map(prose),
    challenge: challenge && kindOf(challenge),
  };
  return { place, summary };
}

/** Reads only what an index shows, which is much quicker than `parseLesson`. */
export const summariseLesson = (source: string): LessonSummary => openLesson(source).summary;

/**
 * Reads a lesson, with every scenario in it. Throws a `ScenarioError` that gives the line and the cause.
 *
 * @example
 * for (const { scenario } of parseLesson(text).runs) console.log(timelineText(runScenario(scenario).trace));
 */
export function parseLesson(source: string): Lesson {
  const base = parseScenario(source);
  const { place, summary } = openLesson(source);
  const vary = variantsOf(source);
  const runs = place.at('runs').list(MAX_ITEMS);
  if (runs.length === 0) place.at('runs').fail('A lesson needs at least one run under `runs`');
  return {
    ...summary,
    source,
    intro: prose(place.at('intro')),
    prediction: place.optional('predict') && readPrediction(place.at('predict')),
    runs: runs.map((run) => readRun(run, base, vary)),
    challenge: place.optional('challenge') && readChallenge(place.at('challenge'), base, vary),
  };
}
