// Users' regular expressions, in Go's syntax and in time linear in the text.
import { RE2JS, RE2JSException } from 're2js';
import { remembering } from '../json/remember.ts';

/** The pattern, or Go's complaint about it. */
export const compilePattern = remembering((source: string): RE2JS | string => {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
});
