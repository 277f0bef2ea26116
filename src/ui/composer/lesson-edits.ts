// The parts of a lesson as they start out: each is true of the run on the timeline, and ready to be reworded.
import { groupBy } from '../../json/group-by.ts';
import type { JsonObject } from '../../json/json.ts';
import type { Challenge } from '../../scenario/lesson/index.ts';
import type { SourcePath } from '../../text/error.ts';
import { listed } from '../../text/wording.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Draft } from '../editor/document.ts';
import { itemsOf } from '../editor/paths.ts';
import { append } from './edits.ts';

export const RUNS = ['lesson', 'runs'];
export const PREDICT = ['lesson', 'predict'];
export const CHALLENGE = ['lesson', 'challenge'];

const MOST_CLAIMS = 4;

/** For each client, a claim of the statuses that it gets. */
function claimsOf({ lanes, requests }: Trace): JsonObject[] {
  const clients = lanes.filter(({ kind }) => kind === 'client').map(({ name }) => name);
  const answered = requests.filter(({ client, response }) => response && clients.includes(client));
  return [...groupBy(answered, ({ client }) => client)].slice(0, MOST_CLAIMS).map(([client, own]) => {
    const statuses = own.map(({ response }) => response?.status ?? 0);
    return { name: `${client} gets ${listed(statuses.map(String))}.`, answers: { [client]: statuses } };
  });
}

/** The first run is the scenario itself, and follows the timeline. A later one keeps the order that it was made from. */
export function addRun(draft: Draft, trace: Trace | undefined): SourcePath {
  const count = itemsOf(draft.get(RUNS)).length;
  return append(draft, RUNS, {
    title: count === 0 ? 'What happens' : `Run ${count + 1}`,
    order: count > 0 && trace ? [...trace.order] : undefined,
    explain: 'Say why it goes this way.',
    claims: trace ? claimsOf(trace) : [],
  });
}

export function startLesson(draft: Draft, trace: Trace | undefined): SourcePath {
  if (!draft.get(['title'])) draft.set(['title'], 'My lesson');
  draft.set(['lesson', 'intro'], draft.get(['description']) || 'Say who the clients are, and what each one wants.');
  addRun(draft, trace);
  return ['lesson', 'intro'];
}

export function addQuestion(draft: Draft): SourcePath {
  draft.set(PREDICT, { question: 'What happens?', answer: 1 });
  draft.set([...PREDICT, 'choices'], ['Every write lands.', 'One gets a 409.']);
  return PREDICT;
}

/** A solution starts as what the learner starts with, for the teacher to change. */
export function addChallenge(draft: Draft, kind: Challenge['kind'], trace: Trace | undefined): SourcePath {
  const order = [...(trace?.order ?? [])];
  const task = kind === 'break' ? 'Find an order in which a check fails.' : 'Make the checks hold in every order.';
  draft.set(CHALLENGE, { [kind]: task, order, solution: { explain: 'Say why this works.' } });
  if (kind === 'break') draft.set([...CHALLENGE, 'solution', 'order'], order);
  else draft.set([...CHALLENGE, 'solution', 'clients'], draft.copy(['clients']));
  return CHALLENGE;
}
