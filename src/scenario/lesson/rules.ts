// What an attempt at a challenge may not change. Each refusal says why.
import { printJson } from '../../json/text.ts';
import { shorten } from '../../text/wording.ts';
import { normalized } from '../expression/evaluate.ts';
import { allSteps, type Check, type Client, type Scenario, type Step } from '../format/scenario.ts';
import { meanTheSame, peeks } from './awaits.ts';
import type { Challenge } from './lesson.ts';

/** The same for two parts of scenarios that differ only in their layout, their notes or their place in the text. */
const meaningOf = (part: unknown) =>
  printJson(part, (key, value: unknown) => {
    if (key === 'note' || (key === 'path' && Array.isArray(value))) return undefined;
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });

const isSame = (a: unknown, b: unknown) => meaningOf(a) === meaningOf(b);

const SETTING: readonly (readonly [keyof Scenario, string])[] = [
  ['server', 'Put `server` back as it was: the challenge is about this server.'],
  ['given', 'Put `given` back as it was: the challenge is about these starting objects.'],
  ['webhooks', 'Put `webhooks` back as it was: the challenge is about these webhooks.'],
  ['faults', 'Put `faults` back as it was: you do not get to choose what goes wrong.'],
  ['allowedLeaks', 'Put `leaks` back as it was: a leak that is allowed is still running.'],
  ['rounds', 'Put `rounds` back as it was: it decides how long the search watches a loop.'],
  ['stated', 'Put `server` and `rounds` back as they were: stating a default changes what a search has to prove.'],
];

/** What even a client that may be edited has to keep. */
const FIXED_SETTINGS: readonly (readonly [keyof Client, string])[] = [
  ['background', 'it decides whether the run waits for that client, which a real program does not get to choose.'],
  ['user', 'a client does not get to choose what it is allowed to do.'],
];

function changedCheck({ kind, scenario }: Challenge, attempt: Scenario): string | undefined {
  const testOf = ({ when, expression }: Check) => `${when} ${normalized(expression)}`;
  const kept = new Set(attempt.checks.map(testOf));
  const lost = scenario.checks.find((check) => !kept.has(testOf(check)));
  if (lost) {
    const what = attempt.checks.some(({ name }) => name === lost.name) ? 'changed' : 'removed';
    return `You ${what} the check “${lost.name}”. Put it back: it says what counts as working.`;
  }
  const isAdded = kind === 'break' && attempt.checks.length > scenario.checks.length;
  return isAdded ? 'You added a check. Break the ones that were there.' : undefined;
}

function changedClient({ kind, scenario, edit }: Challenge, attempt: Scenario): string | undefined {
  const allowed = kind === 'break' ? 'Change only the order.' : `You may change only ${edit.join(' and ')}.`;
  for (const client of scenario.clients) {
    const now = attempt.clients.find(({ name }) => name === client.name);
    if (!now) return `You removed ${client.name}. Its work still has to be done, and it still has to race.`;
    if (!edit.includes(client.family) && !isSame(now, client)) return `You changed ${client.family}. ${allowed}`;
    const fixed = FIXED_SETTINGS.find(([key]) => !isSame(now[key], client[key]));
    if (fixed) return `Put ${client.family}'s \`${fixed[0]}\` back as it was: ${fixed[1]}`;
  }
  const added = attempt.clients.find((client) => !scenario.clients.some(({ name }) => name === client.name));
  return added && `You added ${added.name}. ${allowed}`;
}

const awaited = (steps: readonly Step[]) =>
  steps.flatMap((step) => (step.kind === 'await' && peeks(step.condition) ? step.condition : []));
const whispers = ({ kind }: Step) => kind === 'share' || kind === 'send' || kind === 'close';

/** These make any race go away, by means that a real client lacks. A lesson allows them by using them itself. */
function usedMagic({ scenario, solution, edit }: Challenge, attempt: Scenario): string | undefined {
  const stepsOf = (clients: readonly Client[]) =>
    clients.filter(({ family }) => edit.includes(family)).flatMap(({ steps }) => allSteps(steps));
  const [ours, theirs] = [stepsOf([...scenario.clients, ...solution.scenario.clients]), stepsOf(attempt.clients)];
  const isOurs = (condition: string) => awaited(ours).some((own) => meanTheSame(condition, own, solution.scenario));
  const peeking = awaited(theirs).find((condition) => !isOurs(condition));
  if (peeking)
    return `Your \`await: ${shorten(peeking)}\` looks straight into the store or another client. A real client knows only what its requests tell it.`;
  const whisper = ours.some(whispers) ? undefined : theirs.find(whispers);
  return (
    whisper &&
    `These clients are separate programs, so \`${whisper.kind}\` cannot connect them. They meet only at the server.`
  );
}

/** Why an attempt does not count, whatever its runs would show. */
export function brokenRule(challenge: Challenge, attempt: Scenario): string | undefined {
  return (
    changedCheck(challenge, attempt) ??
    SETTING.find(([key]) => !isSame(challenge.scenario[key], attempt[key]))?.[1] ??
    changedClient(challenge, attempt) ??
    usedMagic(challenge, attempt)
  );
}
