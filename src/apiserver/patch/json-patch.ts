// JSON patch, RFC 6902, with the real server's leniencies: negative indexes, and `replace` of a missing key.
import { clone, equal, isDeeperThan, isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { MAX_DEPTH } from '../body/json-text.ts';
import { MAX_BODY_BYTES } from '../http.ts';
import { patchRejected, tooLarge } from '../status.ts';

const MAX_OPERATIONS = 10_000;

interface Place {
  readonly parent: Json[] | JsonObject;
  readonly key: string;
}

function indexIn(length: number, key: string): number {
  const index = /^[-+]?\d+$/.test(key) ? Number(key) : NaN;
  if (!(index >= -length && index < length)) throw patchRejected();
  return index < 0 ? index + length : index;
}

const get = ({ parent, key }: Place) =>
  (Array.isArray(parent) ? parent[indexIn(parent.length, key)] : own(parent, key)) ?? null;

function locate(document: Json, pointer: Json | undefined): Place {
  if (typeof pointer !== 'string' || !pointer.includes('/')) throw patchRejected();
  let place: Place = { parent: [document], key: '0' };
  for (const token of pointer.split('/').slice(1)) {
    const parent = get(place);
    if (typeof parent !== 'object' || parent === null) throw patchRejected();
    place = { parent, key: token.replaceAll('~1', '/').replaceAll('~0', '~') };
  }
  return place;
}

function add({ parent, key }: Place, value: Json): void {
  if (!Array.isArray(parent)) setOwn(parent, key, value);
  else parent.splice(key === '-' ? parent.length : indexIn(parent.length + 1, key), 0, value);
}

function remove({ parent, key }: Place): void {
  if (Array.isArray(parent)) parent.splice(indexIn(parent.length, key), 1);
  else if (Object.hasOwn(parent, key)) delete parent[key];
  else throw patchRejected();
}

function replace({ parent, key }: Place, value: Json): void {
  if (Array.isArray(parent)) parent[indexIn(parent.length, key)] = value;
  else setOwn(parent, key, value);
}

/** Changes neither argument. */
export function jsonPatch(target: Json, operations: readonly JsonObject[]): Json {
  if (operations.length > MAX_OPERATIONS) {
    throw tooLarge(`The allowed maximum operations in a JSON patch is ${MAX_OPERATIONS}, got ${operations.length}`);
  }
  let document = clone(target);
  let copied = 0;
  for (const { op, path, from, value = null } of operations) {
    if (op === 'add') add(locate(document, path), clone(value));
    else if (op === 'remove') remove(locate(document, path));
    else if (op === 'replace' && path === '' && isObject(value)) document = clone(value);
    else if (op === 'replace') replace(locate(document, path), clone(value));
    else if (op === 'test') {
      if (!equal(path === '' ? document : get(locate(document, path)), value)) throw patchRejected();
    } else if (op === 'move') {
      const source = locate(document, from);
      const moved = get(source);
      remove(source);
      add(locate(document, path), moved);
    } else if (op === 'copy') {
      const copy = get(locate(document, from));
      if (isDeeperThan(MAX_DEPTH, copy) || (copied += printJson(copy).length) > MAX_BODY_BYTES) throw patchRejected();
      add(locate(document, path), clone(copy));
    } else throw patchRejected();
  }
  if (isDeeperThan(MAX_DEPTH, document)) throw patchRejected();
  return document;
}
