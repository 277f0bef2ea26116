// The stored formats of a person's work. Every later release must still open version 1.
//
// Each saved scenario has a key of its own in local storage, and only the tab that made the key writes to it. So no
// tab can overwrite another's work. Session storage holds what a tab is showing, for when it is reloaded.
import * as v from 'valibot';
import { create } from 'zustand';
import { randomId } from '../../hosts/browser/ids.ts';
import { dismiss } from '../browser/notices.ts';
import { readStored, removeStored, storedKeys, writeStored } from '../browser/storage.ts';

const CONTENT = { text: v.string(), order: v.optional(v.pipe(v.array(v.string()), v.readonly())) };
const REVISION = v.object({
  version: v.literal(1),
  ...CONTENT,
  /** The person has changed it, so it is not just a starter or a link. */
  edited: v.boolean(),
  /** The saved scenario that this tab keeps it in. */
  id: v.optional(v.string()),
});
const SAVED = v.object({
  version: v.literal(1),
  ...CONTENT,
  title: v.string(),
  /** Milliseconds since 1970. */
  savedAt: v.optional(v.number()),
  /** The id of the lesson that it was an attempt at. */
  lesson: v.optional(v.string()),
  /** That lesson's challenge as it was then. */
  madeFor: v.optional(v.string()),
});
const SHELF = v.object({ version: v.literal(1), works: v.array(v.object({ title: v.string(), ...CONTENT })) });

/** One state of the work in a tab. Undo goes from one to the one before. */
export type Revision = Omit<v.InferOutput<typeof REVISION>, 'version'>;
export type SavedScenario = Omit<v.InferOutput<typeof SAVED>, 'version'> & { readonly id: string };

const SAVED_PREFIX = 'kuberace:saved:';
const WORK_KEY = 'kuberace:work';
const SHELF_KEY = 'kuberace:shelf';

export const newSavedId = randomId;

// Release 0.1 kept all tabs' work under WORK_KEY, and what that had replaced under SHELF_KEY. Both are listed from
// where they are, with their keys in their ids, since copying them could fail in a storage that is nearly full.

const readShelf = () => readStored('localStorage', SHELF_KEY, SHELF)?.works ?? [];

function undatedScenarios(): SavedScenario[] {
  const work = readStored('localStorage', WORK_KEY, REVISION);
  const shelved = readShelf().map((each, index) => ({ ...each, id: `${SHELF_KEY}:${index}` }));
  if (!work?.edited) return shelved;
  const title = /^title: *(['"]?)(.*)\1$/m.exec(work.text)?.[2] ?? '';
  return [{ id: WORK_KEY, title, text: work.text, order: work.order }, ...shelved];
}

/** Newest first. */
export function listSaved(): SavedScenario[] {
  const dated = storedKeys(SAVED_PREFIX).flatMap((key) => {
    const saved = readStored('localStorage', key, SAVED);
    return saved ? [{ ...saved, id: key.slice(SAVED_PREFIX.length) }] : [];
  });
  return [...dated, ...undatedScenarios()].sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

/** Counts the changes to the list, in any tab, so that a view of it knows when to read it again. */
export const useSavedChanges = create<number>(() => 0);

const noteChange = () => useSavedChanges.setState((count) => count + 1, true);

addEventListener('storage', noteChange);

/** Gives false, and tells the person, if the browser will not store it. */
export function saveScenario({ id, ...scenario }: SavedScenario): boolean {
  const isStored = writeStored('localStorage', SAVED_PREFIX + id, { version: 1, savedAt: Date.now(), ...scenario });
  noteChange();
  return isStored;
}

export function removeSaved({ id, text }: SavedScenario): void {
  if (id.startsWith(SHELF_KEY)) {
    writeStored('localStorage', SHELF_KEY, { version: 1, works: readShelf().filter((work) => work.text !== text) });
  } else removeStored(id === WORK_KEY ? id : SAVED_PREFIX + id);
  noteChange();
}

/** "Duplicate tab" copies session storage too, and the copy must not write to the first tab's saved scenario. */
function isReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}

/** A reloaded tab gets its own work back, and a new tab starts from the newest saved scenario. */
export function loadRevision(): Revision | undefined {
  const own = readStored('sessionStorage', WORK_KEY, REVISION);
  if (own) return { text: own.text, order: own.order, edited: own.edited, id: isReloaded() ? own.id : undefined };
  const newest = listSaved().find(({ lesson, savedAt }) => lesson === undefined && savedAt !== undefined);
  if (newest) return { text: newest.text, order: newest.order, edited: true };
  return readStored('localStorage', WORK_KEY, REVISION);
}

export function saveRevision(revision: Revision, title: string): void {
  const { id, text, order } = revision;
  const isListed = id === undefined || saveScenario({ id, title, text, order });
  const isInTab = writeStored('sessionStorage', WORK_KEY, { version: 1, ...revision });
  // Until a scenario is stored again, the warning that one could not be still holds.
  if (id !== undefined && isListed && isInTab) dismiss('storage');
}
