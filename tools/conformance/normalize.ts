// Replaces what differs from run to run (versions, uids, times, allocations) with stable labels.
// Equal values get equal labels within a case, so "this write changed nothing" is still checked.
import { isObject, type Json, type JsonObject } from '../../src/json/json.ts';
import { inStableOrder, isAllocatedPort } from '../../src/replay/comparison.ts';
import type { Answer } from './cases.ts';

// The uids and the time that the cases themselves send stay as they are.
const UID = /\b(?!deadbeef)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;
const TIME = /\b(?!2001-01-01T00:00:00Z)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g;
const CLUSTER_IP = /\b10\.0\.\d+\.\d+\b/g;
const NODE_PORT_IN_CELL = /(?<=\d:)3\d{4}(?=\/[A-Z]+)/g;
const VERSION_IN_MESSAGE = /(ResourceVersion in (?:the precondition|record) \()(\d+)/g;
const GENERATED_NAME = /\bgen-[a-z0-9]{5}\b/g;

export const objectsIn = (list: Json | undefined) => (Array.isArray(list) ? list.filter(isObject) : []);

/** Returns the function that normalizes each answer of one case, in order. */
export function normalizer(namespace: string, slow = false): (answer: Answer) => Answer {
  const labels = new Map<string, Map<string | number, string>>();
  const births = new Map<unknown, unknown>();
  let newest = 0n;

  function label(kind: string, value: string | number, note = ''): string {
    const table = labels.get(kind) ?? new Map<string | number, string>();
    const name = table.get(value) ?? `<${kind}:${table.size + 1}${note}>`;
    labels.set(kind, table.set(value, name));
    return name;
  }

  function version(value: string): string {
    if (!/^\d+$/.test(value)) return value;
    const older = BigInt(value) < newest;
    if (!older) newest = BigInt(value);
    return label('rv', value, older ? ':older' : '');
  }

  const text = (value: string) =>
    value
      .replaceAll(namespace, '${ns}')
      .replace(UID, (uid) => label('uid', uid))
      .replace(TIME, (_, fraction) => (fraction ? '<microtime>' : '<time>'))
      .replace(CLUSTER_IP, (ip) => label('ip', ip))
      .replace(NODE_PORT_IN_CELL, (port) => label('port', Number(port)))
      .replace(GENERATED_NAME, (name) => label('name', name))
      .replace(VERSION_IN_MESSAGE, (_, lead: string, rv: string) => lead + label('rv', rv));

  function wasReborn({ uid, creationTimestamp }: JsonObject): boolean {
    if (!births.has(uid)) births.set(uid, creationTimestamp);
    return uid !== undefined && births.get(uid) !== creationTimestamp;
  }

  function walk(value: Json, key: string): Json {
    if (slow && key === 'time' && typeof value === 'string') return label('second', value);
    if (typeof value === 'string') return key === 'resourceVersion' ? version(value) : text(value);
    if (typeof value === 'number' && isAllocatedPort(key)) return label('port', value);
    if (value === null || typeof value !== 'object') return value;
    if (Array.isArray(value)) {
      const items = value.map((item) => walk(item, key));
      // The server orders managers by wall-clock second, and some causes by Go's map order.
      const isUnordered = key === 'causes' || (key === 'managedFields' && !slow);
      return isUnordered ? inStableOrder(items, key) : items;
    }
    if (key === 'metadata' && wasReborn(value)) return '<creationTimestamp changed>';
    const entries = Object.entries(maskTable(maskList(value))).sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(entries.map(([name, item]) => [text(name), walk(item ?? null, name)]));
  }

  return ({ status, body = null, warnings }) => ({
    body: walk(body, 'body'),
    status,
    ...(warnings && { warnings: warnings.map(text) }),
  });
}

/** A list's version moves with every write to the cluster. */
function maskList(list: JsonObject): JsonObject {
  const { metadata, items, rows } = list;
  if (!isObject(metadata) || !metadata.resourceVersion || (items === undefined && rows === undefined)) return list;
  const versions = objectsIn(items).map((item) =>
    Number(isObject(item.metadata) ? item.metadata.resourceVersion : NaN),
  );
  const isCurrent = Number(metadata.resourceVersion) >= Math.max(0, ...versions);
  const masked = {
    ...metadata,
    resourceVersion: isCurrent ? '<list>' : '<list older than its items>',
    ...(metadata.continue ? { continue: '<token>' } : {}),
  };
  return { ...list, metadata: masked };
}

/** An age moves with the clock, and the fake has no descriptions of columns. */
function maskTable(table: JsonObject): JsonObject {
  const { kind, rows, columnDefinitions } = table;
  if (kind !== 'Table') return table;
  const columns = objectsIn(columnDefinitions);
  const age = columns.findIndex((column) => column.name === 'Age');
  return {
    ...table,
    columnDefinitions: columns.map(({ description: _description, ...column }) => column),
    rows: objectsIn(rows).map((row) =>
      age >= 0 && Array.isArray(row.cells) ? { ...row, cells: row.cells.with(age, '<age>') } : row,
    ),
  };
}
