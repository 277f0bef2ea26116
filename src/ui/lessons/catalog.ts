// The built-in lessons. A file's number gives its place, and the rest of its name is its address.
import { summariseLesson } from '../../scenario/lesson/index.ts';

const files = import.meta.glob<string>('../../lessons/*.yaml', { query: '?raw', import: 'default', eager: true });

export const LESSONS = Object.entries(files)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([path, source], index) => {
    const slug = path.replace(/^.*\/\d+-|\.yaml$/g, '');
    return { number: index + 1, slug, href: `#/lessons/${slug}`, source, ...summariseLesson(source) };
  });

export type Listed = (typeof LESSONS)[number];
