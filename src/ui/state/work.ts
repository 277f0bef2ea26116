// The person's work. The scenario's text is the one source of truth: the forms and the editor both change it.
import { create } from 'zustand';
import { equal } from '../../json/json.ts';
import { parseScenario, type Scenario } from '../../scenario/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import { finishTyping } from '../browser/typing.ts';
import firstRace from '../starters/first-race.yaml?raw';
import { listSaved, loadRevision, newSavedId, type Revision, saveRevision, saveScenario } from './saved-work.ts';

interface Parsed {
  /** The last scenario that could be read. It stays on the timeline while the text has a mistake. */
  readonly scenario: Scenario | undefined;
  readonly error: ScenarioError | undefined;
}

export interface Work extends Parsed {
  /** Its `order`, when set, replaces the one in the text. */
  readonly draft: Revision;
  readonly past: readonly Revision[];
  readonly future: readonly Revision[];
  /** Counts the times that other work took this work's place. */
  readonly opened: number;
}

const UNDO_DEPTH = 200;

function parse(text: string, last: Scenario | undefined): Parsed {
  const read = text === last?.source ? last : orMistake(() => parseScenario(text));
  return read instanceof ScenarioError ? { scenario: last, error: read } : { scenario: read, error: undefined };
}

export const useWork = create<Work>(() => ({
  draft: loadRevision() ?? { text: firstRace, edited: false },
  scenario: undefined,
  error: undefined,
  past: [],
  future: [],
  opened: 0,
}));

/** Reads the work that the page started with. */
export function resumeWork(): void {
  useWork.setState(({ draft, scenario }) => parse(draft.text, scenario));
}

useWork.subscribe(({ draft, scenario }, before) => {
  if (draft !== before.draft) saveRevision(draft, scenario?.title ?? '');
});

/** Puts edited work that is about to go out of reach in the list of saved scenarios, unless it is there. */
function keep(revision: Revision | undefined, id = newSavedId()): void {
  if (!revision?.edited || listSaved().some(({ text }) => text === revision.text)) return;
  const title = parse(revision.text, useWork.getState().scenario).scenario?.title ?? '';
  saveScenario({ id, title, text: revision.text, order: revision.order });
}

/** The newest revision of the present scenario, if undo has gone back from it. */
function undone({ draft, future }: Work): Revision | undefined {
  return future.findLast(({ id }) => id !== undefined && id === draft.id);
}

function advance(next: Partial<Work> & { draft: Revision }): void {
  const { draft, past } = useWork.getState();
  if (next.draft.text === draft.text && equal(next.draft.order, draft.order)) return;
  useWork.setState({ ...next, past: [...past, draft].slice(-UNDO_DEPTH), future: [] });
}

/** The first change to a scenario gives it a place in the list of saved ones. */
const changed = (draft: Revision): Revision => ({ ...draft, edited: true, id: draft.id ?? newSavedId() });

/** `order` goes with the new text. Without it, the order on the timeline stays. */
export function editText(text: string, order?: readonly string[]): void {
  const { draft, scenario } = useWork.getState();
  const parsed = parse(text, scenario);
  // An order typed into the text wins over one that was fired or dragged before.
  const kept = equal(parsed.scenario?.order, scenario?.order) ? draft.order : undefined;
  advance({ draft: { ...changed(draft), text, order: order ?? kept }, ...parsed });
}

/** Shows another order. One that the person arranged is their work, and one that was fired or found is not. */
export function setOrder(order: readonly string[], { isArranged = false } = {}): void {
  const work = useWork.getState();
  keep(undone(work));
  advance({ draft: { ...(isArranged ? changed(work.draft) : work.draft), order } });
}

/** Replaces the work. What the person had written stays in the list of saved scenarios, and is one undo away. */
export function openWork({ text, order, edited = false, id }: Omit<Revision, 'edited'> & { edited?: boolean }): void {
  finishTyping();
  const work = useWork.getState();
  keep(undone(work));
  keep(work.draft);
  advance({ draft: { text, order, edited, id }, ...parse(text, undefined), opened: work.opened + 1 });
}

export function undo(): void {
  const work = useWork.getState();
  const { draft, scenario, past, future } = work;
  const last = past.at(-1);
  if (!last) return;
  // Each undo saved an older text. Once the last one leaves the scenario, it is the newest that is wanted.
  if (last.id !== draft.id) keep(undone(work), draft.id);
  useWork.setState({ draft: last, ...parse(last.text, scenario), past: past.slice(0, -1), future: [draft, ...future] });
}

export function redo(): void {
  const { draft, scenario, past, future } = useWork.getState();
  const [next, ...later] = future;
  if (next) useWork.setState({ draft: next, ...parse(next.text, scenario), past: [...past, draft], future: later });
}
