// How far a person has come in each lesson. Every later release must still open version 1.
import * as v from 'valibot';
import { create } from 'zustand';
import { equal } from '../../json/json.ts';
import type { Link } from '../../scenario/index.ts';
import { readStored, writeStored } from '../browser/storage.ts';
import { listSaved, newSavedId, saveScenario } from '../state/saved-work.ts';
import { LESSONS } from './catalog.ts';

const ENTRY = v.object({
  /** A built-in lesson's address, or the end of a shared one's link. */
  id: v.string(),
  /** The index of the choice that was made, or -1 for none. */
  predicted: v.optional(v.number()),
  /** Its last run has been shown. */
  read: v.optional(v.boolean()),
  solved: v.optional(v.boolean()),
  /** The shown solution has been checked, which solves nothing. */
  seen: v.optional(v.boolean()),
  /** The text of the challenge from which the attempt started. */
  madeFor: v.optional(v.string()),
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

function store(lessons: readonly LessonProgress[]): void {
  useProgress.setState(lessons, true);
  writeStored('localStorage', KEY, { version: 1, lessons });
}

export function noteProgress(id: string, change: Partial<LessonProgress>): void {
  const before = useProgress.getState();
  const own = { ...before.find((lesson) => lesson.id === id), ...change, id };
  store([...before.filter((lesson) => lesson.id !== id), own]);
}

/** Keeps an attempt among the lesson's earlier ones. False if there is no room. */
export function setAside(lesson: string, title: string, { source, order }: Link, madeFor: string | undefined): boolean {
  const isKept = listSaved().some(
    (saved) => saved.lesson === lesson && saved.text === source && equal(saved.order, order),
  );
  return (
    isKept || saveScenario({ id: newSavedId(), lesson, title: `${title} (my attempt)`, text: source, order, madeFor })
  );
}

/** An attempt that cannot be set aside stays where it is. */
export function resetProgress(): void {
  const titleOf = (id: string) => LESSONS.find(({ slug }) => slug === id)?.title ?? 'A lesson';
  const unsaved = useProgress
    .getState()
    .filter(({ id, attempt, madeFor }) => attempt && !setAside(id, titleOf(id), attempt, madeFor));
  store(unsaved.map(({ id, attempt, madeFor }) => ({ id, attempt, madeFor })));
}
