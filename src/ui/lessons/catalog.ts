import { BUILT_IN_LESSONS } from '../../lessons/index.ts';
import { summariseLesson } from '../../scenario/lesson/index.ts';

export const LESSONS = BUILT_IN_LESSONS.map(({ name: slug, source }, index) => ({
  number: index + 1,
  slug,
  href: `#/lessons/${slug}`,
  source,
  ...summariseLesson(source),
}));

export type Listed = (typeof LESSONS)[number];
