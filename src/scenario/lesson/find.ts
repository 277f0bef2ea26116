import type { LessonSummary } from './lesson.ts';

/** Case, quotes, escapes and line breaks differ between a terminal, a log and a chat. */
const plain = (text: string) =>
  text
    .toLowerCase()
    .replace(/[\\"'`“”‘’]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

export interface Found<T> {
  readonly lesson: T;
  /** The lesson's error that was pasted, whole or in part. */
  readonly error?: string;
}

/** A shorter text is a word to search for, and not a part of an error. */
const SHORTEST_ERROR = 8;

/** The lessons about a pasted error, or else those that have every word. Those whose title has them come first. */
export function findLessons<T extends LessonSummary & { source: string }>(
  lessons: readonly T[],
  typed: string,
): Found<T>[] {
  const query = plain(typed);
  const isPasted = (error: string) =>
    query.includes(plain(error)) || (query.length >= SHORTEST_ERROR && plain(error).includes(query));
  const byError = lessons
    .map((lesson) => ({ lesson, error: lesson.errors.find(isPasted) }))
    .filter(({ error }) => error);
  const hasWords = (text: string) => query.split(' ').every((word) => text.includes(word));
  const others = lessons.filter((lesson) => !byError.some((found) => found.lesson === lesson));
  const inTitle = others.filter(({ title, description }) => hasWords(plain(`${title} ${description}`)));
  const inText = others.filter((lesson) => !inTitle.includes(lesson) && hasWords(plain(lesson.source)));
  return [...byError, ...[...inTitle, ...inText].map((lesson) => ({ lesson }))];
}
