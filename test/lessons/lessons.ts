import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../src/lessons/', import.meta.url);

/** Each built-in lesson's name and text. */
export const LESSON_FILES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.yaml'))
  .sort()
  .map((file) => ({ name: file.replace(/^\d+-|\.yaml$/g, ''), source: readFileSync(new URL(file, FOLDER), 'utf8') }));
