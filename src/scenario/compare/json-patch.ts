import { equal, isObject, type Json, type JsonObject, own } from '../../json/json.ts';

const pointerTo = (parent: string, key: string | number) =>
  `${parent}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;

function listOperations(before: Json[], after: Json[], path: string): JsonObject[] {
  const shortest = Math.min(before.length, after.length);
  // With the common end set aside, an item taken from the front is one operation and not a change to every item.
  let tail = 0;
  while (tail < shortest && equal(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [old, wanted] = [before.slice(0, before.length - tail), after.slice(0, after.length - tail)];
  return [
    ...wanted.flatMap((item, index) => createJsonPatch(old[index], item, pointerTo(path, index))),
    ...old.slice(wanted.length).map(() => ({ op: 'remove', path: pointerTo(path, wanted.length) })),
  ];
}

/** The operations (RFC 6902) that turn one value into another. */
export function createJsonPatch(before: Json | undefined, after: Json | undefined, path = ''): JsonObject[] {
  if (equal(before, after)) return [];
  if (after === undefined) return [{ op: 'remove', path }];
  if (Array.isArray(before) && Array.isArray(after)) return listOperations(before, after, path);
  if (!isObject(before) || !isObject(after))
    return [{ op: before === undefined ? 'add' : 'replace', path, value: after }];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    createJsonPatch(own(before, key), own(after, key), pointerTo(path, key)),
  );
}
