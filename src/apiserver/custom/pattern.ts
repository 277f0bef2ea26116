// Users' regular expressions, in Go's syntax and in time linear in the text.
import { RE2JS, RE2JSException } from 're2js';

const MAX_REMEMBERED = 500;
const compiled = new Map<string, RE2JS | string>();

function compile(source: string): RE2JS | string {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
}

/** The pattern, or Go's complaint about it. */
export function compilePattern(source: string): RE2JS | string {
  const pattern = compiled.get(source) ?? compile(source);
  if (compiled.size >= MAX_REMEMBERED) compiled.clear();
  compiled.set(source, pattern);
  return pattern;
}
