// How far a person has come in each lesson. Every later release must still open version 1.
import * as v from 'valibot';
import { create } from 'zustand';
import { readStored, writeStored } from '../browser/storage.ts';

const ENTRY = v.object({
  /** A built-in lesson's address, or the end of a shared one's link. */
  id: v.string(),
  /** The index of the choice that was made, or -1 for none. */
  predicted: v.optional(v.number()),
  /** Its last run has been shown. */
  read: v.optional(v.boolean()),
  solved: v.optional(v.boolean()),
  attempt: v.optional(v.object({ source: v.string(), order: v.optional(v.pipe(v.array(v.string()), v.readonly())) })),
});
const PROGRESS = v.object({ version: v.literal(1), lessons: v.array(ENTRY) });
const KEY = 'kuberace:lessons';

export type LessonProgress = v.InferOutput<typeof ENTRY>;

const load = () => readStored('localStorage', KEY, PROGRESS)?.lessons ?? [];

export const useProgress = create<readonly LessonProgress[]>(load);

addEventListener('storage', ({ key }) => key === KEY && useProgress.setState(load(), true));

export const useLessonProgress = (id: string): Partial<LessonProgress> =>
  useProgress((lessons) => lessons.find((lesson) => lesson.id === id)) ?? {};

export function noteProgress(id: string, change: Partial<LessonProgress>): void {
  const before = useProgress.getState();
  const own = { ...before.find((lesson) => lesson.id === id), ...change, id };
  const lessons = [...before.filter((lesson) => lesson.id !== id), own];
  useProgress.setState(lessons, true);
  writeStored('localStorage', KEY, { version: 1, lessons });
}
