import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../src/lessons/', import.meta.url);

/** Each built-in lesson's file name and text. */
export const LESSON_FILES = readdirSync(FOLDER)
  .sort()
  .map((name) => ({ name, source: readFileSync(new URL(name, FOLDER), 'utf8') }));
