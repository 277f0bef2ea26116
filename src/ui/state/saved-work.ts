// The stored formats of a person's work. Every later release must still open version 1.
import * as v from 'valibot';
import { dismiss } from '../browser/notices.ts';
import { readStored, writeStored } from '../browser/storage.ts';

const draftEntries = { text: v.string(), order: v.optional(v.pipe(v.array(v.string()), v.readonly())) };
const WORK = v.object({ version: v.literal(1), ...draftEntries, edited: v.boolean() });
const SHELF = v.object({ version: v.literal(1), works: v.array(v.object({ title: v.string(), ...draftEntries })) });

export type Revision = Omit<v.InferOutput<typeof WORK>, 'version'>;
export type ShelvedWork = v.InferOutput<typeof SHELF>['works'][number];

const WORK_KEY = 'kuberace:work';
const SHELF_KEY = 'kuberace:shelf';
const SHELF_SIZE = 10;

/** A reloaded tab gets its own work back, and a new tab gets the latest of any tab. */
export const loadWork = (): Revision | undefined =>
  readStored('sessionStorage', WORK_KEY, WORK) ?? readStored('localStorage', WORK_KEY, WORK);

export function saveWork({ text, order, edited }: Revision): void {
  const work = { version: 1, text, order, edited };
  const saved = [writeStored('sessionStorage', WORK_KEY, work), writeStored('localStorage', WORK_KEY, work)];
  if (saved.every(Boolean)) dismiss('storage');
}

/** Work that a link or a new scenario replaced, newest first. */
export const loadShelf = (): ShelvedWork[] => readStored('localStorage', SHELF_KEY, SHELF)?.works ?? [];

export function shelve(work: ShelvedWork): void {
  const works = [work, ...loadShelf().filter(({ text }) => text !== work.text)].slice(0, SHELF_SIZE);
  writeStored('localStorage', SHELF_KEY, { version: 1, works });
}
