// Text in one of the form's editors that cannot go into the scenario yet, such as a body with a YAML slip. It is kept
// here, so that it is back when its row is opened again.
import * as v from 'valibot';
import { create } from 'zustand';
import { readStored, writeStored } from '../browser/storage.ts';

const UNSAVED = v.object({
  /** The title of its scenario. */
  scenario: v.string(),
  /** Of the row that it was typed in. */
  path: v.pipe(v.array(v.union([v.string(), v.number()])), v.readonly()),
  label: v.string(),
  /** What the editor held before. It tells this editor from one that has since taken its path. */
  replaces: v.string(),
  text: v.string(),
});
const STORED = v.object({ version: v.literal(1), texts: v.array(UNSAVED) });
const KEY = 'kuberace:unsaved';

export type UnsavedText = v.InferOutput<typeof UNSAVED>;
export type EditorPlace = Omit<UnsavedText, 'text'>;

const load = () => readStored('localStorage', KEY, STORED)?.texts ?? [];

export const useUnsaved = create<readonly UnsavedText[]>(load);

addEventListener('storage', ({ key }) => key === KEY && useUnsaved.setState(load(), true));

export const isAt = (unsaved: EditorPlace, { scenario, path, label, replaces }: EditorPlace) =>
  unsaved.scenario === scenario &&
  unsaved.path.join() === path.join() &&
  unsaved.label === label &&
  unsaved.replaces === replaces;

function store(texts: readonly UnsavedText[]): void {
  useUnsaved.setState(texts, true);
  writeStored('localStorage', KEY, { version: 1, texts });
}

/** `undefined` forgets the editor's text. */
export function setUnsaved(place: EditorPlace, text: string | undefined): void {
  const all = useUnsaved.getState();
  const others = all.filter((unsaved) => !isAt(unsaved, place));
  if (text !== undefined) store([...others, { ...place, text }]);
  else if (others.length < all.length) store(others);
}

export function retitleUnsaved(old: string, title: string): void {
  const all = useUnsaved.getState();
  if (old === title || !all.some(({ scenario }) => scenario === old)) return;
  store(all.map((unsaved) => (unsaved.scenario === old ? { ...unsaved, scenario: title } : unsaved)));
}
