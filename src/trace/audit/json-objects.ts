// The JSON objects in a text, however they are laid out: one on each line, pretty-printed, in an array, after a prefix.
import type { JsonObject } from '../../json/json.ts';
import { readJson } from '../../json/text.ts';

interface Span {
  readonly start: number;
  readonly end: number;
}

export interface FoundObject extends Span {
  readonly value: JsonObject;
}

/** A string ends with its line at the latest, so a line that was cut off does not spoil the next. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]/g;

/** The outermost objects that parse. Within one that is damaged or never closed, those one level down. */
export function jsonObjectsIn(text: string): FoundObject[] {
  const open: { start: number; inner: Span[] }[] = [];

  function parsed({ start, end }: Span): FoundObject[] {
    try {
      return [{ start, end, value: readJson(text.slice(start, end)) as JsonObject }];
    } catch {
      return [];
    }
  }

  const found: FoundObject[][] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === '{') open.push({ start: index, inner: [] });
    const closed = token === '}' ? open.pop() : undefined;
    if (!closed) continue;
    const span = { start: closed.start, end: index + 1 };
    const whole = open.length === 0 ? parsed(span) : undefined;
    if (whole) found.push(whole.length > 0 ? whole : closed.inner.flatMap(parsed));
    else open.at(-1)?.inner.push(span);
  }
  return [...found.flat(), ...open.flatMap(({ inner }) => inner.flatMap(parsed))];
}
