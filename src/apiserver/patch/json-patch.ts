// JSON patch, RFC 6902, with the real server's leniencies: negative indexes, and `replace` of a missing key.
import { print } from '../../go/print.ts';
import { clone, equal, isDeeperThan, isObject, type Json, type JsonObject, own, setOwn } from '../../json/json.ts';
import { printJson } from '../../json/text.ts';
import { MAX_DEPTH } from '../body/json-text.ts';
import { MAX_BODY_BYTES } from '../http.ts';
import { patchRejected, type Refusal, tooLarge } from '../status.ts';

const MAX_OPERATIONS = 10_000;

interface Place {
  readonly parent: Json[] | JsonObject;
  readonly key: string;
}

/** An operation does not apply. */
class Misfit extends Error {}
class NoParent extends Misfit {}

function indexIn(length: number, key: string): number {
  const index = /^[-+]?\d+$/.test(key) ? Number(key) : NaN;
  if (!(index >= -length && index < length))
    throw new Misfit(`Unable to access invalid index: ${key}: invalid index referenced`);
  return index < 0 ? index + length : index;
}

const get = ({ parent, key }: Place) =>
  (Array.isArray(parent) ? parent[indexIn(parent.length, key)] : own(parent, key)) ?? null;

function locate(document: Json, pointer: Json | undefined): Place {
  if (typeof pointer !== 'string' || !pointer.includes('/')) throw new NoParent();
  let place: Place = { parent: [document], key: '0' };
  for (const token of pointer.split('/').slice(1)) {
    const isBeyond = Array.isArray(place.parent) && !(Number(place.key) < place.parent.length);
    const parent = isBeyond ? null : get(place);
    if (typeof parent !== 'object' || parent === null) throw new NoParent();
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
  else throw new Misfit(`Unable to remove nonexistent key: ${key}: missing value`);
}

function replace({ parent, key }: Place, value: Json): void {
  if (Array.isArray(parent)) parent[indexIn(parent.length, key)] = value;
  else setOwn(parent, key, value);
}

/** Changes the document, or gives another. `copies` counts what has been copied, in bytes. */
function apply(document: Json, { op, path, from, value = null }: JsonObject, copies: { bytes: number }): Json {
  if (op === 'add') add(locate(document, path), clone(value));
  else if (op === 'remove') remove(locate(document, path));
  else if (op === 'replace' && path === '' && isObject(value)) return clone(value);
  else if (op === 'replace') replace(locate(document, path), clone(value));
  else if (op === 'test') {
    if (!equal(path === '' ? document : get(locate(document, path)), value)) throw new Misfit('test failed');
  } else if (op === 'move') {
    const source = locate(document, from);
    const moved = get(source);
    remove(source);
    add(locate(document, path), moved);
  } else if (op === 'copy') {
    const copy = get(locate(document, from));
    copies.bytes += isDeeperThan(MAX_DEPTH, copy) ? Infinity : printJson(copy).length;
    if (copies.bytes > MAX_BODY_BYTES) throw new Misfit('it copies too much');
    add(locate(document, path), clone(copy));
  } else throw new Misfit();
  return document;
}

function complaintOf(operation: JsonObject, error: Misfit): string {
  const [op, path] = [print(operation.op), print(operation.path)];
  if (!/^(add|remove|replace|test|move|copy)$/.test(op)) return `Unexpected kind: ${op}`;
  if (!(error instanceof NoParent))
    return op === 'test'
      ? `testing value ${path} failed: test failed`
      : `error in ${op} for path: '${path}': ${error.message}`;
  const shown = op === 'add' || op === 'remove' ? `"${path}"` : path;
  return `${op} operation does not apply: doc is missing path: ${shown}: missing value`;
}

/** Changes neither argument. A client is not told why its patch does not apply, but `reject` is. */
export function jsonPatch(
  target: Json,
  operations: readonly JsonObject[],
  reject: (why: string) => Refusal = patchRejected,
): Json {
  if (operations.length > MAX_OPERATIONS) {
    throw tooLarge(`The allowed maximum operations in a JSON patch is ${MAX_OPERATIONS}, got ${operations.length}`);
  }
  let document = clone(target);
  const copies = { bytes: 0 };
  for (const operation of operations) {
    try {
      document = apply(document, operation, copies);
    } catch (error) {
      throw error instanceof Misfit ? reject(complaintOf(operation, error)) : error;
    }
  }
  if (isDeeperThan(MAX_DEPTH, document)) throw reject(`exceeded max depth of ${MAX_DEPTH}`);
  return document;
}
