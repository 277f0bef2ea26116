// The person's work. The scenario's text is the one source of truth: the forms and the editor both change it.
import { create } from 'zustand';
import { equal } from '../../json/json.ts';
import { parseScenario, type Scenario } from '../../scenario/index.ts';
import { orMistake, ScenarioError } from '../../text/error.ts';
import firstRace from '../starters/first-race.yaml?raw';
import { type Revision, loadWork, saveWork, shelve } from './saved-work.ts';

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
  draft: loadWork() ?? { text: firstRace, edited: false },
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

useWork.subscribe(({ draft }, before) => draft !== before.draft && saveWork(draft));

function advance(next: Partial<Work> & { draft: Revision }): void {
  const { draft, past } = useWork.getState();
  if (next.draft.text === draft.text && equal(next.draft.order, draft.order)) return;
  useWork.setState({ ...next, past: [...past, draft].slice(-UNDO_DEPTH), future: [] });
}

export function editText(text: string): void {
  const { draft, scenario } = useWork.getState();
  const parsed = parse(text, scenario);
  // An order typed into the text wins over one that was fired or dragged before.
  const order = equal(parsed.scenario?.order, scenario?.order) ? draft.order : undefined;
  advance({ draft: { text, order, edited: true }, ...parsed });
}

export function setOrder(order: readonly string[]): void {
  advance({ draft: { ...useWork.getState().draft, order } });
}

/** Replaces the work. What the person had written goes on the shelf, and is also one undo away. */
export function openWork({ text, order, edited = false }: Omit<Revision, 'edited'> & { edited?: boolean }): void {
  const { draft, scenario, opened } = useWork.getState();
  if (draft.edited && draft.text !== text) {
    shelve({ title: scenario?.title || 'Untitled', text: draft.text, order: draft.order });
  }
  advance({ draft: { text, order, edited }, ...parse(text, undefined), opened: opened + 1 });
}

export function undo(): void {
  const { draft, scenario, past, future } = useWork.getState();
  const last = past.at(-1);
  if (!last) return;
  useWork.setState({ draft: last, ...parse(last.text, scenario), past: past.slice(0, -1), future: [draft, ...future] });
}

export function redo(): void {
  const { draft, scenario, past, future } = useWork.getState();
  const [next, ...later] = future;
  if (next) useWork.setState({ draft: next, ...parse(next.text, scenario), past: [...past, draft], future: later });
}
