// Finds the audit records in a log, in whatever wrapping it was collected or exported.
import { csvParseRows } from 'd3-dsv';
import { parse } from 'yaml';
import { isObject, type Json, type JsonObject } from '../../json/json.ts';
import { itemsIn, objectIn, textIn } from '../../json/loose.ts';
import { printJson, readJson } from '../../json/text.ts';
import { type FoundObject, jsonObjectsIn } from './json-objects.ts';
import { fromAks, fromGke } from './providers.ts';

export interface Records {
  readonly records: JsonObject[];
  /** The numbers of the lines that hold something else. */
  readonly skipped: number[];
}

/** Exports put a record inside a few envelopes at most. */
const DEEPEST_WRAPPING = 8;
/** A container runtime cuts a long line into parts, and marks each but the last with `P`. */
const PARTIAL_LINE = /^\S+ std(?:out|err) P (.*)\r?\n(?:\S+ std(?:out|err) F )?/gm;
const CSV_HEADER = /^(?=[^\n{]*,)[^\n{]*\b(@?message|log_s|RequestUri)\b[^\n{]*\n/;

const rowsAsObjects = (names: readonly string[], rows: readonly Json[]): JsonObject[] =>
  rows.filter(Array.isArray).map((row: Json[]) => Object.fromEntries(names.map((name, at) => [name, row[at]])));

/** Looks through batches, envelopes and JSON that is held as text: webhooks, CloudWatch and Azure Monitor use all three. */
function recordsUnder(value: Json | undefined, depth = 0): JsonObject[] {
  if (depth > DEEPEST_WRAPPING) return [];
  const inside = (parts: readonly (Json | undefined)[]) => parts.flatMap((part) => recordsUnder(part, depth + 1));
  if (typeof value === 'string')
    return value.includes('requestURI') ? inside(jsonObjectsIn(value).map((found) => found.value)) : [];
  if (Array.isArray(value)) return inside(value);
  if (!isObject(value)) return [];
  const record = textIn(value.requestURI) ? value : (fromGke(value) ?? fromAks(value));
  if (record) return [record];
  const { columns, rows } = value;
  if (!Array.isArray(rows)) return inside(Object.values(value));
  return inside(
    rowsAsObjects(
      itemsIn(columns).map(({ name }) => textIn(name)),
      rows,
    ),
  );
}

function linesOutside(text: string, spans: readonly FoundObject[]): number[] {
  const skipped: number[] = [];
  let [start, next] = [0, 0];
  for (const [index, line] of text.split('\n').entries()) {
    const end = start + line.length;
    while ((spans[next]?.end ?? Infinity) <= start) next++;
    if ((spans[next]?.start ?? Infinity) >= end && /[^\s[\],]/.test(line)) skipped.push(index + 1);
    start = end + 1;
  }
  return skipped;
}

/** `gcloud logging read` writes YAML unless it is asked for JSON. */
function yamlEntries(text: string): Json[] {
  return text.split(/^---\s*$/m).flatMap((entry) => {
    try {
      return [readJson(printJson(parse(entry, { logLevel: 'error', intAsBigInt: true })))];
    } catch {
      return [];
    }
  });
}

export function recordsIn(log: string): Records {
  let text = log.replace(/^\uFEFF/, '').replace(PARTIAL_LINE, '$1');
  if (/^protoPayload:/m.test(text)) return { records: recordsUnder(yamlEntries(text)), skipped: [] };
  if (CSV_HEADER.test(text)) {
    const [names = [], ...rows] = csvParseRows(text);
    return { records: recordsUnder(rowsAsObjects(names, rows)), skipped: [] };
  }
  // Docker wraps each line, or each part of a long one, in JSON of its own.
  if (text.startsWith('{"log":'))
    text = jsonObjectsIn(text)
      .map(({ value }) => textIn(objectIn(value).log))
      .join('');
  const found = jsonObjectsIn(text)
    .map((object) => ({ ...object, records: recordsUnder(object.value) }))
    .filter(({ records }) => records.length > 0);
  return { records: found.flatMap(({ records }) => records), skipped: linesOutside(text, found) };
}
